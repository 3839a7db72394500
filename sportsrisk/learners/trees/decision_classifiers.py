"""C4.5, CART and the random tree as scikit-learn classifiers, for any number of classes.

`columns`, DataFrames and missing values are taken as by `ADTreeClassifier`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sportsrisk.learners.shared.columns import Column
from sportsrisk.learners.trees.classifiers import TreeClassifier
from sportsrisk.learners.trees.codes import Codes
from sportsrisk.learners.trees.decision.c45 import fit_c45
from sportsrisk.learners.trees.decision.cart import fit_cart
from sportsrisk.learners.trees.decision.growth import fit_random_tree
from sportsrisk.learners.trees.decision.tree import DecisionTree


class _DecisionTreeClassifier(TreeClassifier):
    tree_: DecisionTree

    def predict_proba(self, X: Any) -> np.ndarray:
        """The share of each of `classes_` in the leaves that each row reaches."""
        rows = self.matrix(X)
        return self.tree_.probabilities(rows)


class C45Classifier(_DecisionTreeClassifier):
    """Quinlan's C4.5, release 8: gain ratio, a branch for each level, error-based pruning at 25%."""

    def __init__(self, columns: Sequence[Column] | None = None) -> None:
        self.columns = columns

    def _grow(self, X: np.ndarray, data: Codes, y: np.ndarray, weights: np.ndarray) -> None:
        self.tree_ = fit_c45(data, y, weights, len(self.classes_))


class _SeededTreeClassifier(_DecisionTreeClassifier):
    def __init__(self, columns: Sequence[Column] | None = None, random_state: int | None = 0) -> None:
        self.columns = columns
        self.random_state = random_state


class CARTClassifier(_SeededTreeClassifier):
    """CART: Gini splits in two, on subsets of levels too, pruned by five-fold cost-complexity."""

    def _grow(self, X: np.ndarray, data: Codes, y: np.ndarray, weights: np.ndarray) -> None:
        self.tree_ = fit_cart(data, y, weights, np.random.default_rng(self.random_state), len(self.classes_))


class RandomTreeClassifier(_SeededTreeClassifier):
    """An unpruned tree by information gain that tries log2(factors) + 1 random factors at each node."""

    def _grow(self, X: np.ndarray, data: Codes, y: np.ndarray, weights: np.ndarray) -> None:
        random = np.random.default_rng(self.random_state)
        self.tree_ = fit_random_tree(data, y, weights, random, len(self.classes_))
