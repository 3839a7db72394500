"""ADTrees rewritten as a sum of products, which gives exact SHAP values in one pass over the rows.

A test adds `h_1(x_1) ... h_d(x_d)` to the score: an indicator for each factor on the way down, and its two
values for the factor that it asks about. With the factors independent, and `m_j` the training mean of
`h_j`, the Shapley value of factor `i` in that product is

    (h_i - m_i) * integral over t from 0 to 1 of the product over j != i of (t h_j + (1 - t) m_j).

The integrand is a polynomial, so Gauss-Legendre quadrature is exact.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.progress import parallel_map

# Rows are worked through in blocks that fit the processor's cache, and shared among threads in batches.
_BLOCK = 256
_BATCH = 16_384


class Terms(NamedTuple):
    """A score as `constant` plus a sum of terms. Term `t` multiplies parts `start[t]` to `start[t + 1] - 1`.

    Part `k` has the value `table[k, bin]` for the bin of `factor[k]`, and `mean[k]` on average. The last column
    of `table` is for a missing value, whose bin is -1. No term has two parts on one factor.
    """

    constant: float
    start: np.ndarray
    factor: np.ndarray
    table: np.ndarray
    mean: np.ndarray

    @property
    def base(self) -> float:
        """The mean score when each factor varies on its own, as often as it did in training."""
        return float(self.constant + np.multiply.reduceat(self.mean, self.start[:-1]).sum())

    def score(self, binned: np.ndarray) -> np.ndarray:
        """The score of each row of a (rows, factors) matrix of bins."""
        scores = np.full(len(binned), self.constant)
        self._run(_add_scores, binned, scores)
        return scores

    def shapley(self, binned: np.ndarray) -> tuple[float, np.ndarray]:
        """`base`, and the (rows, factors) SHAP values that take it to each row's score."""
        points, weights = np.polynomial.legendre.leggauss((np.diff(self.start).max(initial=1) + 1) // 2)
        values = np.zeros(binned.shape)
        self._run(_add_shapley, binned, values, self.mean, (points + 1) / 2, weights / 2)
        return self.base, values

    def _run(self, kernel: Callable, binned: np.ndarray, out: np.ndarray, *more: np.ndarray) -> None:
        bins = self.table.shape[1] - 1
        if binned.shape[1] <= self.factor.max(initial=-1) or binned.max(initial=-1) >= bins:
            raise ValueError("The rows have fewer factors or more bins than the terms were made for.")

        def batch(rows: slice) -> None:
            slots = np.where(binned[rows] < 0, bins, binned[rows]).T.astype(np.uint32, order="C")
            kernel(self.start, self.factor, self.table, slots, out[rows], *more)

        batches = [slice(first, first + _BATCH) for first in range(0, len(binned), _BATCH)]
        parallel_map(batch, batches)


def merge_trees(
    trees: Sequence[ADTree],
    tree_weights: Sequence[float],
    shares: np.ndarray,
    values: np.ndarray | None = None,
    tables: np.ndarray | None = None,
) -> Terms:
    """The weighted sum of the trees' scores. Tests on the same factor under the same conditions are merged.

    `shares[factor, bin]` is the training frequency of a bin; what is left of 1 was missing. The trees
    test `values[factor, bin]`, which by default is the bin's own number. `tables[factor, bin]`, with a last
    column for missing values, is added to the sum.
    """
    factors, bins = shares.shape
    values = np.broadcast_to(np.arange(bins), shares.shape) if values is None else values
    values = np.column_stack([values, np.full(factors, np.nan)])
    merged: dict[tuple, dict[int, np.ndarray]] = {
        (j,): {j: table.copy()} for j, table in enumerate(() if tables is None else tables)
    }
    for tree, weight in zip(trees, tree_weights, strict=True):
        for conditions, asked, by_bin in _tests(tree, values):
            key = (asked, *((factor, conditions[factor].tobytes()) for factor in sorted(conditions)))
            parts = merged.setdefault(key, {**conditions, asked: np.zeros(bins + 1)})
            parts[asked] += weight * by_bin

    factor = np.array([factor for parts in merged.values() for factor in parts], dtype=np.int64)
    table = np.array([part for parts in merged.values() for part in parts.values()], dtype=float)
    table = table.reshape(len(factor), bins + 1)
    frequencies = np.column_stack([shares, 1 - shares.sum(axis=1)])
    return Terms(
        constant=float(np.dot(tree_weights, [tree.value[0] for tree in trees])),
        start=np.cumsum([0, *map(len, merged.values())], dtype=np.int64),
        factor=factor,
        table=table,
        mean=(table * frequencies[factor]).sum(axis=1),
    )


def _tests(tree: ADTree, values: np.ndarray) -> Iterator[tuple[dict[int, np.ndarray], int, np.ndarray]]:
    """For each test: the bins of other factors that lead to it, its factor, and what each bin adds."""
    tested, threshold = values[tree.factor], tree.threshold[:, None]
    yes = np.where(tree.is_category[:, None], tested == threshold, tested < threshold)
    no = ~yes & ~np.isnan(tested)
    paths: list[dict[int, np.ndarray]] = [{}]
    for test, (parent, asked) in enumerate(zip(tree.parent.tolist(), tree.factor.tolist(), strict=True)):
        conditions = dict(paths[parent])
        allowed = conditions.pop(asked, True)
        left, right = yes[test] & allowed, no[test] & allowed
        paths += [{**conditions, asked: left}, {**conditions, asked: right}]
        yield conditions, asked, left * tree.value[2 * test + 1] + right * tree.value[2 * test + 2]


@compiled
def _add_scores(
    start: np.ndarray, factor: np.ndarray, table: np.ndarray, slots: np.ndarray, scores: np.ndarray
) -> None:
    product = np.empty(_BLOCK)
    for first in range(0, len(scores), _BLOCK):
        block = scores[first : first + _BLOCK]
        for term in range(len(start) - 1):
            product[:] = 1.0
            for part in range(start[term], start[term + 1]):
                by_bin, slot = table[part], slots[factor[part], first:]
                for row in range(len(block)):
                    product[row] *= by_bin[slot[row]]
            for row in range(len(block)):
                block[row] += product[row]


@compiled
def _add_shapley(
    start: np.ndarray,
    factor: np.ndarray,
    table: np.ndarray,
    slots: np.ndarray,
    values: np.ndarray,
    mean: np.ndarray,
    points: np.ndarray,
    weights: np.ndarray,
) -> None:
    excess, product = np.empty((2 * len(points), _BLOCK)), np.empty(_BLOCK)
    for first in range(0, len(values), _BLOCK):
        rows = min(_BLOCK, len(values) - first)
        block = np.zeros((len(slots), rows))
        for term in range(len(start) - 1):
            offset, size = start[term], start[term + 1] - start[term]
            for i in range(size):
                by_bin, slot, centre = (
                    table[offset + i],
                    slots[factor[offset + i], first:],
                    mean[offset + i],
                )
                for row in range(rows):
                    excess[i, row] = by_bin[slot[row]] - centre
            for i in range(size):
                share = block[factor[offset + i]]
                for point in range(len(points)):
                    t, weight = points[point], weights[point]
                    for row in range(rows):
                        product[row] = weight * excess[i, row]
                    for j in range(size):
                        if j != i:
                            centre = mean[offset + j]
                            for row in range(rows):
                                product[row] *= centre + t * excess[j, row]
                    for row in range(rows):
                        share[row] += product[row]
        for row in range(rows):
            for column in range(len(slots)):
                values[first + row, column] = block[column, row]
