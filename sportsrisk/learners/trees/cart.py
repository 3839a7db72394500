"""CART (Breiman and others, 1984): Gini splits in two, cost-complexity pruning chosen by cross-validation."""

import numpy as np
from numba import njit

from sportsrisk.learners.trees.codes import Codes
from sportsrisk.learners.trees.decision_growth import (
    CHILDREN,
    FIRST_CHILD,
    Draft,
    errors,
    find_parents,
    finish,
    grow,
    tally,
    weighted_rows,
)
from sportsrisk.learners.trees.decision_splits import CART, Lesson
from sportsrisk.learners.trees.decision_tree import DecisionTree

FOLDS = 5
_TIE = 1e-9


def fit_cart(
    data: Codes, y: np.ndarray, weights: np.ndarray, random: np.random.Generator, classes: int = 2
) -> DecisionTree:
    """Of the nested subtrees that some cost per leaf makes best, the smallest with the fewest held-out errors."""
    lesson = Lesson(data, y, classes, CART, 2.0)
    draft = grow(lesson, weights, 0)
    limits = cost_limits(draft)
    steps = np.unique(limits)
    # A subtree is best for a range of costs, and stands in the folds for their geometric middle.
    costs = np.append(np.sqrt(steps[:-1] * steps[1:]), np.inf)
    folds = _deal_folds(y, weights, random)
    wrong = sum(_held_out_errors(lesson, weights, folds == fold, costs) for fold in range(FOLDS))
    chosen = np.flatnonzero(wrong <= np.min(wrong) + _TIE)[-1]
    draft.nodes[limits <= steps[chosen], CHILDREN] = 0
    return finish(draft, data)


def _deal_folds(y: np.ndarray, weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Stratified folds. A row that was drawn twice is one row of weight 2, and so is never on both sides."""
    rows = random.permutation(np.flatnonzero(weights))
    folds = np.zeros(len(y), dtype=int)
    folds[rows[np.argsort(y[rows], kind="stable")]] = np.arange(len(rows)) % FOLDS
    return folds


def _held_out_errors(
    lesson: Lesson, weights: np.ndarray, held_out: np.ndarray, costs: np.ndarray
) -> np.ndarray:
    """The held-out weight that a tree of the other rows gets wrong, when pruned at each of `costs`."""
    draft = grow(lesson, weights * ~held_out, 0)
    counts = tally(lesson, draft, 0, *weighted_rows(weights * held_out))
    wrong = counts.sum(axis=1) - counts[np.arange(len(counts)), draft.counts.argmax(axis=1)]
    is_closed = cost_limits(draft) <= costs[:, None]
    is_leaf = is_closed & ~is_closed[:, find_parents(draft.nodes)]
    is_leaf[:, 0] = is_closed[:, 0]
    return is_leaf @ wrong


@njit(cache=True, nogil=True)
def cost_limits(draft: Draft) -> np.ndarray:
    """The least cost per leaf, as an error rate, at which each node no longer splits: weakest links first."""
    nodes, size = draft.nodes, len(draft.nodes)
    parents, total = find_parents(nodes), draft.counts[0].sum()
    limits, link, own, wrong, leaves = (
        np.zeros(size),
        np.zeros(size),
        np.zeros(size),
        np.zeros(size),
        np.zeros(size),
    )
    for node in range(size):
        limits[node], own[node] = np.inf if nodes[node, CHILDREN] else 0.0, errors(draft.counts[node])
    while limits[0] == np.inf:
        weakest = np.inf
        for node in range(size - 1, -1, -1):
            wrong[node], leaves[node] = own[node], 1.0
            if limits[node] == np.inf:
                left = nodes[node, FIRST_CHILD]
                wrong[node], leaves[node] = wrong[left] + wrong[left + 1], leaves[left] + leaves[left + 1]
                link[node] = (own[node] - wrong[node]) / (leaves[node] - 1) / total
                weakest = min(weakest, link[node])
        for node in range(size):
            if limits[node] == np.inf and (link[node] <= weakest + _TIE or limits[parents[node]] < np.inf):
                limits[node] = weakest if weakest > _TIE else 0.0
    return limits
