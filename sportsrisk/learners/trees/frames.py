"""DataFrames as they are, with categories, text and missing values, turned into float matrices."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.learners.shared.columns import Column

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


def find_levels(frame: pd.DataFrame) -> dict[int, list]:
    """The levels of each column that does not hold numbers, by position."""
    levels = {}
    for position, dtype in enumerate(frame.dtypes.tolist()):
        if dtype.kind in "mM":
            raise InputError(
                "date_column",
                "Column {column!r} holds dates or times. Give it as a number.",
                column=frame.columns[position],
            )
        if isinstance(dtype, pd.CategoricalDtype):
            levels[position] = dtype.categories.tolist()
        elif dtype.kind not in "biuf" and pd.api.types.infer_dtype(frame.iloc[:, position]) not in _NUMBERS:
            levels[position] = sorted(frame.iloc[:, position].dropna().unique().tolist(), key=str)
    return levels


def frame_columns(frame: pd.DataFrame, levels: Mapping[int, list]) -> tuple[Column, ...]:
    """What each column is. An ordered `Categorical` is ordinal."""
    columns = [Column(str(name)) for name in frame.columns.tolist()]
    for position, known in levels.items():
        is_ordered = getattr(frame.iloc[:, position].dtype, "ordered", False)
        columns[position] = Column(
            columns[position].name, "ordinal" if is_ordered else "category", len(known)
        )
    return tuple(columns)


def frame_matrix(frame: pd.DataFrame, levels: Mapping[int, list], columns: tuple[Column, ...]) -> np.ndarray:
    """Numbers as they are and levels as codes. An unseen category is -1; an unseen ordinal is missing."""
    if not levels:
        return frame.to_numpy(dtype=float, na_value=np.nan)
    X = np.empty(frame.shape)
    numbers = [position for position in range(frame.shape[1]) if position not in levels]
    X[:, numbers] = frame.iloc[:, numbers].to_numpy(dtype=float, na_value=np.nan)
    for position, known in levels.items():
        cells = frame.iloc[:, position].astype(object)
        codes = pd.Index(known, dtype=object).get_indexer(cells)
        missing = codes < 0 if columns[position].kind == "ordinal" else cells.isna()
        X[:, position] = np.where(missing, np.nan, codes)
    return X
