"""One fold of an SVM search: its distances, taken once, serve every C and γ."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from sportsrisk.learners.svm.smo import held_out_path

# Below this the kernel is a subnormal float32, which is as good as zero and many times slower.
_LEAST_EXPONENT = -80.0


@dataclass(frozen=True)
class FoldDistances:
    """Squared distances from each training row to the training rows and then the held-out rows."""

    train: np.ndarray
    test: np.ndarray
    distances: np.ndarray

    @classmethod
    def measure(cls, preparation: Any, X: np.ndarray, train: np.ndarray, test: np.ndarray) -> "FoldDistances":
        """Fit the unfitted `preparation` on the training rows alone, and measure in its space."""
        points = np.vstack([preparation.fit_transform(X[train]), preparation.transform(X[test])])
        distances = euclidean_distances(points[: len(train)], points, squared=True).astype(np.float32)
        np.fill_diagonal(distances, 0.0)
        return cls(train, test, distances)

    def regress(
        self, y: np.ndarray, gamma: float, costs: np.ndarray, epsilon: float, tol: float
    ) -> np.ndarray:
        """Held-out predictions, shaped (costs, rows)."""
        rows = np.arange(len(self.train), dtype=np.uint32)
        return held_out_path(self._kernel(gamma), rows, y[self.train], False, epsilon, costs, tol)

    def classify(
        self, y: np.ndarray, classes: int, gamma: float, costs: np.ndarray, tol: float
    ) -> np.ndarray:
        """Held-out decisions, shaped (costs, rows, pairs of classes); positive for a pair's first."""
        kernel, labels = self._kernel(gamma), y[self.train]
        members = [np.flatnonzero(labels == label).astype(np.uint32) for label in range(classes)]
        decisions = np.zeros((len(costs), len(self.test), classes * (classes - 1) // 2))
        for pair, (first, second) in enumerate(combinations(members, 2)):
            if len(rows := np.concatenate([first, second])):
                target = np.ones(len(rows))
                target[len(first) :] = -1.0
                decisions[..., pair] = held_out_path(kernel, rows, target, True, 0.0, costs, tol)
        return decisions

    def _kernel(self, gamma: float) -> np.ndarray:
        exponent = self.distances * np.float32(-gamma)
        if exponent.min() < _LEAST_EXPONENT:
            np.clip(exponent, _LEAST_EXPONENT, 0.0, out=exponent)
        return np.exp(exponent, out=exponent)
