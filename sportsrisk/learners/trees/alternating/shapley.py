"""Exact SHAP values for one ADTree on raw numbers, binned at the tree's own thresholds."""

import numpy as np

from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.alternating.terms import merge_trees
from sportsrisk.learners.trees.codes import bin_shares


def tree_background(tree: ADTree, X: np.ndarray) -> np.ndarray:
    """All that `tree_shapley` needs of the training rows: a few frequencies for each tested factor."""
    return bin_shares(_bin_by_tests(tree, X)[0], len(tree.factor) + 1)


def tree_shapley(tree: ADTree, background: np.ndarray, X: np.ndarray) -> tuple[float, np.ndarray]:
    """The base score, and the (rows, factors) SHAP values that take it to each row's score."""
    tested, place = np.unique(tree.factor, return_inverse=True)
    narrow = ADTree(tree.parent, place, tree.is_category, tree.threshold, tree.value)
    binned, bin_values = _bin_by_tests(tree, X)
    values = np.zeros(X.shape)
    base, values[:, tested] = merge_trees([narrow], [1.0], background, bin_values).shapley(binned)
    return base, values


def _bin_by_tests(tree: ADTree, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tested factors' bins, and a value from each bin.

    Bin `k` starts at the factor's `k`th threshold, or is its `k`th tested category. Bin 0 is all else.
    """
    tested = np.unique(tree.factor)
    binned = np.empty((len(X), len(tested)), dtype=np.int64)
    bin_values = np.full((len(tested), len(tree.factor) + 1), -np.inf)
    for place, factor in enumerate(tested):
        tests, column = tree.factor == factor, X[:, factor]
        thresholds = np.unique(tree.threshold[tests])
        bins = np.searchsorted(thresholds, column, side="right")
        if tree.is_category[tests][0]:
            bins[column != thresholds[bins - 1]] = 0
        binned[:, place] = np.where(np.isnan(column), -1, bins)
        bin_values[place, 1 : len(thresholds) + 1] = thresholds
    return binned, bin_values
