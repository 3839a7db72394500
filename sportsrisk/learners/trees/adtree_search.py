"""Growing an alternating decision tree (Freund and Mason, 1999), by histograms over bins.

Each round keeps the test with the least

    Z = 2 sqrt((W+yes + 1)(W-yes + 1)) + 2 sqrt((W+no + 1)(W-no + 1)) + W(all other rows).

The search maximises the *gain*, W(all rows) - Z, instead. That depends only on the rows under the
test's own node, so a node whose weights did not change need not be searched again.
"""

import numpy as np
from numba import njit

from sportsrisk.learners.trees.adtree import ADTree
from sportsrisk.learners.trees.codes import MISSING, Codes, midpoints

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


@njit(cache=True, nogil=True)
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

    # Each node's best test, which stands until the weight of one of its rows changes.
    gains, offers = np.zeros(most_nodes), np.zeros((most_nodes, 3), np.int64)
    stale = np.ones(most_nodes, np.bool_)
    histogram = np.zeros(2 * (data.values.shape[1] + 1))
    count = 0
    for _ in range(rounds):
        tie = _TIE * weights.sum()
        parent, best = -1, -np.inf
        for node in range(2 * count + 1):
            if depth[node] >= max_depth:
                continue
            if stale[node]:
                plus, minus = _class_weights(member[node], positive, weights)
                if _perfect_gain(plus, minus, smoothing) <= best:
                    continue
                rows = _gather(member[node], positive, weights)
                gains[node] = _search(
                    data, factors, rows, plus, minus, smoothing, tie, histogram, offers[node]
                )
                stale[node] = False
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


@njit(cache=True, nogil=True)
def _search(
    data: Codes,
    factors: np.ndarray,
    rows: tuple[np.ndarray, np.ndarray, np.ndarray],
    plus: float,
    minus: float,
    smoothing: float,
    tie: float,
    histogram: np.ndarray,
    offer: np.ndarray,
) -> float:
    """The gain of the best test of `rows`, whose factor, `below` and `above` are written to `offer`.

    `histogram` holds the negative and the positive weight of each bin in turn, those of the missing
    values first. It is given empty and left empty. Unsigned indices spare numba a check for negatives.
    """
    index, slot, weight = rows
    codes, best = data.codes, -np.inf
    for factor in factors:
        for i in range(len(index)):
            histogram[np.uint64(2 * codes[np.uint64(factor), index[i]] + slot[i])] += weight[i]
        known_minus, known_plus = minus - histogram[0], plus - histogram[1]
        histogram[0] = histogram[1] = 0.0
        # A test beats the best so far if its two square roots add up to less than this.
        limit = (known_plus + known_minus - best - tie) / 2
        is_category, bins = data.is_category[factor], data.bins[factor]
        yes_minus = yes_plus = 0.0
        below = MISSING
        for code in range(bins):
            at = np.uint64(2 * code + 2)
            bin_minus, bin_plus = histogram[at], histogram[at + np.uint64(1)]
            histogram[at] = histogram[at + np.uint64(1)] = 0.0
            if is_category:
                yes_minus, yes_plus, below = bin_minus, bin_plus, code
            yes = (yes_plus + smoothing) * (yes_minus + smoothing)
            no = (known_plus - yes_plus + smoothing) * (known_minus - yes_minus + smoothing)
            occupied = bin_minus + bin_plus > 0
            if _roots_under(yes, no, limit) and (is_category or (occupied and below != MISSING)):
                roots = np.sqrt(yes) + np.sqrt(no)
                best, limit = known_plus + known_minus - 2 * roots, roots - tie / 2
                offer[0], offer[1], offer[2] = factor, below, code
            yes_minus += bin_minus
            yes_plus += bin_plus
            below = code if occupied else below
    return best


@njit(cache=True, nogil=True)
def _roots_under(a: float, b: float, limit: float) -> bool:
    """Whether sqrt(a) + sqrt(b) < limit, without taking a root."""
    room = limit * abs(limit) - a - b
    return 4 * a * b < room * abs(room)


@njit(cache=True, nogil=True)
def _perfect_gain(plus: float, minus: float, smoothing: float) -> float:
    """The gain of a test that parts the classes without fault, which no real test exceeds."""
    return plus + minus - 2 * np.sqrt(smoothing) * (np.sqrt(plus + smoothing) + np.sqrt(minus + smoothing))


@njit(cache=True, nogil=True)
def _gather(
    member: np.ndarray, positive: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A node's rows side by side: index, place in the histogram if the code were 0, and weight."""
    size = len(member)
    index, slot, weight = np.empty(size, np.uint32), np.empty(size, np.int32), np.empty(size)
    count = 0
    for row in range(size):
        index[count], slot[count], weight[count] = row, 2 + positive[row], weights[row]
        count += member[row]
    return index[:count], slot[:count], weight[:count]


@njit(cache=True, nogil=True)
def _class_weights(member: np.ndarray, positive: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    plus = minus = 0.0
    for row in range(len(member)):
        plus += weights[row] * (member[row] & positive[row])
        minus += weights[row] * (member[row] & ~positive[row])
    return plus, minus


@njit(cache=True, nogil=True)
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


@njit(cache=True, nogil=True)
def _record(tests: np.ndarray, count: int, parent: int, offer: np.ndarray) -> int:
    """The number of the offered test: a new one, unless `parent` has it already."""
    for test in range(count):
        if tests[test, 0] == parent and tests[test, 1] == offer[0] and tests[test, 2] == offer[1]:
            return test
    tests[count, 0], tests[count, 1], tests[count, 2], tests[count, 3] = parent, offer[0], offer[1], offer[2]
    return count


@njit(cache=True, nogil=True)
def _divide(data: Codes, test: np.ndarray, member: np.ndarray, yes: np.ndarray, no: np.ndarray) -> None:
    """Mark the rows of each branch. A row that lacks the value takes neither."""
    factor, below = test[1], test[2]
    for row in range(len(member)):
        code = data.codes[factor, row]
        known = member[row] & (code != MISSING)
        holds = code == below if data.is_category[factor] else code <= below
        yes[row], no[row] = known & holds, known & ~holds


@njit(cache=True, nogil=True)
def _overlap(first: np.ndarray, second: np.ndarray) -> bool:
    shared = False
    for row in range(len(first)):
        shared |= first[row] & second[row]
    return shared
