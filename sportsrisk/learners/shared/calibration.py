"""Turn held-out scores into probabilities. A fit may flatten a ranking, but never reverses it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from scipy.special import expit, log_softmax, softmax

# Not zero, so that a flattened model still orders its rows.
LEAST_SLOPE = 1e-3


@dataclass(frozen=True, eq=False)
class Calibration:
    """A line from scores to logits.

    Scores are a column a class, with an offset each (temperature scaling), or one log-odds a row for the
    second of two classes, with one offset (Platt scaling).
    """

    slope: float
    offsets: np.ndarray

    @classmethod
    def fit(cls, scores: np.ndarray, y: np.ndarray, prior: tuple[float, float] | None = None) -> Self:
        """Fit to held-out scores. Without any, every class gets the same share.

        `prior` is the mean and standard deviation of a normal prior on Platt's slope. The default only keeps
        the slope finite when the scores separate the classes.
        """
        if not len(y):
            return cls(0.0, np.zeros(scores.shape[1:] or 1))
        return cls(*_fit_platt(scores, y, prior)) if scores.ndim == 1 else cls(*_fit_temperature(scores, y))

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(self._logits(scores), axis=1)

    def log_probabilities(self, scores: np.ndarray) -> np.ndarray:
        return log_softmax(self._logits(scores), axis=1)

    def _logits(self, scores: np.ndarray) -> np.ndarray:
        logits = self.slope * scores + self.offsets
        return np.column_stack([np.zeros(len(logits)), logits]) if logits.ndim == 1 else logits


def _fit_platt(
    scores: np.ndarray, y: np.ndarray, prior: tuple[float, float] | None
) -> tuple[float, np.ndarray]:
    """Return the slope and offset such that `expit(slope * score + offset)` is the probability that `y` is 1."""
    centre, spread = scores.mean(), float(scores.std()) or 1.0
    design = np.column_stack([(scores - centre) / spread, np.ones(len(y))])
    slope_mean, slope_sd = (prior[0] * spread, prior[1] * spread) if prior else (0.0, 2.5)
    mean, precision = np.array([slope_mean, 0.0]), np.array([slope_sd**-2, 0.01])

    slope, intercept = logistic_fit(design, y, mean=mean, precision=precision)
    if slope < LEAST_SLOPE:
        slope = LEAST_SLOPE
        (intercept,) = logistic_fit(design[:, 1:], y, precision=precision[1:])
    return float(slope / spread), np.array([intercept - slope * centre / spread])


def logistic_fit(
    design: np.ndarray,
    y: np.ndarray,
    *,
    offset: np.ndarray | float = 0.0,
    mean: np.ndarray | float = 0.0,
    precision: np.ndarray | float = 1e-9,
) -> np.ndarray:
    """Newton's method for a few coefficients, with the offset and normal prior that scikit-learn lacks."""
    coefficients = np.zeros(design.shape[1])
    for _ in range(100):
        fitted = expit(design @ coefficients + offset)
        gradient = design.T @ (y - fitted) - precision * (coefficients - mean)
        curvature = (design.T * (fitted * (1 - fitted))) @ design + precision * np.eye(len(gradient))
        step = np.linalg.solve(curvature, gradient)
        longest = np.abs(step).max()
        coefficients += step / max(1.0, longest / 2)
        if longest < 1e-8:
            break
    return coefficients


def _fit_temperature(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Slope and one offset a class, such that `softmax(slope * scores + offsets)` are probabilities.

    `scores` has a column for each class, and `y` indexes those columns. The offsets undo resampling.
    """
    rows, classes = scores.shape
    centred = scores - scores.mean(axis=1, keepdims=True)
    spread = float(centred.std()) or 1.0
    centred /= spread
    precision = np.r_[0.02, np.full(classes, 0.1)]

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        log_shares = log_softmax(parameters[0] * centred + parameters[1:], axis=1)
        error = np.exp(log_shares)
        error[np.arange(rows), y] -= 1
        gradient = np.r_[(error * centred).sum(), error.sum(axis=0)] + precision * parameters
        return precision @ parameters**2 / 2 - log_shares[np.arange(rows), y].sum(), gradient

    bounds = [(LEAST_SLOPE, None)] + [(None, None)] * classes
    best = scipy.optimize.minimize(loss, np.r_[1.0, np.zeros(classes)], jac=True, bounds=bounds).x
    return float(best[0] / spread), best[1:]
