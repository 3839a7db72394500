"""A fitted estimator with its calibration: what turns a matrix into probabilities and decisions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sportsrisk.learners.shared.calibration import Calibration

# Keeps the log of a tree's 0 or 1 finite without changing any ranking.
SMOOTHING = 1e-3


@dataclass(frozen=True)
class Predictor:
    """`calibration` is None where the estimator calibrates itself.

    One that `decides` answers with the estimator's own `predict`. Otherwise class 1 is flagged above
    `threshold`; without a threshold, the likeliest class is the answer.
    """

    estimator: Any
    class_count: int
    calibration: Calibration | None
    decides: bool
    threshold: float | None

    def probabilities(self, X: np.ndarray) -> np.ndarray:
        """A column for every class, even those that training lacked."""
        if self.calibration is None:
            return _own_probabilities(self.estimator, X, self.class_count)
        return self.calibration.probabilities(raw_scores(self.estimator, X, self.class_count))

    def decisions(self, X: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
        if self.decides:
            return np.asarray(self.estimator.predict(X), dtype=int)
        if self.threshold is None:
            return probabilities.argmax(axis=1)
        # The margin keeps a model that says the base rate for everyone from flagging on rounding.
        return (probabilities[:, 1] > self.threshold + 1e-12).astype(int)

    @property
    def has_exact_shapley(self) -> bool:
        return self.class_count == 2 and hasattr(self.estimator, "shapley")

    def shapley(self, X: np.ndarray) -> tuple[float, np.ndarray]:
        """The estimator's exact SHAP values, carried through the calibration to the log-odds shown."""
        base, values = self.estimator.shapley(X)
        if self.calibration is None:
            return float(base), values
        return float(
            self.calibration.slope * base + self.calibration.offsets[0]
        ), self.calibration.slope * values


def raw_scores(estimator: Any, X: np.ndarray, class_count: int) -> np.ndarray:
    """What a calibration is fitted to: a score for class 1 of two, else log-probabilities by class."""
    if class_count == 2 and len(estimator.classes_) == 2 and hasattr(estimator, "decision_function"):
        return np.asarray(estimator.decision_function(X), dtype=float)
    logs = np.log(_own_probabilities(estimator, X, class_count) + SMOOTHING)
    return logs[:, 1] - logs[:, 0] if class_count == 2 else logs


def _own_probabilities(estimator: Any, X: np.ndarray, class_count: int) -> np.ndarray:
    probabilities = np.zeros((len(X), class_count))
    probabilities[:, np.asarray(estimator.classes_, dtype=int)] = estimator.predict_proba(X)
    return probabilities
