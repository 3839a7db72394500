"""Why a row got its score, as SHAP values over the original factors. They are associations, not causes."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.special import logit

from sportsrisk.errors import InputError
from sportsrisk.progress import report
from sportsrisk.tasks.factors import value_in_words
from sportsrisk.tasks.intake import Intake, in_blocks

if TYPE_CHECKING:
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


def reasons_for_row(model: Model, intake: Intake, position: int, of_class: str | None = None) -> Reasons:
    """A cell whose like training never saw is no reason, so what stands in for it counts towards the base."""
    row, unseen = intake.X[position], intake.unseen[position]
    probabilities = model.predictor.probabilities(row[None])[0]
    binary = len(model.classes) == 2
    if of_class and of_class not in model.classes:
        raise InputError(f"The model has no outcome '{of_class}'. Choose from: {', '.join(model.classes)}.")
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
        "log-odds" if binary else "probability",
        float(probabilities[target]),
        base + float(values[unseen].sum()),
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


def top_reasons(model: Model, intake: Intake, chance: np.ndarray) -> dict[str, pd.Series]:
    """Columns `reason_1` to `reason_3`: the factors that moved each row's score most."""
    rows = np.flatnonzero(intake.scoreable)
    if not model.predictor.has_exact_shapley:
        rows = rows[np.argsort(-chance[rows], kind="stable")[:MOST_SAMPLED_ROWS]]
    keys = np.zeros((len(chance), TOP_REASONS), dtype=complex)

    def explain(block: np.ndarray) -> None:
        values = contributions(model, intake.X[block])[1]
        values[intake.unseen[block]] = 0
        keys[block] = _reason_keys(intake.X[block], values)

    in_blocks(explain, rows, model.predictor)
    codes, distinct = pd.factorize(keys.ravel())
    texts = pd.array([_in_words(model, key) for key in distinct.tolist()], "str")
    return {
        f"reason_{rank + 1}": pd.Series(texts.take(codes[rank::TOP_REASONS])) for rank in range(TOP_REASONS)
    }


def _reason_keys(X: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each row's strongest reasons, as one number each, so that a long sheet words each distinct one once.

    The real part is the cell, infinite if missing. The imaginary part counts factors from 1, with the sign of
    the contribution; it is 0 for no reason.
    """
    keys, sizes, each = np.zeros((len(X), TOP_REASONS), dtype=complex), np.abs(values), np.arange(len(X))
    for key in keys.T:
        top = sizes.argmax(axis=1)
        key.real = np.nan_to_num(X[each, top], nan=np.inf)
        key.imag = (top + 1) * np.sign(values[each, top]) * (sizes[each, top] > 1e-9)
        sizes[each, top] = 0
    return keys


def _in_words(model: Model, key: complex) -> str | None:
    if not key.imag:
        return None
    factor = model.factors[int(abs(key.imag)) - 1]
    value = value_in_words(factor, np.nan if key.real == np.inf else key.real)
    return f"{factor.label}: {value} (linked to {'higher' if key.imag > 0 else 'lower'} risk)"
