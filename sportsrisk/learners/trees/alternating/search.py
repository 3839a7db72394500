"""Growing an alternating decision tree (Freund and Mason, 1999), one boosting round at a time."""

import numpy as np

from sportsrisk.learners.shared.binning import midpoints
from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.alternating.histogram import best_test, new_search, perfect_gain
from sportsrisk.learners.trees.codes import MISSING, Codes

# Gains closer than this share of the weight are a tie, which the earlier test wins on every machine.
_TIE = 1e-11


def fit_adtree(
    data: Codes,
    positive: np.ndarray,
    weights: np.ndarray,
    factors: np.ndarray | None = None,
    rounds: int = 10,
    shrinkage: float = 1.0,
    smoothing: float = 1.0,
    max_depth: int | None = None,
) -> ADTree:
    """Grow a tree with `grow` and set its thresholds halfway between neighbouring values."""
    factors = np.arange(len(data.bins), dtype=np.int64) if factors is None else factors
    tests, value = grow(
        data, positive, weights, factors, rounds, float(shrinkage), float(smoothing), max_depth or rounds
    )
    parent, factor, below, above = tests.T
    threshold = midpoints(data.values[factor, below], data.values[factor, above])
    return ADTree(parent, factor, data.is_category[factor], threshold, value)


@compiled
def grow(
    data: Codes,
    positive: np.ndarray,
    weights: np.ndarray,
    factors: np.ndarray,
    rounds: int,
    shrinkage: float,
    smoothing: float,
    max_depth: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Boost for `rounds` rounds, testing only `factors`, and ignoring rows of weight 0.

    `shrinkage` scales every value but the root's, `smoothing` is the 1 in the formulas, and no test
    lies more than `max_depth` tests deep.

    Returns
    -------
    tests : int64, (tests, 4). Parent node, factor, and the codes `below` and `above`. A category asks
        `code == below`. An ordered factor asks `code <= below`; `above` is the node's next code up.
    value : float64, (2 * tests + 1,). Laid out as in `ADTree`.
    """
    weights = weights.copy()
    most_nodes = 2 * rounds + 1
    tests, value = np.zeros((rounds, 4), np.int64), np.zeros(most_nodes)
    member, depth = np.zeros((most_nodes, len(weights)), np.bool_), np.zeros(most_nodes, np.int64)
    for row in range(len(weights)):
        member[0, row] = weights[row] > 0
    value[0] = _reweight(member[0], positive, weights, 1.0, smoothing)

    search = new_search(data, positive, factors, smoothing)
    # Each node's best test stands until the weight of one of its rows changes.
    gains, offers = np.zeros(most_nodes), np.zeros((most_nodes, 3), np.int64)
    stale = np.ones(most_nodes, np.bool_)
    count = np.int64(0)
    for _ in range(rounds if len(factors) else 0):
        tie = _TIE * (weights.sum() + smoothing)
        parent, best = -1, -np.inf
        for node in range(2 * count + 1):
            if depth[node] >= max_depth:
                continue
            if stale[node]:
                plus, minus = _class_weights(member[node], positive, weights)
                if perfect_gain(plus, minus, smoothing) <= best:
                    continue
                gains[node], factor, below, above = best_test(search, member[node], weights, plus, minus, tie)
                offers[node, 0], offers[node, 1], offers[node, 2], stale[node] = factor, below, above, False
            if gains[node] > best + tie:
                parent, best = node, gains[node]
        if parent < 0:
            break

        test = _record(tests, count, parent, offers[parent])
        count = max(count, test + 1)
        yes, no = 2 * test + 1, 2 * test + 2
        _divide(data, tests[test], member[parent], member[yes], member[no])
        for child in (yes, no):
            depth[child] = depth[parent] + 1
            value[child] += _reweight(member[child], positive, weights, shrinkage, smoothing)
        for node in range(2 * count + 1):
            stale[node] |= _overlap(member[node], member[parent])
    return tests[:count], value[: 2 * count + 1]


@compiled
def _class_weights(member: np.ndarray, positive: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    plus = minus = 0.0
    for row in range(len(member)):
        plus += weights[row] * (member[row] & positive[row])
        minus += weights[row] * (member[row] & ~positive[row])
    return plus, minus


@compiled
def _reweight(
    member: np.ndarray, positive: np.ndarray, weights: np.ndarray, shrinkage: float, smoothing: float
) -> float:
    """A new node's value. Its rows' weights are multiplied by exp(-y * value)."""
    plus, minus = _class_weights(member, positive, weights)
    value = shrinkage * 0.5 * np.log((plus + smoothing) / (minus + smoothing))
    growth = np.exp(value)
    for row in range(len(member)):
        if member[row]:
            weights[row] *= 1 / growth if positive[row] else growth
    return value


@compiled
def _record(tests: np.ndarray, count: int, parent: int, offer: np.ndarray) -> int:
    """The number of the offered test: a new one, unless `parent` has it already."""
    for test in range(count):
        if tests[test, 0] == parent and tests[test, 1] == offer[0] and tests[test, 2] == offer[1]:
            return test
    tests[count, 0], tests[count, 1], tests[count, 2], tests[count, 3] = parent, offer[0], offer[1], offer[2]
    return count


@compiled
def _divide(data: Codes, test: np.ndarray, member: np.ndarray, yes: np.ndarray, no: np.ndarray) -> None:
    """Mark the rows of each branch. A row that lacks the value takes neither."""
    factor, below = test[1], test[2]
    for row in range(len(member)):
        code = data.codes[factor, row]
        known = member[row] & (code != MISSING)
        holds = code == below if data.is_category[factor] else code <= below
        yes[row], no[row] = known & holds, known & ~holds


@compiled
def _overlap(first: np.ndarray, second: np.ndarray) -> bool:
    shared = False
    for row in range(len(first)):
        shared |= first[row] & second[row]
    return shared
