"""The four kinds of tree by name, loaded on first use so that scoring with ADTrees needs no numba."""

from typing import Any

import numpy as np

from sportsrisk.learners.trees.adtree import ADTree
from sportsrisk.learners.trees.codes import Codes

KINDS = ("c45", "cart", "adtree", "random_tree")


def grow_tree(kind: str, data: Codes, y: np.ndarray, weights: np.ndarray, random: np.random.Generator) -> Any:
    """One tree for classes 0 and 1, with its published default settings."""
    if kind == "adtree":
        from sportsrisk.learners.trees.adtree_search import fit_adtree

        return fit_adtree(data, y == 1, weights, np.flatnonzero(data.bins > 1))

    from sportsrisk.learners.trees import c45, cart, decision_growth

    if kind == "c45":
        return c45.fit_c45(data, y, weights)
    return (cart.fit_cart if kind == "cart" else decision_growth.fit_random_tree)(data, y, weights, random)


def tree_class(kind: str) -> type:
    """The dataclass of flat arrays that holds a fitted tree."""
    if kind == "adtree":
        return ADTree

    from sportsrisk.learners.trees.decision_tree import DecisionTree

    return DecisionTree
