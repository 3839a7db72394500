"""The best test under one node of an alternating decision tree, found from histograms.

Boosting keeps the test with the least

    Z = 2 sqrt((W+yes + 1)(W-yes + 1)) + 2 sqrt((W+no + 1)(W-no + 1)) + W(all other rows).

These kernels maximise the *gain*, W(all rows) - Z, which depends on the node's own rows alone.

One vectorised pass puts a ceiling on every factor's gain, and only the factors that could win are then
searched bin by bin. The gain is convex in the weights, so it never peaks inside a run of bins that all
hold the same one class, and the first pass treats such a run as a single bin.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.codes import MISSING, Codes


class Search(NamedTuple):
    """What all the searches for one tree share.

    `histogram` is (1 + runs, 2, factors), flattened: the missing values and then each run, by class.
    `cells` is (rows, factors), and gives each value's place in it.
    """

    data: Codes
    positive: np.ndarray
    factors: np.ndarray
    smoothing: float
    cells: np.ndarray
    histogram: np.ndarray


@compiled
def new_search(data: Codes, positive: np.ndarray, factors: np.ndarray, smoothing: float) -> Search:
    """Lay out the histogram for `factors`."""
    codes, width = data.codes, len(factors)
    cells, runs = np.empty((len(positive), width), np.uint32), 0
    for k, factor in enumerate(factors):
        # First the classes that each bin holds, as two bits; then, in the same place, its run.
        run_of = np.zeros(1 + data.bins[factor], np.int64)
        for row in range(len(positive)):
            run_of[1 + codes[factor, row]] |= 1 + positive[row]
        run_of[0] = run = last = 0
        for at in range(1, len(run_of)):
            held = 3 if data.is_category[factor] else run_of[at]
            run += (held != last) | (held == 3)
            run_of[at], last = run, held
        runs = max(runs, run)
        for row in range(len(positive)):
            cells[row, k] = (2 * run_of[1 + codes[factor, row]] + positive[row]) * width + k
    return Search(data, positive, factors, smoothing, cells, np.empty((1 + runs) * 2 * width))


@compiled
def best_test(
    search: Search, member: np.ndarray, weights: np.ndarray, plus: float, minus: float, tie: float
) -> tuple[float, int, int, int]:
    """The greatest gain among the `member` rows, whose classes weigh `plus` and `minus`, with its test."""
    ceilings = _ceilings(search, member, weights, plus, minus)
    likeliest = 0
    for k in range(len(ceilings)):
        likeliest = k if ceilings[k] > ceilings[likeliest] else likeliest
    floor = _best_cut(search, search.factors[likeliest], member, weights, tie)[0] - tie
    best = (-np.inf, 0, 0, 0)
    for k, factor in enumerate(search.factors):
        if k == likeliest or ceilings[k] >= max(floor, best[0]):
            gain, below, above = _best_cut(search, factor, member, weights, tie)
            if gain > best[0] + tie:
                best = (gain, factor, below, above)
    return best


@compiled
def perfect_gain(plus: float, minus: float, smoothing: float) -> float:
    """The gain of a test that parts the classes without fault, which no real test exceeds."""
    return plus + minus - 2 * np.sqrt(smoothing) * (np.sqrt(plus + smoothing) + np.sqrt(minus + smoothing))


@partial(compiled, fastmath={"nnan", "nsz"})
def _ceilings(
    search: Search, member: np.ndarray, weights: np.ndarray, plus: float, minus: float
) -> np.ndarray:
    """Each factor's greatest gain, if a cut were allowed to leave one side empty.

    The inner loops run along the factors and touch few arrays each, which lets LLVM vectorise them.
    """
    histogram, cells, smoothing, width = search.histogram, search.cells, search.smoothing, len(search.factors)
    for cell in range(len(histogram)):
        histogram[cell] = 0.0
    for row in range(len(member)):
        if member[row]:
            weight = weights[row]
            for k in range(width):
                histogram[cells[row, k]] += weight

    known_minus, known_plus, least = np.empty(width), np.empty(width), np.empty(width)
    yes, carried = np.zeros(2 * width), np.empty(2 * width)
    yes_minus, yes_plus = yes[:width], yes[width:]
    for k, factor in enumerate(search.factors):
        known_minus[k], known_plus[k], least[k] = minus - histogram[k], plus - histogram[width + k], np.inf
        carried[k] = carried[width + k] = not search.data.is_category[factor]
    for start in range(2 * width, len(histogram), 2 * width):
        run = histogram[start : start + 2 * width]
        for k in range(2 * width):
            yes[k] = carried[k] * yes[k] + run[k]
        for k in range(width):
            a = (yes_plus[k] + smoothing) * (yes_minus[k] + smoothing)
            b = (known_plus[k] - yes_plus[k] + smoothing) * (known_minus[k] - yes_minus[k] + smoothing)
            least[k] = min(least[k], a + b + 2 * np.sqrt(abs(a * b)))  # (sqrt(a) + sqrt(b))², with one root
    for k in range(width):
        least[k] = known_plus[k] + known_minus[k] - 2 * np.sqrt(abs(least[k]))
    return least


@compiled
def _best_cut(
    search: Search, factor: int, member: np.ndarray, weights: np.ndarray, tie: float
) -> tuple[float, int, int]:
    """One factor's greatest gain, with the codes below and above its cut."""
    data, smoothing = search.data, search.smoothing
    histogram, minus, plus = np.zeros((data.bins[factor], 2)), 0.0, 0.0
    for row in range(len(member)):
        if member[row] and data.codes[factor, row] != MISSING:
            histogram[data.codes[factor, row], np.int64(search.positive[row])] += weights[row]
    for code in range(len(histogram)):
        minus, plus = minus + histogram[code, 0], plus + histogram[code, 1]
    best = (-np.inf, 0, 0)
    yes_minus, yes_plus, below = 0.0, 0.0, MISSING
    for code in range(len(histogram)):
        bin_minus, bin_plus = histogram[code, 0], histogram[code, 1]
        if data.is_category[factor]:
            yes_minus, yes_plus, below = bin_minus, bin_plus, code
        elif bin_minus + bin_plus == 0:
            continue
        if below != MISSING:
            yes = (yes_plus + smoothing) * (yes_minus + smoothing)
            no = (plus - yes_plus + smoothing) * (minus - yes_minus + smoothing)
            gain = plus + minus - 2 * (np.sqrt(yes) + np.sqrt(no))
            if gain > best[0] + tie:
                best = (gain, below, code)
        yes_minus, yes_plus, below = yes_minus + bin_minus, yes_plus + bin_plus, code
    return best
