"""Training rows as small integers, the one form that every tree is grown from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.learners.shared.columns import Column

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
    for factor in np.flatnonzero(is_category).tolist():
        bins[factor] = max(columns[factor].levels, 1)
        values[factor] = np.arange(values.shape[1])
    check_levels(X, is_category, bins)
    codes[is_category] = np.nan_to_num(by_factor[is_category])
    codes[missing] = MISSING
    return Codes(codes, bins, is_category, values)


def check_levels(X: np.ndarray, has_levels: np.ndarray, levels: np.ndarray) -> None:
    """Refuse codes that are not levels, which compiled code would use as indices unchecked."""
    codes = X[:, has_levels]
    wrong = (codes < 0) | (codes >= levels[has_levels]) | (codes > np.floor(codes))
    if wrong.any():
        row, place = np.argwhere(wrong)[0]
        column = np.flatnonzero(has_levels)[place]
        raise InputError(
            "unknown_level",
            "Row {row} of column {column} holds {value:g}, which is not one of its levels. Give a whole "
            "number from 0 to {highest}, or NaN if it is missing.",
            row=row + 1,
            column=column + 1,
            value=X[row, column],
            highest=levels[column] - 1,
        )


def bin_shares(binned: np.ndarray, bins: int) -> np.ndarray:
    """How often each factor falls in each bin, as (factors, bins). Missing values, -1, are the rest."""
    rows, factors = binned.shape
    slots = binned + 1 + (bins + 1) * np.arange(factors)
    return np.bincount(slots.ravel(), minlength=factors * (bins + 1)).reshape(factors, bins + 1)[:, 1:] / rows


def split_sets(X: np.ndarray, columns: Sequence[Column]) -> np.ndarray:
    """Replace each `multi` column, where it stands, by a 0 or 1 for each of its levels."""
    if all(column.kind != "multi" for column in columns):
        return X
    return pick_bits(X, split_columns(columns)[1], set_bits(columns))


def split_columns(columns: Sequence[Column]) -> tuple[tuple[Column, ...], np.ndarray]:
    """The columns of `split_sets`, and the position in `columns` of the one that each came from."""
    widths = [column.levels if column.kind == "multi" else 1 for column in columns]
    source = np.repeat(np.arange(len(columns)), widths)
    split = [Column(column.name, "category", 2) if column.kind == "multi" else column for column in columns]
    return tuple(split[j] for j in source), source


def set_bits(columns: Sequence[Column]) -> np.ndarray:
    """The level that each column of `split_sets` stands for, or -1 if it is not from a `multi` column."""
    return np.array(
        [bit for column in columns for bit in (range(column.levels) if column.kind == "multi" else [-1])]
    )


def pick_bits(X: np.ndarray, source: np.ndarray, bits: np.ndarray) -> np.ndarray:
    """`split_sets`, for columns whose sources and bits are already known."""
    split, is_set = X.take(source, axis=1).astype(float, copy=False), bits >= 0
    split[:, is_set] = split[:, is_set] // 2.0 ** bits[is_set] % 2
    return split
