"""C4.5 (Quinlan, 1993 and 1996): gain ratio, then error-based pruning with subtree raising."""

from statistics import NormalDist

import numpy as np
from numba import njit

from sportsrisk.learners.trees.codes import Codes
from sportsrisk.learners.trees.decision_growth import (
    ABOVE,
    BELOW,
    CHILDREN,
    FACTOR,
    FIRST_CHILD,
    Draft,
    count_classes,
    descend,
    errors,
    finish,
    grow,
    tally,
    weighted_rows,
)
from sportsrisk.learners.trees.decision_splits import C45, TINY, Lesson, new_lesson
from sportsrisk.learners.trees.decision_tree import DecisionTree

CONFIDENCE = 0.25
_Z = NormalDist().inv_cdf(1 - CONFIDENCE)
# The simpler of two trees is kept unless it is expected to make this many more errors.
_GRACE = 0.1


def fit_c45(data: Codes, y: np.ndarray, weights: np.ndarray, classes: int = 2) -> DecisionTree:
    """Grow and prune a tree in which every split has two branches of weight 2 or more."""
    lesson = new_lesson(data, y, classes, C45, 2.0)
    draft = grow(lesson, weights, 0)
    _snap_cuts(draft, data)
    _collapse(draft)
    _prune(lesson, draft, weights)
    return finish(draft, data, place=np.nextafter)


def _snap_cuts(draft: Draft, data: Codes) -> None:
    """C4.5 asks `x <= v`, where v is the greatest value in all the rows that does not pass the midpoint."""
    nodes = draft.nodes
    for node in np.flatnonzero((nodes[:, CHILDREN] > 0) & ~data.is_category[nodes[:, FACTOR]]):
        values = data.values[nodes[node, FACTOR], nodes[node, BELOW] : nodes[node, ABOVE] + 1]
        halfway = (values[-1] - values[0]) * (0.5 + TINY)
        nodes[node, BELOW] += np.count_nonzero(values[1:] - values[0] <= halfway)


@njit(cache=True, nogil=True)
def _collapse(draft: Draft) -> None:
    """Make a leaf of every subtree that gets no more training rows right than a leaf would."""
    wrong = np.empty(len(draft.nodes))
    for node in range(len(wrong) - 1, -1, -1):
        first, children = draft.nodes[node, FIRST_CHILD], draft.nodes[node, CHILDREN]
        wrong[node] = errors(draft.counts[node])
        if children and wrong[first : first + children].sum() < wrong[node] - 1e-3:
            wrong[node] = wrong[first : first + children].sum()
        else:
            draft.nodes[node, CHILDREN] = 0


@njit(cache=True, nogil=True)
def _prune(lesson: Lesson, draft: Draft, weights: np.ndarray) -> None:
    """From the leaves up, replace each subtree by a leaf or by its largest branch if that errs no more."""
    nodes, counts, expected = draft.nodes, draft.counts, np.zeros(len(draft.nodes))
    rows, weights = weighted_rows(weights)
    waiting = [(0, False, rows, weights)]
    while waiting:
        node, children_done, rows, weights = waiting.pop()
        first, children = nodes[node, FIRST_CHILD], nodes[node, CHILDREN]
        if not children_done:
            count_classes(lesson.y, rows, weights, counts[node])
            expected[node] = expected_errors(counts[node])
            if children:
                waiting.append((node, True, rows, weights))
            for branch in range(children):
                taken, shares = descend(lesson.data, draft, node, branch, rows, weights)
                waiting.append((first + branch, False, taken, shares))
            continue
        largest = first
        for child in range(first, first + children):
            largest = child if counts[child].sum() >= counts[largest].sum() - TINY else largest
        as_tree = expected[first : first + children].sum()
        as_branch = _expected_below(lesson, draft, largest, rows, weights)
        if expected[node] <= min(as_tree, as_branch) + _GRACE:
            nodes[node, CHILDREN] = 0
        elif as_branch <= as_tree + _GRACE:
            for column in range(nodes.shape[1]):
                nodes[node, column] = nodes[largest, column]
            waiting.append((node, False, rows, weights))
        else:
            expected[node] = as_tree


@njit(cache=True, nogil=True)
def _expected_below(lesson: Lesson, draft: Draft, start: int, rows: np.ndarray, weights: np.ndarray) -> float:
    """The errors expected of the subtree at `start` if it took all these rows."""
    counts, total = tally(lesson, draft, start, rows, weights), 0.0
    for node in range(start, len(counts)):
        total += 0.0 if draft.nodes[node, CHILDREN] else expected_errors(counts[node])
    return total


@njit(cache=True, nogil=True)
def expected_errors(counts: np.ndarray) -> float:
    """The upper confidence limit on a leaf's errors: exact for none, and linear from there to one."""
    weight, wrong = counts.sum(), errors(counts)
    if weight < TINY:
        return 0.0
    if wrong >= 1:
        return _upper_limit(weight, wrong)
    flawless = weight * (1 - CONFIDENCE ** (1 / weight))
    return flawless + wrong * (max(_upper_limit(weight, 1.0), 1.0) - flawless)


@njit(cache=True, nogil=True)
def _upper_limit(weight: float, wrong: float) -> float:
    """Wilson's score limit, with a continuity correction."""
    wrong += 0.5
    if wrong >= weight:
        return weight
    spread = _Z * np.sqrt(wrong * (1 - wrong / weight) + _Z**2 / 4)
    return weight * (wrong + _Z**2 / 2 + spread) / (weight + _Z**2)
