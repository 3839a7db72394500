"""Calibration on one inner hold-out, for learners that are too slow to be refitted on inner folds."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from sportsrisk.learners.shared.calibration import Calibration
from sportsrisk.learners.shared.folds import assign_folds

_LEAST_PROBABILITY = 1e-6


class HoldoutCalibrated(ClassifierMixin, BaseEstimator):
    """Fit `estimator` on most of the rows, and calibrate its probabilities on the rest.

    `predict` stays the estimator's own. At most `most_per_class` rows of a class are fitted on, which bounds
    the time of learners that compare every row with every other.
    """

    def __init__(self, estimator: Any, most_per_class: int = 10_000, random_state: int = 0) -> None:
        self.estimator = estimator
        self.most_per_class = most_per_class
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        self.classes_, y = np.unique(y, return_inverse=True)
        rng = np.random.default_rng(self.random_state)
        held = inner_holdout(y, groups, rng)
        by_class = (np.flatnonzero(~held & (y == code)) for code in range(len(self.classes_)))
        rows = np.sort(np.concatenate([rng.permutation(rows)[: self.most_per_class] for rows in by_class]))
        self.estimator_ = clone(self.estimator).fit(X[rows], y[rows])
        self.calibration_ = Calibration.fit(class_scores(self.estimator_, X[held]), y[held])
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.calibration_.probabilities(class_scores(self.estimator_, X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.estimator_.predict(X)]


def class_scores(estimator: Any, X: np.ndarray) -> np.ndarray:
    """A score for each class: its log-probability, or its margin where there are no probabilities."""
    if not len(X):
        return np.empty((0, len(estimator.classes_)))
    if hasattr(estimator, "predict_proba"):
        return np.log(estimator.predict_proba(X) + _LEAST_PROBABILITY)
    margins = estimator.decision_function(X)
    return np.column_stack([-margins, margins]) if margins.ndim == 1 else margins


def inner_holdout(y: np.ndarray, groups: np.ndarray | None, rng: np.random.Generator) -> np.ndarray:
    """A mask of a fifth of the rows, or an eighth once that is enough to judge by."""
    return held_out_masks(y, groups, 8 if len(y) >= 4000 else 5, rng)[0]


def held_out_masks(
    y: np.ndarray, groups: np.ndarray | None, count: int, rng: np.random.Generator
) -> list[np.ndarray]:
    """A mask for each inner fold. Groups stay whole, and no fold takes the last rows of a class."""
    groups = np.arange(len(y)) if groups is None else np.asarray(groups)
    fold = assign_folds(y, groups, count, rng)
    masks = [fold == number for number in range(count)]
    return [held & ~np.isin(groups, groups[~np.isin(y, y[~held])]) for held in masks]
