"""What a user should look over before training."""

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.dataset import Dataset
from sportsrisk.modelling.spec import Spec
from sportsrisk.tables import Sheet, Variable, match_columns
from sportsrisk.tables.parse.words import header_key

USUAL_LABELS = ("outcome", "class", "label", "target")
# Tukey's "far out": this many interquartile ranges beyond a quartile.
FAR_OUT = 3
UNUSUAL_SHOWN = 3


def guess_label(task: Spec, sheet: Sheet) -> str | None:
    """The outcome's column, only where its header says so."""
    declared = match_columns(sheet, [task.outcome]).get(task.outcome.name)
    return declared or next((header for header in sheet.headers if header_key(header) in USUAL_LABELS), None)


def column_review(dataset: Dataset, sheet: Sheet) -> pd.DataFrame:
    """A row for each column of the sheet: what it was taken for, and what looks wrong in it."""
    readings, used = dataset.readings, {variable.name for variable in dataset.schema.inputs}
    refused = readings.problems["header"].value_counts()
    rows = []
    for header, variable in dataset.described.items():
        row: dict[str, object] = {"Column": header, "Type": variable.kind}
        if header in dataset.left_out or variable.name not in used:
            row["Used as"] = f"Not a factor: {dataset.left_out.get(header, 'it does not vary')}"
        else:
            values, impossible = readings.values[variable.name], int(refused.get(header, 0))
            row["Used as"] = "Factor" if variable.name == header == variable.title else variable.title
            row |= {"Missing": max(int(values.isna().sum()) - impossible, 0), "Impossible": impossible}
            row["Unusual"] = _unusual(variable, values, sheet)
        rows.append(row)
    review = pd.DataFrame(rows, columns=["Column", "Used as", "Type", "Missing", "Impossible", "Unusual"])
    return review.fillna({"Missing": 0, "Impossible": 0, "Unusual": ""}).astype(
        {"Missing": int, "Impossible": int}
    )


def _unusual(variable: Variable, column: pd.Series, sheet: Sheet) -> str:
    if variable.kind != "number":
        return ""
    values = column.to_numpy()
    low, high = np.quantile(values[~np.isnan(values)], [0.25, 0.75])
    reach = FAR_OUT * (high - low) or np.inf
    rows = np.flatnonzero((values < low - reach) | (values > high + reach))
    shown = ", ".join(f"{values[row]:.4g} (row {sheet.lines[row]})" for row in rows[:UNUSUAL_SHOWN])
    return f"{shown} and {len(rows) - UNUSUAL_SHOWN} more" if len(rows) > UNUSUAL_SHOWN else shown
