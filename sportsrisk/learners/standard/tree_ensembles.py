"""A fitted random forest or gradient boosting, as flat arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.shared.mixins import LikeliestMixin, to_probabilities


class BinaryTree(NamedTuple):
    """Node 0 is the root. A row goes `left` if `x[factor] <= threshold`, else `right`. No value is missing.

    A leaf has -1 for both children. `value` is (nodes, outputs), and is read at the leaves.
    """

    factor: np.ndarray
    threshold: np.ndarray
    left: np.ndarray
    right: np.ndarray
    value: np.ndarray

    def leaf_values(self, X: np.ndarray) -> np.ndarray:
        return self.value[_leaves(X, self.factor, self.threshold, self.left, self.right)]


@dataclass(frozen=True, eq=False)
class Forest(LikeliestMixin):
    """The mean of the trees' class shares."""

    classes_: np.ndarray
    trees: tuple[BinaryTree, ...]

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        # scikit-learn chose the thresholds among single-precision values.
        X = np.ascontiguousarray(X.astype(np.float32), dtype=float)
        total = np.zeros((len(X), len(self.classes_)))
        for tree in self.trees:
            total += tree.leaf_values(X)
        return total / len(self.trees)


@dataclass(frozen=True, eq=False)
class BoostedTrees(LikeliestMixin):
    """Scores that start at `baseline`, which has one for two classes. The trees add to each in turn."""

    classes_: np.ndarray
    baseline: np.ndarray
    trees: tuple[BinaryTree, ...]

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """Return the log-odds of `classes_[1]`; with more classes, a score for each."""
        scores = self._scores(X)
        return scores[:, 0] if len(self.baseline) == 1 else scores

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return to_probabilities(self._scores(X))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        X, scores = np.ascontiguousarray(X, dtype=float), np.tile(self.baseline, (len(X), 1))
        for number, tree in enumerate(self.trees):
            scores[:, number % len(self.baseline)] += tree.leaf_values(X)[:, 0]
        return scores


@compiled
def _leaves(
    X: np.ndarray, factor: np.ndarray, threshold: np.ndarray, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    leaves = np.empty(len(X), np.int64)
    for row in range(len(X)):
        node = 0
        while left[node] >= 0:
            node = left[node] if X[row, factor[node]] <= threshold[node] else right[node]
        leaves[row] = node
    return leaves
