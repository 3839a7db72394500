"""How C4.5, CART and a random tree each choose the split of one node.

Rows that lack a factor's value take no part in its gain, which so shrinks with the share that is known.
Gains and impurities are multiplied by the weight of their rows.
"""

from typing import NamedTuple

import numpy as np

from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.codes import MISSING, Codes

C45, CART, RANDOM = 0, 1, 2
NO_SPLIT = -1
TINY = 1e-6
# Most weights are small whole numbers, and looking up w log2(w) is quicker than working it out.
_WHOLE_BITS = np.arange(256) * np.log2(np.maximum(np.arange(256), 1))

# A factor's histogram is (bins + 3, classes): its bins, then room for three sums. Missing
# values are dropped in the last of those, which is overwritten.
_SPARE, _KNOWN, _LEFT, _RIGHT = 3, -3, -2, -1


class SplitSearch(NamedTuple):
    """The rows, rule and histogram layout for finding one tree's splits. `rule` is `C45`, `CART` or `RANDOM`.

    The factors' histograms lie end to end, each from its place in `starts`, and are filled together.
    `cells` is (rows, factors), and gives each value's place in them when flattened.
    """

    data: Codes
    y: np.ndarray
    classes: int
    rule: int
    min_leaf: float
    starts: np.ndarray
    cells: np.ndarray


def new_split_search(data: Codes, y: np.ndarray, classes: int, rule: int, min_leaf: float) -> SplitSearch:
    """Lay out the histograms for a tree in which the branches of a split must weigh `min_leaf`."""
    return SplitSearch(data, y, classes, rule, min_leaf, *_lay_out(data, y, classes))


@compiled
def _lay_out(data: Codes, y: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    starts, cells = np.zeros(len(data.bins) + 1, np.int64), np.empty((len(y), len(data.bins)), np.uint32)
    for factor, bins in enumerate(data.bins):
        starts[factor + 1] = starts[factor] + bins + _SPARE
        for row, code in enumerate(data.codes[factor]):
            place = starts[factor + 1] + _RIGHT if code == MISSING else starts[factor] + code
            cells[row, factor] = place * classes + y[row]
    return starts, cells


@compiled
def choose_split(
    search: SplitSearch, rows: np.ndarray, weights: np.ndarray, commonest: int, routes: np.ndarray
) -> tuple[int, int, int, int]:
    """The factor, the number of branches and, for an ordered factor, the codes below and above the cut.

    For a category, each level's branch is written to `routes`. `commonest` is the node's largest class.
    """
    data, rule, starts, count = search.data, search.rule, search.starts, len(search.data.bins)
    histograms, total = _fill(search, rows, weights), weights.sum()
    ceilings = _gini_ceilings(histograms, starts) if rule == CART else np.empty(0)
    order, key = np.zeros(data.values.shape[1] + 1, np.int64), np.empty(data.values.shape[1])
    gains, split_bits, cuts = np.zeros(count), np.zeros(count), np.zeros((count, 2), np.int64)
    candidates, best, to_beat, total_bits = np.arange(count), NO_SPLIT, TINY, _bits(total)
    for tried in range(count):
        if rule == RANDOM:
            if tried > np.log2(count) and best != NO_SPLIT:
                break
            drawn = tried + int(np.random.random() * (count - tried))
            candidates[tried], candidates[drawn] = candidates[drawn], candidates[tried]
        factor = candidates[tried]
        if rule == CART and ceilings[factor] <= to_beat:
            continue
        histogram, is_category = histograms[starts[factor] : starts[factor + 1]], data.is_category[factor]
        known = _sum_known(histogram)
        if is_category and rule != CART:
            gains[factor], bits = _branch_per_level(histogram, search.min_leaf if rule == C45 else TINY)
        else:
            occupied = _arrange(histogram, is_category, commonest, order, key)
            gains[factor], bits, cut = _cut_in_two(histogram, order, occupied, known, rule, search.min_leaf)
            cuts[factor, 0], cuts[factor, 1] = order[cut], order[cut + 1]
        if rule == C45:
            split_bits[factor] = bits + total_bits - _bits(total - known)
        elif gains[factor] > to_beat:
            best, to_beat = factor, gains[factor] + TINY
    if rule == C45:
        best = _best_gain_ratio(data, gains, split_bits, total)
    if best == NO_SPLIT or not data.is_category[best]:
        return best, 2, cuts[best, 0], cuts[best, 1]
    if rule == CART:
        histogram = histograms[starts[best] : starts[best + 1]]
        occupied = _arrange(histogram, data.is_category[best], commonest, order, key)
        _route_in_two(histogram, order[:occupied], cuts[best, 0], routes)
        return best, 2, 0, 0
    for level in range(data.bins[best]):
        routes[level] = level
    return best, data.bins[best], 0, 0


@compiled
def _fill(search: SplitSearch, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Weigh every factor's bins by class."""
    cells, histograms = search.cells, np.zeros(search.starts[-1] * search.classes)
    for i in range(len(rows)):
        row, weight = rows[i], weights[i]
        for factor in range(cells.shape[1]):
            histograms[cells[row, factor]] += weight
    return histograms.reshape(search.starts[-1], search.classes)


@compiled
def _gini_ceilings(histograms: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The gain of a branch for every bin: quick to find, and more than any split in two can reach."""
    weight, squares = np.zeros(len(histograms)), np.zeros(len(histograms))
    known, known_squares = np.zeros(len(starts) - 1), np.zeros(len(starts) - 1)
    for label in range(histograms.shape[1]):
        for at in range(len(histograms)):
            weight[at] += histograms[at, label]
            squares[at] += histograms[at, label] ** 2
        for factor in range(len(known)):
            part = 0.0
            for at in range(np.uint64(starts[factor]), np.uint64(starts[factor + 1] - _SPARE)):
                part += histograms[at, label]
            known[factor] += part
            known_squares[factor] += part**2
    ceilings = np.empty(len(known))
    for factor in range(len(known)):
        ceiling = -known_squares[factor] / max(known[factor], TINY)
        for at in range(np.uint64(starts[factor]), np.uint64(starts[factor + 1] - _SPARE)):
            ceiling += squares[at] / max(weight[at], TINY)
        ceilings[factor] = ceiling
    return ceilings


@compiled
def _best_gain_ratio(data: Codes, gains: np.ndarray, split_bits: np.ndarray, total: float) -> int:
    """The greatest gain ratio among the factors whose gain is at least the average.

    Categories with very many levels gain by chance, so they count towards the average only if all do.
    """
    sums, sizes, all_many = np.zeros(2), np.zeros(2), True
    for factor in range(len(gains)):
        many = data.is_category[factor] and data.bins[factor] >= 0.3 * data.codes.shape[1]
        all_many &= many
        if gains[factor] > -np.inf:
            sums[int(many)] += gains[factor]
            sizes[int(many)] += 1
    if sizes[int(all_many)] == 0:
        return NO_SPLIT
    enough = sums[int(all_many)] / sizes[int(all_many)] - 1e-3 * total
    best, best_ratio = NO_SPLIT, 0.0
    for factor in range(len(gains)):
        if gains[factor] >= enough and gains[factor] > (best_ratio + TINY) * split_bits[factor]:
            best, best_ratio = factor, gains[factor] / split_bits[factor]
    return best


@compiled
def _branch_per_level(histogram: np.ndarray, min_leaf: float) -> tuple[float, float]:
    """The information gain, and the split's own bits less a constant. Two branches must reach `min_leaf`."""
    gain, bits, large = _impurity(histogram, _KNOWN, False), 0.0, 0
    for code in range(len(histogram) - _SPARE):
        weight = 0.0
        for label in range(histogram.shape[1]):
            weight += histogram[code, label]
            gain += _bits(histogram[code, label])
        bits -= _bits(weight)
        large += weight > min_leaf - TINY / 2
    return gain + bits if large >= 2 else -np.inf, bits


@compiled
def _cut_in_two(
    histogram: np.ndarray, order: np.ndarray, occupied: int, known: float, rule: int, min_leaf: float
) -> tuple[float, float, int]:
    """The best gain, the split's own bits less a constant, and the last place in `order` that goes left."""
    classes, gini = histogram.shape[1], rule == CART
    if rule == C45:
        min_leaf = max(min_leaf, min(0.1 * known / classes, 25.0))
    before = _impurity(histogram, _KNOWN, gini)
    best, best_cut, best_left, left, tried = -np.inf, 0, 0.0, 0.0, 0
    for cut in range(occupied - 1):
        for label in range(classes):
            histogram[_LEFT, label] += histogram[order[cut], label]
            histogram[_RIGHT, label] = histogram[_KNOWN, label] - histogram[_LEFT, label]
            left += histogram[order[cut], label]
        if min(left, known - left) > min_leaf - TINY:
            tried += 1
            gain = before - _impurity(histogram, _LEFT, gini) - _impurity(histogram, _RIGHT, gini)
            if gain > best + TINY:
                best, best_cut, best_left = gain, cut, left
    if rule != C45 or not tried:
        return best, 0.0, best_cut
    # A number pays for the choice of its threshold (Quinlan, 1996).
    best -= np.log2(tried)
    return best if best > TINY else -np.inf, -_bits(best_left) - _bits(known - best_left), best_cut


@compiled
def _arrange(histogram: np.ndarray, is_category: bool, label: int, order: np.ndarray, key: np.ndarray) -> int:
    """Put the occupied bins in `order`, and count them.

    Levels are sorted by their share of class `label`. With two classes, the best of all ways to part
    them in two is a cut in that order (Breiman and others, 1984).
    """
    occupied = 0
    for code in range(len(histogram) - _SPARE):
        weight = _weight(histogram, code)
        if weight > 0:
            at, share = occupied, histogram[code, label] / weight
            while is_category and at and key[at - 1] > share:
                order[at], key[at], at = order[at - 1], key[at - 1], at - 1
            order[at], key[at], occupied = code, share, occupied + 1
    return occupied


@compiled
def _route_in_two(histogram: np.ndarray, order: np.ndarray, last_left: int, routes: np.ndarray) -> None:
    """Send `order` up to `last_left` down branch 0, the rest down 1, and unseen levels with the heavier."""
    branch, balance = 0, 0.0
    for level in order:
        routes[level] = branch
        balance += _weight(histogram, level) * (2 * branch - 1)
        branch |= level == last_left
    for level in range(len(histogram) - _SPARE):
        if _weight(histogram, level) == 0:
            routes[level] = balance > 0


@compiled
def _sum_known(histogram: np.ndarray) -> float:
    """Add up one factor's bins by class, and return the weight of the rows that have a value."""
    for label in range(histogram.shape[1]):
        for code in range(len(histogram) - _SPARE):
            histogram[_KNOWN, label] += histogram[code, label]
    return _weight(histogram, _KNOWN)


@compiled
def _impurity(histogram: np.ndarray, at: int, gini: bool) -> float:
    """The Gini index or the entropy of one row of the histogram, times its weight."""
    weight = parts = 0.0
    for label in range(histogram.shape[1]):
        part = histogram[at, label]
        weight += part
        parts += part * part if gini else _bits(part)
    return weight - parts / max(weight, TINY) if gini else _bits(weight) - parts


@compiled
def _weight(histogram: np.ndarray, at: int) -> float:
    weight = 0.0
    for label in range(histogram.shape[1]):
        weight += histogram[at, label]
    return weight


@compiled
def _bits(weight: float) -> float:
    if weight < len(_WHOLE_BITS) and weight == int(weight):
        return _WHOLE_BITS[np.uint64(weight)]
    return weight * np.log2(weight) if weight > TINY else 0.0
