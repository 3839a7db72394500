"""C4.5 (Quinlan, 1993 and 1996): gain ratio, then error-based pruning with subtree raising."""

from statistics import NormalDist

import numpy as np

from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.codes import Codes
from sportsrisk.learners.trees.decision.growth import (
    ABOVE,
    BELOW,
    CHILDREN,
    FACTOR,
    FIRST_CHILD,
    RawTree,
    count_classes,
    descend,
    errors,
    finish,
    grow,
    tally,
    weighted_rows,
)
from sportsrisk.learners.trees.decision.splits import C45, TINY, SplitSearch, new_split_search
from sportsrisk.learners.trees.decision.tree import DecisionTree

CONFIDENCE = 0.25
_Z = NormalDist().inv_cdf(1 - CONFIDENCE)
# The simpler of two trees is kept unless it is expected to make this many more errors.
_GRACE = 0.1


def fit_c45(data: Codes, y: np.ndarray, weights: np.ndarray, classes: int = 2) -> DecisionTree:
    """Grow and prune a tree in which every split has two branches of weight 2 or more."""
    search = new_split_search(data, y, classes, C45, 2.0)
    raw = grow(search, weights, 0)
    _snap_cuts(raw, data)
    _collapse(raw)
    _prune(search, raw, weights)
    return finish(raw, data, place=np.nextafter)


def _snap_cuts(raw: RawTree, data: Codes) -> None:
    """Move each cut to the greatest training value that does not pass the midpoint, as C4.5 does."""
    nodes = raw.nodes
    for node in np.flatnonzero((nodes[:, CHILDREN] > 0) & ~data.is_category[nodes[:, FACTOR]]):
        values = data.values[nodes[node, FACTOR], nodes[node, BELOW] : nodes[node, ABOVE] + 1]
        halfway = (values[-1] - values[0]) * (0.5 + TINY)
        nodes[node, BELOW] += np.count_nonzero(values[1:] - values[0] <= halfway)


@compiled
def _collapse(raw: RawTree) -> None:
    """Make a leaf of every subtree that gets no more training rows right than a leaf would."""
    wrong = np.empty(len(raw.nodes))
    for node in range(len(wrong) - 1, -1, -1):
        first, children = raw.nodes[node, FIRST_CHILD], raw.nodes[node, CHILDREN]
        wrong[node] = errors(raw.counts[node])
        if children and wrong[first : first + children].sum() < wrong[node] - 1e-3:
            wrong[node] = wrong[first : first + children].sum()
        else:
            raw.nodes[node, CHILDREN] = 0


@compiled
def _prune(search: SplitSearch, raw: RawTree, weights: np.ndarray) -> None:
    """From the leaves up, replace each subtree by a leaf or by its largest branch if that errs no more."""
    nodes, counts, expected = raw.nodes, raw.counts, np.zeros(len(raw.nodes))
    rows, weights = weighted_rows(weights)
    waiting = [(0, False, rows, weights)]
    while waiting:
        node, children_done, rows, weights = waiting.pop()
        first, children = nodes[node, FIRST_CHILD], nodes[node, CHILDREN]
        if not children_done:
            count_classes(search.y, rows, weights, counts[node])
            expected[node] = expected_errors(counts[node])
            if children:
                waiting.append((node, True, rows, weights))
            for branch in range(children):
                taken, shares = descend(search.data, raw, node, branch, rows, weights)
                waiting.append((first + branch, False, taken, shares))
            continue
        largest = first
        for child in range(first, first + children):
            largest = child if counts[child].sum() >= counts[largest].sum() - TINY else largest
        as_tree = expected[first : first + children].sum()
        as_branch = _expected_below(search, raw, largest, rows, weights)
        if expected[node] <= min(as_tree, as_branch) + _GRACE:
            nodes[node, CHILDREN] = 0
        elif as_branch <= as_tree + _GRACE:
            for column in range(nodes.shape[1]):
                nodes[node, column] = nodes[largest, column]
            waiting.append((node, False, rows, weights))
        else:
            expected[node] = as_tree


@compiled
def _expected_below(
    search: SplitSearch, raw: RawTree, start: int, rows: np.ndarray, weights: np.ndarray
) -> float:
    """The errors expected of the subtree at `start` if it took all these rows."""
    counts, total = tally(search, raw, start, rows, weights), 0.0
    for node in range(start, len(counts)):
        total += 0.0 if raw.nodes[node, CHILDREN] else expected_errors(counts[node])
    return total


@compiled
def expected_errors(counts: np.ndarray) -> float:
    """The upper confidence limit on a leaf's errors: exact for none, and linear from there to one."""
    weight, wrong = counts.sum(), errors(counts)
    if weight < TINY:
        return 0.0
    if wrong >= 1:
        return _upper_limit(weight, wrong)
    flawless = weight * (1 - CONFIDENCE ** (1 / weight))
    return flawless + wrong * (max(_upper_limit(weight, 1.0), 1.0) - flawless)


@compiled
def _upper_limit(weight: float, wrong: float) -> float:
    """Wilson's score limit, with a continuity correction."""
    wrong += 0.5
    if wrong >= weight:
        return weight
    spread = _Z * np.sqrt(wrong * (1 - wrong / weight) + _Z**2 / 4)
    return weight * (wrong + _Z**2 / 2 + spread) / (weight + _Z**2)
