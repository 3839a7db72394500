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
from sportsrisk.learners.trees.decision_splits import CART, Lesson, new_lesson
from sportsrisk.learners.trees.decision_tree import DecisionTree

FOLDS = 5
_TIE = 1e-9


def fit_cart(
    data: Codes, y: np.ndarray, weights: np.ndarray, random: np.random.Generator, classes: int = 2
) -> DecisionTree:
    """Of the subtrees that are best at some cost per leaf, the smallest with the fewest held-out errors."""
    lesson = new_lesson(data, y, classes, CART, 2.0)
    draft = grow(lesson, weights, 0)
    limits = cost_limits(draft)
    steps = np.unique(limits)
    # A subtree is best for a range of costs, and stands in the folds for their geometric middle.
    costs = np.append(np.sqrt(steps[:-1] * steps[1:]), np.inf)
    wrong = _held_out_errors(lesson, weights, _deal_folds(y, weights, random), costs)
    chosen = np.flatnonzero(wrong <= wrong.min() + _TIE)[-1]
    draft.nodes[limits <= steps[chosen], CHILDREN] = 0
    return finish(draft, data)


def _deal_folds(y: np.ndarray, weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Stratified folds. A row that was drawn twice is one row of weight 2, and so is never on both sides."""
    rows = random.permutation(np.flatnonzero(weights))
    folds = np.zeros(len(y), dtype=int)
    folds[rows[np.argsort(y[rows], kind="stable")]] = np.arange(len(rows)) % FOLDS
    return folds


@njit(cache=True, nogil=True)
def _held_out_errors(lesson: Lesson, weights: np.ndarray, folds: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """The held-out weight that the folds' trees get wrong, when pruned at each of `costs`."""
    wrong, training, held_out = np.zeros(len(costs)), np.empty(len(weights)), np.empty(len(weights))
    for fold in range(FOLDS):
        for row, weight in enumerate(weights):
            training[row], held_out[row] = (0.0, weight) if folds[row] == fold else (weight, 0.0)
        draft = grow(lesson, training, np.int64(0))
        counts = tally(lesson, draft, np.int64(0), *weighted_rows(held_out))
        limits, parents = cost_limits(draft), find_parents(draft.nodes)
        for node in range(len(limits)):
            as_leaf = counts[node].sum() - counts[node, draft.counts[node].argmax()]
            for step, cost in enumerate(costs):
                if limits[node] <= cost and (node == 0 or cost < limits[parents[node]]):
                    wrong[step] += as_leaf
    return wrong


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
