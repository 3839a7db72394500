"""The injury paper's preparation: fill in missing values, then turn every factor into a few categories."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Self

import numpy as np

from sportsrisk.learners.shared.binning import equal_frequency_edges
from sportsrisk.learners.shared.columns import Column
from sportsrisk.learners.trees.codes import (
    MISSING,
    bin_shares,
    check_levels,
    pick_bits,
    set_bits,
    split_columns,
)

EQUAL_BINS = 4
# A mean of fewer values would give away a person's own, and a model file holds nobody's.
FEWEST_FOR_MEAN = 3
_MOST_REMEMBERED = 64


@dataclass(frozen=True, eq=False)
class Preparation:
    """What was learned from the training rows. Each array has one entry for each prepared column.

    Attributes
    ----------
    source : the factor that it comes from. A `multi` factor gives one column for each of its levels.
    bit : that level, or -1 for the other kinds.
    is_number : its bins lie between `edges`. The bin of any other column is its level.
    is_ordered : it is a number or an ordinal.
    edges : (columns, most edges), padded with infinity. A value equal to an edge is in the bin above.
    bins : how many bins it has.
    shares : (columns, most bins). The share of the training rows in each bin.
    fills : (strata + 1, columns). What a missing value becomes; the last row serves an unknown stratum.
    stratum : the one column that gives a row's stratum, or none.
    """

    source: np.ndarray
    bit: np.ndarray
    is_number: np.ndarray
    is_ordered: np.ndarray
    edges: np.ndarray
    bins: np.ndarray
    shares: np.ndarray
    fills: np.ndarray
    stratum: np.ndarray

    @classmethod
    def learn(cls, X: np.ndarray, columns: Sequence[Column]) -> Self:
        """Find the bin edges and the values to impute."""
        split, source = split_columns(columns)
        bit = set_bits(columns)
        values = pick_bits(X, source, bit)
        is_number = np.array([column.kind == "number" for column in split])
        is_ordered = np.array([column.kind != "category" for column in split])
        edges = _find_edges(values, split)
        edges[~is_number | (np.isfinite(values).sum(axis=0) < FEWEST_FOR_MEAN)] = np.inf
        levels = [max(column.levels, 1) for column in split]
        bins = np.where(is_number, np.isfinite(edges).sum(axis=1) + 1, levels)
        check_levels(values, ~is_number, bins)

        stratum = np.flatnonzero([column.stratum and column.kind != "number" for column in split])[:1]
        overall = _typical(values, is_number, np.zeros(len(split)))
        strata = [values[values[:, j] == level] for j in stratum for level in range(bins[j])]
        fills = np.array([*(_typical(rows, is_number, overall) for rows in strata), overall])
        learned = cls(source, bit, is_number, is_ordered, edges, bins, np.empty(0), fills, stratum)
        return replace(learned, shares=bin_shares(learned.transform(X), bins.max()))

    def impute(self, X: np.ndarray) -> np.ndarray:
        """The prepared columns before binning, with each missing value filled from its row's stratum."""
        values = pick_bits(X, self.source, self.bit)
        check_levels(values, ~self.is_number, self.bins)
        strata = np.nan_to_num(values[:, self.stratum[0]], nan=-1).astype(int) if len(self.stratum) else -1
        return np.where(np.isnan(values), self.fills[strata], values)

    def transform(self, X: np.ndarray) -> np.ndarray:
        """Each row's bin in each prepared column."""
        values = self.impute(X)
        binned = np.where(self.is_number, 0, values).astype(np.int32)
        for edge in self.edges.T:
            binned += values >= edge
        return binned

    def edges_of(self, column: int) -> np.ndarray:
        """One prepared column's edges: bin `k` holds `edges[k - 1] <= x < edges[k]`."""
        return self.edges[column, np.isfinite(self.edges[column])]


_remembered: dict[tuple, Preparation] = {}


def prepare(X: np.ndarray, columns: Sequence[Column]) -> Preparation:
    """Return `Preparation.learn`, cached by the rows' digest. That saves a squad's comparison over a second."""
    key = sha256(np.ascontiguousarray(X, dtype=float).data).digest(), tuple(columns)
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    return _remembered.get(key) or _remembered.setdefault(key, Preparation.learn(X, columns))


def _find_edges(values: np.ndarray, columns: Sequence[Column]) -> np.ndarray:
    """Each column's fixed cut-offs, or else its edges of equal frequency."""
    edges = np.full((len(columns), max(EQUAL_BINS - 1, *(len(column.cutoffs) for column in columns))), np.inf)
    edges[:, : EQUAL_BINS - 1] = equal_frequency_edges(values, EQUAL_BINS)
    for j, column in enumerate(columns):
        if column.cutoffs:
            edges[j] = sorted(column.cutoffs) + [np.inf] * (edges.shape[1] - len(column.cutoffs))
    return edges


def _typical(values: np.ndarray, is_number: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
    """Each column's mean, or its commonest level; `otherwise` where it has too few values."""
    known = ~np.isnan(values)
    counts = known.sum(axis=0)
    typical = np.where(known, values, 0).sum(axis=0) / np.maximum(counts, 1)
    if len(values) and not is_number.all():
        levels = np.where(known, values, MISSING)[:, ~is_number].astype(int)
        typical[~is_number] = bin_shares(levels, max(levels.max(), 0) + 1).argmax(axis=1)
    return np.where(counts >= FEWEST_FOR_MEAN, typical, otherwise)
