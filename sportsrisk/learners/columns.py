"""What a learner is told about each column of its matrix."""

from typing import Literal, NamedTuple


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
