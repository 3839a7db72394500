"""CART (Breiman and others, 1984): Gini splits in two, cost-complexity pruning chosen by cross-validation."""

import numpy as np

from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.codes import Codes
from sportsrisk.learners.trees.decision.growth import (
    CHILDREN,
    FIRST_CHILD,
    RawTree,
    errors,
    finish,
    grow,
    tally,
    weighted_rows,
)
from sportsrisk.learners.trees.decision.splits import CART, SplitSearch, new_split_search
from sportsrisk.learners.trees.decision.tree import DecisionTree

FOLDS = 5
_TIE = 1e-9


def fit_cart(
    data: Codes, y: np.ndarray, weights: np.ndarray, random: np.random.Generator, classes: int = 2
) -> DecisionTree:
    """Of the subtrees that are best at some cost per leaf, the smallest with the fewest held-out errors."""
    search = new_split_search(data, y, classes, CART, 2.0)
    raw = grow(search, weights, 0)
    _prune(search, raw, weights, _assign_folds(y, weights, random))
    return finish(raw, data)


def _assign_folds(y: np.ndarray, weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Return stratified folds. A row drawn twice is one row of weight 2, and so is never on both sides."""
    rows = np.lexsort((random.random(len(y)), y, weights == 0))
    folds = np.empty(len(y), dtype=np.int64)
    folds[rows] = np.arange(len(y)) % FOLDS
    return folds


@compiled
def _prune(search: SplitSearch, raw: RawTree, weights: np.ndarray, folds: np.ndarray) -> None:
    """Prune at the cost per leaf with fewest held-out errors. A range of costs is tried at its geometric mean."""
    limits, steps = cost_limits(raw), [0.0]
    while steps[-1] < limits[0]:
        following = np.inf
        for limit in limits:
            following = limit if steps[-1] < limit < following else following
        steps.append(following)
    costs = np.full(len(steps), np.inf)
    for step in range(len(steps) - 1):
        costs[step] = np.sqrt(steps[step] * steps[step + 1])
    wrong, chosen = _held_out_errors(search, weights, folds, costs), 0
    for step in range(len(steps)):
        chosen = step if wrong[step] <= wrong[chosen] + _TIE else chosen
    for node in range(len(limits)):
        raw.nodes[node, CHILDREN] *= limits[node] > steps[chosen]


@compiled
def _held_out_errors(
    search: SplitSearch, weights: np.ndarray, folds: np.ndarray, costs: np.ndarray
) -> np.ndarray:
    """The held-out weight that the folds' trees get wrong, when pruned at each of `costs`."""
    wrong, training, held_out = np.zeros(len(costs)), np.empty(len(weights)), np.empty(len(weights))
    for fold in range(FOLDS):
        for row, weight in enumerate(weights):
            training[row], held_out[row] = (0.0, weight) if folds[row] == fold else (weight, 0.0)
        raw = grow(search, training, np.int64(0))
        counts = tally(search, raw, np.int64(0), *weighted_rows(held_out))
        limits, parents = cost_limits(raw), _parents(raw.nodes)
        for node in range(len(limits)):
            as_leaf = counts[node].sum() - counts[node, raw.counts[node].argmax()]
            for step, cost in enumerate(costs):
                if limits[node] <= cost and (node == 0 or cost < limits[parents[node]]):
                    wrong[step] += as_leaf
    return wrong


@compiled
def cost_limits(raw: RawTree) -> np.ndarray:
    """The least cost per leaf, as an error rate, at which each node no longer splits: weakest links first."""
    nodes, size = raw.nodes, len(raw.nodes)
    parents, total = _parents(nodes), raw.counts[0].sum()
    limits, link, own = np.zeros(size), np.zeros(size), np.zeros(size)
    wrong, leaves = np.zeros(size), np.zeros(size)  # of what is left of each node's subtree
    for node in range(size):
        limits[node], own[node] = np.inf if nodes[node, CHILDREN] else 0.0, errors(raw.counts[node])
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


@compiled
def _parents(nodes: np.ndarray) -> np.ndarray:
    """Each node's parent, or 0 for the root."""
    parents = np.zeros(len(nodes), np.int64)
    for node in range(len(nodes)):
        for branch in range(nodes[node, CHILDREN]):
            parents[nodes[node, FIRST_CHILD] + branch] = node
    return parents
