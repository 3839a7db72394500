"""Nearest neighbours, whose whole state is its training rows."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.neighbors import KNeighborsClassifier

from sportsrisk.learners.shared.mixins import LikeliestMixin


class NeighboursClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """scikit-learn's brute-force classifier, which has nothing to learn, with its rows in public attributes."""

    def __init__(self, neighbours: int = 5) -> None:
        self.neighbours = neighbours

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.rows_ = X
        self.classes_, self.labels_ = np.unique(y, return_inverse=True)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        search = KNeighborsClassifier(self.neighbours, algorithm="brute")
        return search.fit(self.rows_, self.labels_).predict_proba(X)
