"""A result's inputs: plain values by variable name, in the variable's own unit, that read back as a table."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, DATE, mark_simulated
from sportsrisk.tables import Readings
from sportsrisk.tables.variables import FACTOR_KINDS, Variable


def input_records(readings: Readings, variables: Iterable[Variable]) -> list[dict[str, Any]]:
    """Return each row's values of the variables that the table has. None is missing; `>2000` stays text."""
    columns = {
        variable.name: _plain_column(readings, variable)
        for variable in variables
        if variable.name in readings.headers and variable.kind in FACTOR_KINDS
    }
    # A cell that was left out may be the one that matters. It keeps its unit, so it is never read in another.
    for cell in readings.problems.itertuples():
        if cell.variable in columns:
            unit = readings.units.get(cell.variable, "") if cell.text[-1:].isdigit() else ""
            columns[cell.variable][cell.row] = f"{cell.text} {unit}".strip()
    return [{name: column[row] for name, column in columns.items()} for row in range(len(readings.values))]


def inputs_table(history: pd.DataFrame) -> pd.DataFrame:
    """Return athlete, date and a column for each input, for a model to read. Simulated rows keep their mark."""
    inputs = pd.DataFrame(history["inputs"].tolist(), index=history.index)
    table = pd.concat([history[[ATHLETE.name, DATE.name]], inputs], axis="columns")
    return mark_simulated(table) if history["simulated"].any() else table


def _plain_column(readings: Readings, variable: Variable) -> list[Any]:
    values = readings.values[variable.name]
    column = values.astype(object).where(values.notna(), None).tolist()
    if variable.kind == "multi":
        return [None if mask is None else "; ".join(variable.levels_in(mask)) or "None" for mask in column]
    if variable.name in readings.bounds:
        return [
            f"{'<' if side < 0 else '>'}{value:.10g}" if side and value is not None else value
            for value, side in zip(column, readings.bounds[variable.name], strict=True)
        ]
    return column
