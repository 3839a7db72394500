"""A column's values in the type that an analyst expects of a data frame."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from sportsrisk.tables.parse.cells import Bound, Cells
from sportsrisk.tables.parse.levels import MISSING_CODE, LevelFinder
from sportsrisk.tables.parse.numbers import matching
from sportsrisk.tables.parse.quantities import read_quantities
from sportsrisk.tables.parse.words import BLANK_MARKS, MISSING
from sportsrisk.tables.variables import Variable

Values: TypeAlias = np.ndarray | pd.api.extensions.ExtensionArray


def typed_values(variable: Variable, cells: Cells) -> Values:
    """Numbers, dates or text. A column whose spelling is unsettled stays text."""
    if variable.kind == "number" and not len(cells.numbers.unsettled):
        return _with_bounds(read_quantities(variable, cells, variable.unit).values, cells.numbers.bounds)
    if variable.kind == "date" and not len(cells.dates.unsettled):
        return cells.dates.values
    if variable.kind == "id":
        is_plain = cells.floats is not None and matching(cells.text, r"^(0|[1-9]\d{0,14})$").all()
        return _narrowed(cells.numbers.values) if is_plain else text_values(cells)
    if variable.kind in ("category", "ordinal"):
        codes = np.maximum(cells.map(LevelFinder(variable).code, np.intp), MISSING_CODE)
        if variable.levels == ("0", "1"):
            return _narrowed(np.where(codes == MISSING_CODE, np.nan, codes))
        return pd.array(variable.levels, "str").take(codes, allow_fill=True)
    values = text_values(cells, MISSING)
    return np.full(len(cells), np.nan) if values.isna().all() else values


def text_values(cells: Cells, missing: frozenset[str] = BLANK_MARKS) -> pd.api.extensions.ExtensionArray:
    """Tidied text, missing where a cell says that there is nothing."""
    texts, codes = cells.distinct
    return pd.array([None if text.casefold() in missing else text for text in texts], "str").take(codes)


def _with_bounds(values: np.ndarray, sides: np.ndarray | None) -> np.ndarray:
    """Return the numbers as objects, so that `>2000` keeps its sign. A plain 2000 would hide a red flag."""
    if sides is None or not len(rows := np.flatnonzero((sides != 0) & ~np.isnan(values))):
        return _narrowed(values)
    mixed = values.astype(object)
    mixed[rows] = [Bound.of(values[row], sides[row]) for row in rows]
    return mixed


def _narrowed(values: np.ndarray) -> np.ndarray:
    is_whole = (values == np.floor(values)).all() and (np.abs(values) < 2**53).all()
    return values.astype(np.int64) if is_whole else values
