"""Training rows as small integers, the one form that every tree is grown from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.learners.columns import Column

MISSING = -1


class Codes(NamedTuple):
    """A matrix in which each value is replaced by its bin. Compiled code can take it as it is.

    Attributes
    ----------
    codes : int32, C-ordered, (factors, rows). From 0 to `bins - 1`, or `MISSING`.
    bins : int64, (factors,).
    is_category : bool, (factors,). The other factors' bins are in order.
    values : float64, (factors, most bins). The value that each code stands for.
    """

    codes: np.ndarray
    bins: np.ndarray
    is_category: np.ndarray
    values: np.ndarray


def from_bins(binned: np.ndarray, bins: np.ndarray, is_category: np.ndarray) -> Codes:
    """Wrap a (rows, factors) matrix that already holds bins, each standing for its own number."""
    values = np.tile(np.arange(bins.max(initial=1), dtype=float), (len(bins), 1))
    return Codes(np.ascontiguousarray(binned.T, dtype=np.int32), bins.astype(np.int64), is_category, values)


def from_values(X: np.ndarray, columns: Sequence[Column]) -> Codes:
    """Give every distinct number a bin of its own, so that a search over bins is an exact search."""
    by_factor = np.ascontiguousarray(X.T)
    missing = np.isnan(by_factor)
    # Missing values sort last as infinity, because NumPy's vectorised sort gives way at a NaN.
    order = np.argsort(np.where(missing, np.inf, by_factor), axis=1)
    order += len(X) * np.arange(len(columns))[:, None]
    ascending = by_factor.take(order)
    ranks, codes = np.zeros((2, *by_factor.shape), dtype=np.int32)
    np.cumsum(ascending[:, 1:] > ascending[:, :-1], axis=1, out=ranks[:, 1:])
    codes.ravel()[order] = ranks
    bins = ranks[:, -1].astype(np.int64) + 1

    values = np.zeros((len(columns), max(bins.max(), *(column.levels for column in columns))))
    places = ranks + values.shape[1] * np.arange(len(columns))[:, None]
    values.ravel()[places] = np.fmax.accumulate(ascending, axis=1) if missing.any() else ascending
    is_category = np.array([column.kind == "category" for column in columns])
    for factor in np.flatnonzero(is_category):
        check_levels(by_factor[factor], columns[factor])
        codes[factor] = np.nan_to_num(by_factor[factor])
        bins[factor] = max(columns[factor].levels, 1)
        values[factor] = np.arange(values.shape[1])
    codes[missing] = MISSING
    return Codes(codes, bins, is_category, values)


def check_levels(values: np.ndarray, column: Column) -> None:
    """Refuse codes that are not levels, which compiled code would use as indices unchecked."""
    wrong = np.flatnonzero((values < 0) | (values >= column.levels) | (values % 1 > 0))
    if len(wrong):
        raise InputError(
            f"Row {wrong[0] + 1} of column {column.name!r} holds {values[wrong[0]]:g}. "
            f"Give each of its {column.levels} levels as a whole number from 0, or NaN if it is missing."
        )


def midpoints(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """Thresholds with `below < threshold <= above`, even for neighbouring floats."""
    middle = below / 2 + above / 2
    return np.where(middle > below, middle, above)


def split_sets(X: np.ndarray, columns: Sequence[Column]) -> np.ndarray:
    """Replace each `multi` column, where it stands, by a 0 or 1 for each of its levels."""
    if all(column.kind != "multi" for column in columns):
        return X
    return np.hstack(
        [
            X[:, [j]] // 2.0 ** np.arange(column.levels) % 2 if column.kind == "multi" else X[:, [j]]
            for j, column in enumerate(columns)
        ]
    )


def split_columns(columns: Sequence[Column]) -> tuple[tuple[Column, ...], np.ndarray]:
    """The columns of `split_sets`, and the position in `columns` of the one that each came from."""
    widths = [column.levels if column.kind == "multi" else 1 for column in columns]
    source = np.repeat(np.arange(len(columns)), widths)
    split = [Column(column.name, "category", 2) if column.kind == "multi" else column for column in columns]
    return tuple(split[j] for j in source), source
