"""The mean of several classifiers' probabilities."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from sportsrisk.learners.shared.mixins import LikeliestMixin


class AverageClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """A soft vote that hands `groups` to each member, which by default `VotingClassifier` cannot."""

    def __init__(self, members: Sequence[Any]) -> None:
        self.members = members

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        self.classes_ = np.unique(y)
        self.members_ = [clone(member).fit(X, y, groups=groups) for member in self.members]
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.mean([member.predict_proba(X) for member in self.members_], axis=0)
