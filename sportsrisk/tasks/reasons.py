"""Why a row got its score, as SHAP values over the original factors. They are associations, not causes."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.special import logit

from sportsrisk.progress import report
from sportsrisk.tasks.factors import value_in_words

if TYPE_CHECKING:
    from sportsrisk.tasks.intake import Intake
    from sportsrisk.tasks.model import Model

TOP_REASONS = 3
# Sampled SHAP takes a tenth of a second a row, so a long sheet gets it for its likeliest rows only.
MOST_SAMPLED_ROWS = 100
EXTRA_COALITIONS = 512
# `shap` draws from NumPy's global generator, which threads would otherwise share.
_GLOBAL_GENERATOR = Lock()


@dataclass(frozen=True)
class Reason:
    factor: str
    value: str
    contribution: float


@dataclass(frozen=True)
class Reasons:
    """`base` and the contributions add up to `score`, largest first.

    With two classes, the score is the log-odds of `target`, the event; with more, it is the probability of
    the class asked for, by default the likeliest.
    """

    target: str
    scale: str
    probability: float
    base: float
    score: float
    reasons: tuple[Reason, ...]

    def __str__(self) -> str:
        lines = [f"What moved the {self.scale} of '{self.target}' from {self.base:.3f} to {self.score:.3f}:"]
        lines += [f"  {one.contribution:+.3f}  {one.factor}: {one.value}" for one in self.reasons[:10]]
        if rest := self.reasons[10:]:
            lines.append(
                f"  {sum(one.contribution for one in rest):+.3f}  {len(rest)} other factors together"
            )
        return "\n".join([*lines, "These are associations in the training data, not causes."])


def reasons_for_row(model: Model, row: np.ndarray, of_class: str | None = None) -> Reasons:
    probabilities = model.predictor.probabilities(row[None])[0]
    binary = len(model.classes) == 2
    asked = model.classes.index(of_class) if of_class else int(probabilities.argmax())
    target = 1 if binary else asked
    base, (values,) = contributions(model, row[None], target)
    reasons = [
        Reason(factor.label, value_in_words(factor, cell), float(value))
        for factor, cell, value in zip(model.factors, row, values, strict=True)
    ]
    return Reasons(
        model.classes[target],
        "log-odds" if binary else "probability",
        float(probabilities[target]),
        base,
        base + float(values.sum()),
        tuple(sorted(reasons, key=lambda reason: -abs(reason.contribution))),
    )


def contributions(model: Model, X: np.ndarray, target: int = 1) -> tuple[float, np.ndarray]:
    """The base value and each row's SHAP values: exact where the estimator has them, else from `shap`."""
    if model.predictor.has_exact_shapley:
        return model.predictor.shapley(X)
    import shap

    def score(rows: np.ndarray) -> np.ndarray:
        report()
        chance = model.predictor.probabilities(rows)[:, target]
        return logit(np.clip(chance, 1e-12, 1 - 1e-12)) if len(model.classes) == 2 else chance

    explainer = shap.KernelExplainer(score, np.array(model.profile.background, dtype=float))
    with _GLOBAL_GENERATOR:
        state = np.random.get_state()
        np.random.seed(model.seed)
        try:
            values = explainer.shap_values(
                X, nsamples=2 * X.shape[1] + EXTRA_COALITIONS, l1_reg=0, silent=True
            )
        finally:
            np.random.set_state(state)
    return float(explainer.expected_value), values


def explained_rows(model: Model, chance: np.ndarray) -> np.ndarray:
    """The rows of a sheet that get reasons."""
    rows = np.flatnonzero(~np.isnan(chance))
    if model.predictor.has_exact_shapley:
        return rows
    return np.sort(rows[np.argsort(-chance[rows], kind="stable")[:MOST_SAMPLED_ROWS]])


def top_reasons(model: Model, intake: Intake, chance: np.ndarray) -> dict[str, pd.Series]:
    """Columns `reason_1` to `reason_3`: the factors that moved each row's score most."""
    rows = explained_rows(model, chance)
    columns = np.full((TOP_REASONS, len(chance)), None, dtype=object)
    if len(rows):
        X = intake.X if len(rows) == len(chance) else intake.X[rows]
        values, each = contributions(model, X)[1], np.arange(len(rows))
        sizes = np.abs(values)
        for column in columns:
            top = sizes.argmax(axis=1)
            moved = sizes[each, top] > 1e-9
            column[rows[moved]] = _in_words(model, top[moved], X[each, top][moved], values[each, top][moved])
            sizes[each, top] = 0
    return {f"reason_{rank}": pd.Series(column, dtype="str") for rank, column in enumerate(columns, 1)}


def _in_words(model: Model, factors: np.ndarray, cells: np.ndarray, values: np.ndarray) -> list[str]:
    known = model.factors
    return [
        f"{known[factor].label}: {value_in_words(known[factor], cell)} (linked to {'higher' if up else 'lower'} risk)"
        for factor, cell, up in zip(factors.tolist(), cells.tolist(), (values > 0).tolist(), strict=True)
    ]
