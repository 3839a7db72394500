"""Narrow bins for every factor, on which a whole model becomes look-up tables."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sportsrisk.learners.shared.binning import equal_frequency_edges
from sportsrisk.learners.shared.columns import Column
from sportsrisk.learners.shared.compiled import compiled
from sportsrisk.learners.trees.codes import MISSING, pick_bits, set_bits, split_columns

BINS = 32
_ROWS_FOR_EDGES = 4000


class FineBins(NamedTuple):
    """One entry for each binned column. A `multi` factor gives a column for each of its levels.

    Attributes
    ----------
    source, bit : the factor that it comes from, and which level of a `multi` one, or -1.
    is_category : its bin is its level. Other columns get up to `BINS` bins of equal frequency.
    bins : how many bins it has.
    edges : (columns, BINS - 1), padded with infinity. Each lies between two values, so is nobody's own.
    """

    source: np.ndarray
    bit: np.ndarray
    is_category: np.ndarray
    bins: np.ndarray
    edges: np.ndarray

    @classmethod
    def learn(cls, X: np.ndarray, columns: Sequence[Column], rng: np.random.Generator) -> Self:
        """Place the edges, on a sample if there are many rows."""
        split, source = split_columns(columns)
        bit = set_bits(columns)
        sample = X[rng.permutation(len(X))[:_ROWS_FOR_EDGES]]
        edges = equal_frequency_edges(pick_bits(sample, source, bit), BINS)
        is_category = np.array([column.kind == "category" for column in split])
        edges[is_category] = np.inf
        levels = [max(column.levels, 1) for column in split]
        return cls(
            source, bit, is_category, np.where(is_category, levels, np.isfinite(edges).sum(1) + 1), edges
        )

    def split(self, X: np.ndarray) -> np.ndarray:
        """The value in each column, before binning."""
        is_as_given = X.shape[1] == len(self.bit) and (self.bit < 0).all()
        return X if is_as_given else pick_bits(X, self.source, self.bit)

    def transform(self, X: np.ndarray) -> np.ndarray:
        """Each row's bin in each column; `MISSING` for NaN, and for a level that does not exist."""
        return _find_bins(np.ascontiguousarray(self.split(X)), self.is_category, self.bins, self.edges)


@compiled
def _find_bins(
    values: np.ndarray, is_category: np.ndarray, bins: np.ndarray, edges: np.ndarray
) -> np.ndarray:
    binned = np.empty(values.shape, np.int32)
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            value = values[row, column]
            if is_category[column]:
                binned[row, column] = value if 0 <= value < bins[column] else MISSING
                continue
            # Counting every edge is faster than bisecting, whose branches cannot be predicted.
            passed = 0
            for edge in range(edges.shape[1]):
                passed += value >= edges[column, edge]
            binned[row, column] = MISSING if np.isnan(value) else passed
    return binned
