"""The four kinds of tree, by name."""

import numpy as np

from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.alternating.search import fit_adtree
from sportsrisk.learners.trees.codes import Codes
from sportsrisk.learners.trees.decision.c45 import fit_c45
from sportsrisk.learners.trees.decision.cart import fit_cart
from sportsrisk.learners.trees.decision.growth import fit_random_tree
from sportsrisk.learners.trees.decision.tree import DecisionTree

KINDS = ("c45", "cart", "adtree", "random_tree")


def grow_tree(
    kind: str, data: Codes, y: np.ndarray, weights: np.ndarray, random: np.random.Generator
) -> ADTree | DecisionTree:
    """Grow one tree for classes 0 and 1, with its published default settings."""
    if kind == "adtree":
        return fit_adtree(data, y == 1, weights, np.flatnonzero(data.bins > 1))
    if kind == "c45":
        return fit_c45(data, y, weights)
    return (fit_cart if kind == "cart" else fit_random_tree)(data, y, weights, random)
