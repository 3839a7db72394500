"""What a learner is told about each column of its matrix."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from sportsrisk.errors import InputError

# Options for scikit-learn's validation of such a matrix.
FLOATS_OR_NAN = {"dtype": float, "ensure_all_finite": "allow-nan"}


class Column(NamedTuple):
    """One factor in a float matrix, where NaN is missing.

    `ordinal` and `category` columns hold codes from 0 to `levels - 1`. A `multi` column holds a set of
    levels as a bit mask. `cutoffs` are fixed bin edges, if any. `stratum` marks the category within
    which missing numbers are imputed.
    """

    name: str
    kind: Literal["number", "ordinal", "category", "multi"] = "number"
    levels: int = 0
    cutoffs: tuple[float, ...] = ()
    stratum: bool = False


def checked_columns(columns: Sequence[Column] | None, width: int) -> tuple[Column, ...]:
    """A `Column` for each of a matrix's `width` columns. Where none are given, all are numbers."""
    described = tuple(columns or (Column(f"x{j}") for j in range(width)))
    if len(described) != width:
        raise InputError(
            "wrong_width",
            "X has {width} columns but `columns` describes {described}.",
            width=width,
            described=len(described),
        )
    return described


def sum_by_source(values: np.ndarray, source: np.ndarray, factors: int) -> np.ndarray:
    """Add up (rows, split columns) into (rows, factors)."""
    if np.array_equal(source, np.arange(factors)):
        return values
    sums = np.zeros((len(values), factors))
    np.add.at(sums.T, source, values.T)
    return sums
