"""What a model remembers of its training data: summaries by factor, never a row."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.factors import Schema, to_matrix
from sportsrisk.tables.variables import Variable
from sportsrisk.validation.predictor import Predictor

BACKGROUND_ROWS = 8
PROBE_ROWS = 100


@dataclass(frozen=True)
class Profile:
    """
    Attributes
    ----------
    ranges : the 1st, 50th and 99th percentile of each number that is read from a sheet, by variable.
    reliance : each factor's share of what moves the model's answers.
    background : made-up rows with each factor's spread, which reasons are measured against.
    extremes : the least, the least above zero and the greatest of each of those numbers, rounded outwards.
    unseen : by variable, the answers that it can have and that no training row gave.
    complete : the factors that no training row lacked.
    """

    ranges: dict[str, list[float]]
    reliance: list[float]
    background: list[list[float]]
    extremes: dict[str, list[float]] = field(default_factory=dict)
    unseen: dict[str, list[str]] = field(default_factory=dict)
    complete: list[str] = field(default_factory=list)


def profile_training(
    values: pd.DataFrame, schema: Schema, X: np.ndarray, predictor: Predictor, seed: int
) -> Profile:
    random = np.random.default_rng(seed)
    numbers = [variable.name for variable in schema.inputs if variable.kind == "number"]
    spread = _percentiles(X, (np.arange(BACKGROUND_ROWS) + 0.5) / BACKGROUND_ROWS)
    spread = np.where([factor.kind == "number" for factor in schema.factors], _blurred(spread), spread)
    measured = values[numbers].to_numpy(float)
    learnt = {factor.name: column for factor, column in zip(schema.factors, X.T, strict=True)}
    answers = {
        variable.name: _unseen(variable, learnt.get(variable.name, to_matrix(values, (variable,))[:, 0]))
        for variable in schema.inputs
        if variable.levels
    }
    return Profile(
        dict(zip(numbers, usual_ranges(measured), strict=True)),
        _reliance(predictor, X[random.permutation(len(X))[: 10 * PROBE_ROWS]], random).tolist(),
        random.permuted(spread, axis=0).tolist(),
        dict(zip(numbers, extremes(measured), strict=True)),
        {name: levels for name, levels in answers.items() if levels},
        [name for name, column in learnt.items() if not np.isnan(column).any()],
    )


def usual_ranges(numbers: np.ndarray) -> list[list[float]]:
    return _blurred(_percentiles(numbers, np.array([0.01, 0.5, 0.99]))).T.tolist()


def extremes(numbers: np.ndarray) -> list[list[float]]:
    """Return each column's least, least positive and greatest value, to two figures so that none identifies anyone."""
    least, greatest = np.fmin.reduce(numbers, initial=np.inf), np.fmax.reduce(numbers, initial=-np.inf)
    ends = np.array([least, np.fmin.reduce(numbers, where=numbers > 0, initial=np.inf), greatest])
    ends = np.where(np.isfinite(ends), ends, 0)
    steps = 10 ** (np.floor(np.log10(np.where(ends == 0, 1, np.abs(ends)))) - 1)
    outwards = np.array([[-1], [-1], [1]])
    return _blurred(outwards * np.ceil((outwards * ends / steps).round(9)) * steps + 0.0).T.tolist()


def _unseen(variable: Variable, column: np.ndarray) -> list[str]:
    codes = np.unique(column[~np.isnan(column)]).astype(np.int64)
    if variable.kind == "multi":
        seen = variable.levels_in(np.bitwise_or.reduce(codes))
    else:
        seen = tuple(variable.levels[code] for code in codes)
    return [level for level in variable.levels if level not in seen]


def _blurred(percentiles: np.ndarray) -> np.ndarray:
    """Round to three figures, since a percentile is somebody's own measurement."""
    return np.strings.mod("%.3g", percentiles).astype(float)


def _percentiles(X: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Return each column's percentiles, ignoring NaN. Each is a value that occurs, so that codes stay codes."""
    positions = np.outer(shares, np.count_nonzero(~np.isnan(X), axis=0)).astype(int)
    return np.take_along_axis(np.sort(X, axis=0), positions, axis=0)


def _reliance(predictor: Predictor, shuffled: np.ndarray, random: np.random.Generator) -> np.ndarray:
    if predictor.has_exact_shapley:
        weight = np.abs(predictor.shapley(shuffled)[1]).mean(axis=0)
    else:
        weight = _effect_of_swapping(predictor, shuffled[:PROBE_ROWS], random)
    return weight / weight.sum() if weight.sum() > 0 else np.full(len(weight), 1 / len(weight))


def _effect_of_swapping(predictor: Predictor, rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """How far the probabilities move when one factor at a time is taken from another athlete."""
    before, donors = predictor.probabilities(rows), rows[random.permutation(len(rows))]
    effects = []
    for swapped in np.array_split(np.eye(rows.shape[1], dtype=bool), 1 + rows.shape[1] // 50):
        altered = np.where(swapped[:, None, :], donors, rows).reshape(-1, rows.shape[1])
        after = predictor.probabilities(altered).reshape(len(swapped), *before.shape)
        effects.append(np.abs(after - before).mean(axis=(1, 2)))
    return np.concatenate(effects)
