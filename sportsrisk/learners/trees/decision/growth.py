"""Growing a decision tree from the top down. Rows that lack a value go down every branch, in fractions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sportsrisk.learners.shared.binning import midpoints
from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.codes import MISSING, Codes
from sportsrisk.learners.trees.decision.splits import (
    NO_SPLIT,
    RANDOM,
    TINY,
    SplitSearch,
    choose_split,
    new_split_search,
)
from sportsrisk.learners.trees.decision.tree import DecisionTree

# The columns of `RawTree.nodes`. An ordered factor sends codes up to BELOW down its first branch.
FACTOR, BELOW, ABOVE, FIRST_CHILD, CHILDREN, FIRST_ROUTE = range(6)


class RawTree(NamedTuple):
    """A `DecisionTree` whose cuts are still codes. Setting a node's CHILDREN to 0 prunes it."""

    nodes: np.ndarray
    routes: np.ndarray
    counts: np.ndarray


def fit_random_tree(
    data: Codes, y: np.ndarray, weights: np.ndarray, random: np.random.Generator, classes: int = 2
) -> DecisionTree:
    """An unpruned tree that tries log2(factors) + 1 random factors at each node, and more if none gains."""
    return finish(
        grow(new_split_search(data, y, classes, RANDOM, 1.0), weights, int(random.integers(2**31))), data
    )


def finish(
    raw: RawTree, data: Codes, place: Callable[[np.ndarray, np.ndarray], np.ndarray] = midpoints
) -> DecisionTree:
    """Drop what was pruned away, and `place` each threshold between the values on its two sides."""
    (factor, below, above, first_child, children, first_route), counts = _compact(raw)
    threshold = place(data.values[factor, below], data.values[factor, above])
    levels = (data.bins * data.is_category)[factor]
    return DecisionTree(factor, threshold, first_child, children, first_route, levels, raw.routes, counts)


@compiled
def _compact(raw: RawTree) -> tuple[np.ndarray, np.ndarray]:
    """The columns of the nodes that are left, numbered afresh from the top down, and their counts."""
    kept = [0]
    columns, counts = np.empty((6, len(raw.nodes)), np.int64), np.empty(raw.counts.shape)
    for node, old in enumerate(kept):
        for column in range(len(columns)):
            columns[column, node] = len(kept) if column == FIRST_CHILD else raw.nodes[old, column]
        for label in range(raw.counts.shape[1]):
            counts[node, label] = raw.counts[old, label]
        for branch in range(raw.nodes[old, CHILDREN]):
            kept.append(raw.nodes[old, FIRST_CHILD] + branch)
    return columns[:, : len(kept)], counts[: len(kept)]


@compiled
def grow(search: SplitSearch, weights: np.ndarray, seed: int) -> RawTree:
    """Split until nodes are pure, too light, or gain nothing. Rows of weight 0 are ignored."""
    if search.rule == RANDOM:
        np.random.seed(seed)  # numba keeps one generator for each thread
    data, widest = search.data, 2
    for factor in range(len(data.bins)):
        widest = max(widest, data.bins[factor] * data.is_category[factor])
    room = 1 + widest * len(weights)  # mostly never touched, and so never paid for
    nodes, routes = np.empty((room, 6), np.int64), np.empty(room, np.int64)
    raw = RawTree(nodes, routes, np.empty((room, search.classes)))
    size, routed = 1, 0
    waiting = [(0, *weighted_rows(weights))]
    while waiting:
        node, rows, shares = waiting.pop()
        nodes[node], counts = 0, raw.counts[node]
        count_classes(search.y, rows, shares, counts)
        too_light = counts.sum() < 2 * search.min_leaf - TINY
        if too_light or errors(counts) < TINY or max(size, routed) + widest > room:
            continue
        factor, children, below, above = choose_split(search, rows, shares, counts.argmax(), routes[routed:])
        if factor == NO_SPLIT:
            continue
        for column, value in enumerate((factor, below, above, size, children, routed)):
            nodes[node, column] = value
        for branch in range(children):
            waiting.append((size + branch, *descend(data, raw, node, branch, rows, shares)))
        size, routed = size + children, routed + data.bins[factor] * data.is_category[factor]
    return RawTree(nodes[:size].copy(), routes[:routed].copy(), raw.counts[:size].copy())


@compiled
def descend(
    data: Codes, raw: RawTree, node: int, branch: int, rows: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that take one branch, with their weights there."""
    split, routes = raw.nodes[node], raw.routes
    codes, is_category = data.codes[split[FACTOR]], data.is_category[split[FACTOR]]
    taken, shares = np.empty(len(rows), np.uint32), np.empty(len(rows))
    count, known, here = 0, 0.0, 0.0
    for i in range(len(rows)):
        code = codes[rows[i]]
        if code != MISSING:
            known += weights[i]
            if branch == (routes[split[FIRST_ROUTE] + code] if is_category else int(code > split[BELOW])):
                taken[count], shares[count], count, here = rows[i], weights[i], count + 1, here + weights[i]
    fraction = here / known if known > 0 else 1 / split[CHILDREN]
    for i in range(len(rows)):
        if fraction > 0 and codes[rows[i]] == MISSING:
            taken[count], shares[count], count = rows[i], weights[i] * fraction, count + 1
    return taken[:count].copy(), shares[:count].copy()


@compiled
def tally(search: SplitSearch, raw: RawTree, start: int, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The class weights that every node would hold if these rows entered at node `start`."""
    counts = np.zeros(raw.counts.shape)
    waiting = [(start, rows, weights)]
    while waiting:
        node, rows, weights = waiting.pop()
        count_classes(search.y, rows, weights, counts[node])
        for branch in range(raw.nodes[node, CHILDREN] if len(rows) else 0):
            child = raw.nodes[node, FIRST_CHILD] + branch
            waiting.append((child, *descend(search.data, raw, node, branch, rows, weights)))
    return counts


@compiled
def weighted_rows(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows that have any weight, and their weights."""
    rows, kept, count = np.empty(len(weights), np.uint32), np.empty(len(weights)), 0
    for row in range(len(weights)):
        rows[count], kept[count] = row, weights[row]
        count += weights[row] > 0
    return rows[:count], kept[:count]


@compiled
def count_classes(y: np.ndarray, rows: np.ndarray, weights: np.ndarray, counts: np.ndarray) -> None:
    """Set `counts` to the weight of each class among `rows`."""
    counts[:] = 0.0
    for i in range(len(rows)):
        counts[y[rows[i]]] += weights[i]


@compiled
def errors(counts: np.ndarray) -> float:
    """The weight that a leaf with these class weights gets wrong."""
    return counts.sum() - counts[counts.argmax()]
