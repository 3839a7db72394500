"""Why a row got its score, as SHAP values over the original factors. They are associations, not causes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from threading import Lock
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import logit

from sportsrisk.errors import InputError
from sportsrisk.modelling.outputs import REASON_COLUMNS
from sportsrisk.modelling.prepare.factors import value_in_words
from sportsrisk.modelling.score.inputs import Inputs, in_blocks
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.progress import report

TOP_REASONS = len(REASON_COLUMNS)
# Sampled SHAP takes a tenth of a second a row, so a long sheet gets it for its likeliest rows only.
MOST_SAMPLED_ROWS = 100
EXTRA_COALITIONS = 512
# `shap` draws from NumPy's global generator, which threads would otherwise share.
_GLOBAL_GENERATOR = Lock()


class ScoreScale(StrEnum):
    """What a score measures. One among events says which kind is likeliest, and not how likely any is."""

    LOG_ODDS = "log-odds"
    PROBABILITY = "probability"
    LOG_ODDS_AMONG_EVENTS = "log-odds among events"
    SHARE_AMONG_EVENTS = "share among events"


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
    scale: ScoreScale
    probability: float
    base: float
    score: float
    reasons: tuple[Reason, ...]

    def __str__(self) -> str:
        lines = [
            f"The probability of the outcome '{self.target}' is {self.probability:.1%}.",
            f"What moved its {self.scale} from a typical {self.base:.3f} to {self.score:.3f}, strongest first:",
        ]
        lines += [f"  {one.contribution:+.3f}  {one.factor}: {one.value}" for one in self.reasons[:10]]
        if rest := self.reasons[10:]:
            lines.append(
                f"  {sum(one.contribution for one in rest):+.3f}  {len(rest)} other factors together"
            )
        return "\n".join([*lines, "These are associations in the training data, not causes."])

    __repr__ = __str__


class TopReason(NamedTuple):
    factor: str
    value: str
    raises_risk: bool

    def __str__(self) -> str:
        return f"{self.factor}: {self.value} (linked to {'higher' if self.raises_risk else 'lower'} risk)"


@dataclass(frozen=True)
class TopReasons:
    """Each row's strongest reasons, as places among the `distinct` ones, with -1 for none."""

    distinct: list[TopReason]
    codes: np.ndarray

    def columns(self, word: Callable[[TopReason], str] = str) -> dict[str, pd.Series]:
        """Return `reason_1` and the rest, wording each distinct reason once."""
        texts = pd.array([word(reason) for reason in self.distinct], "str")
        ranked = (pd.Series(texts.take(codes, allow_fill=True)) for codes in self.codes.T)
        return dict(zip(REASON_COLUMNS, ranked, strict=True))


def reasons_for_row(
    model: TrainedModel, inputs: Inputs, position: int, of_class: str | None = None
) -> Reasons:
    """Explain one row. A value that training never saw is no reason, so its share counts towards the base."""
    row, unseen = inputs.X[position], inputs.unseen[position]
    probabilities = model.predictor.probabilities(row[None])[0]
    binary = len(model.classes) == 2
    if of_class and of_class not in model.classes:
        raise InputError(
            "unknown_class",
            "The model has no outcome '{outcome}'. Choose from: {known}.",
            outcome=of_class,
            known=", ".join(model.classes),
        )
    asked = model.classes.index(of_class) if of_class else int(probabilities.argmax())
    target = 1 if binary else asked
    base, (values,) = contributions(model, row[None], target)
    reasons = [
        Reason(factor.label, value_in_words(factor, cell), float(value))
        for factor, cell, value, is_unseen in zip(model.factors, row, values, unseen, strict=True)
        if not is_unseen
    ]
    return Reasons(
        model.classes[target],
        ScoreScale.LOG_ODDS if binary else ScoreScale.PROBABILITY,
        float(probabilities[target]),
        base + float(values[unseen].sum()),
        base + float(values.sum()),
        tuple(sorted(reasons, key=lambda reason: -abs(reason.contribution))),
    )


def contributions(model: TrainedModel, X: np.ndarray, target: int = 1) -> tuple[float, np.ndarray]:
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


def top_reasons(model: TrainedModel, inputs: Inputs, chance: np.ndarray) -> TopReasons:
    """Find the factors that moved each row's score most."""
    rows = np.flatnonzero(inputs.scoreable)
    if not model.predictor.has_exact_shapley:
        rows = rows[np.argsort(-chance[rows], kind="stable")[:MOST_SAMPLED_ROWS]]
    factors, effects = np.zeros((len(chance), TOP_REASONS), np.intp), np.zeros((len(chance), TOP_REASONS))

    def explain(block: np.ndarray) -> None:
        values = contributions(model, inputs.X[block])[1]
        values[inputs.unseen[block]] = 0
        sizes, each = np.abs(values), np.arange(len(block))
        for rank in range(min(TOP_REASONS, len(model.factors))):
            top = sizes.argmax(axis=1)
            factors[block, rank], effects[block, rank] = top, values[each, top]
            sizes[each, top] = -1

    in_blocks(explain, rows, model.predictor)
    cells, matters = np.take_along_axis(inputs.X, factors, axis=1), np.abs(effects) > 1e-9
    found = pd.DataFrame({"factor": factors[matters], "cell": cells[matters], "raises": effects[matters] > 0})
    codes = np.full(factors.shape, -1)
    codes[matters] = found.groupby(list(found), sort=False, dropna=False).ngroup()
    distinct = [
        TopReason(model.factors[factor].label, value_in_words(model.factors[factor], cell), raises)
        for factor, cell, raises in found.drop_duplicates().itertuples(index=False)
    ]
    return TopReasons(distinct, codes)
