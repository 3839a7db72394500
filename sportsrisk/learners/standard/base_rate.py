"""The classifier that gives everyone the same answer."""

from typing import Self

import numpy as np

from sportsrisk.learners.shared.mixins import LikeliestMixin


class BaseRateClassifier(LikeliestMixin):
    """Each class's share of the training rows. `DummyClassifier` would make all scoring import scikit-learn."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_, counts = np.unique(y, return_counts=True)
        self.shares_ = counts / len(y)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.tile(self.shares_, (len(X), 1))
