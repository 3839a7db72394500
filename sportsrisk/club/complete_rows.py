"""Reading a sheet that is stored whole or not at all: the first cell that cannot be used refuses it."""

from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.tables import Choices, Readings, Sheet, Variable, read_variables


def complete_rows(
    sheet: Sheet, variables: tuple[Variable, ...], required: tuple[Variable, ...], choices: Choices
) -> list[Any]:
    """Return the rows as named tuples, with None for an empty cell that is not `required`."""
    readings = read_variables(sheet, variables, choices)
    if count := len(readings.problems):
        raise InputError(
            "unusable_cell",
            "{file}: {problem}{others} Nothing was saved.",
            file=sheet.name,
            problem=readings.problems["message"].iloc[0],
            others=f" {count - 1} more cells need correcting." if count > 1 else "",
        )
    for variable in required:
        require_values(sheet, readings, variable)
    return list(with_none(readings.values).itertuples(index=False))


def require_values(sheet: Sheet, readings: Readings, variable: Variable) -> None:
    """Refuse a sheet unless every row has a value for the variable."""
    if variable.name not in readings.headers:
        raise absent_column(sheet, variable)
    empty = readings.values[variable.name].isna()
    refuse_empty_cells(sheet, readings.headers[variable.name], variable, empty)


def refuse_empty_cells(sheet: Sheet, header: str, variable: Variable, empty: pd.Series) -> None:
    if empty.any():
        raise InputError(
            "empty_cell",
            "{file}, {address}: fill in “{variable}”. Nothing was saved.",
            file=sheet.name,
            address=sheet.address(int(np.argmax(empty)), header),
            variable=variable.label,
        )


def absent_column(sheet: Sheet, variable: Variable) -> InputError:
    return InputError(
        "absent_column",
        "{file} has no column “{variable}”. Add one, or say which it is.",
        file=sheet.name,
        variable=variable.label,
    )


def with_none(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with None for every missing value."""
    return table.astype(object).where(table.notna(), None)
