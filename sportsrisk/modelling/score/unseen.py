"""Cells whose like a model never saw in training: each is named in its row's note."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sportsrisk.modelling.prepare.factors import to_matrix, value_in_words
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Readings, Sheet
from sportsrisk.tables.match.columns import chosen_codes
from sportsrisk.tables.parse.missing_codes import LONG_CODES, stands_apart

RowNotes = dict[int, list[str]]


def without_new_codes(
    model: TrainedModel, sheet: Sheet, readings: Readings, choices: Choices, row_notes: RowNotes
) -> Readings:
    """The readings without any -99 or 999 that is far from all that training saw."""
    task, said, blanked = model.spec, chosen_codes(sheet, choices), {}
    for name, (low, _, high) in model.profile.ranges.items():
        header = readings.headers.get(name)
        if header is None or header in said or choices.as_declared or task.is_read_by_rules(name):
            continue
        values = readings.values[name].to_numpy()
        least, _, greatest = model.profile.extremes.get(name, (low, low, high))
        rows = np.flatnonzero((values < least) | (values > greatest))
        typed = sheet.columns[header].numbers.values
        rows = rows[np.isin(typed[rows], LONG_CODES)]
        if len(rows) and len(others := values[~np.isnan(values) & ~np.isin(typed, LONG_CODES)]):
            # In a column that is on another scale as a whole, 99 is a value like its neighbours.
            low, high = min(low, np.median(others)), max(high, np.median(others))
        if len(rows := rows[stands_apart(values[rows], low, high)]):
            blanked[name] = values.copy()
            blanked[name][rows] = np.nan
        _remark_on_codes(header, typed, rows, row_notes)
    for variable in model.schema.inputs:
        header = readings.headers.get(variable.name)
        if header and variable.missing_codes and header not in said and not choices.as_declared:
            typed = sheet.columns[header].numbers.values
            _remark_on_codes(header, typed, np.flatnonzero(np.isin(typed, variable.missing_codes)), row_notes)
    return replace(readings, values=readings.values.assign(**blanked)) if blanked else readings


def set_aside_unseen(
    model: TrainedModel, readings: Readings, X: np.ndarray, row_notes: RowNotes
) -> np.ndarray:
    """Take out of `X` the answers that no training row gave, and mark their cells. A scale's point keeps its place."""
    unseen, columns = np.zeros(X.shape, bool), {factor.name: at for at, factor in enumerate(model.factors)}
    for variable in model.schema.inputs:
        for level in model.profile.unseen.get(variable.name, ()):
            cells, code = to_matrix(readings.values, (variable,))[:, 0], variable.levels.index(level)
            is_list = variable.kind == "multi"
            rows = np.flatnonzero(
                np.nan_to_num(cells).astype(np.int64) >> code & 1 if is_list else cells == code
            )
            for row in rows.tolist():
                row_notes[row].append(
                    _never_seen(readings.headers[variable.name], level, variable.kind != "ordinal")
                )
            if (column := columns.get(variable.name)) is None:
                continue
            if is_list:
                X[rows, column] -= 1 << code
            else:
                unseen[rows, column] = True
                X[rows, column] = code if variable.kind == "ordinal" else np.nan
    for name, rows in readings.problems.groupby("variable")["row"]:
        if name in columns:
            unseen[rows, columns[name]] |= np.isnan(X[rows, columns[name]])
    return unseen


def remark_on_cells(model: TrainedModel, readings: Readings, row_notes: RowNotes) -> None:
    """Note each cell that was left out, and each number that is far from the usual ones."""
    used = {variable.name: variable for variable in model.schema.inputs}
    for cell in readings.problems.itertuples():
        if cell.variable in used:
            is_new = cell.kind == "unknown_level" and used[cell.variable].kind != "multi"
            row_notes[cell.row].append(_never_seen(cell.header, cell.text) if is_new else cell.message)
    for name, (low, _, high) in model.profile.ranges.items():
        values, margin = readings.values[name].to_numpy(), (high - low) / 2
        if not margin:
            continue
        usual = f"{value_in_words(used[name], low)} to {value_in_words(used[name], high)}"
        for row in np.flatnonzero((values < low - margin) | (values > high + margin)).tolist():
            value = value_in_words(used[name], values[row])
            row_notes[row].append(
                f"{readings.headers[name]} is {value}, far outside the usual in training ({usual})."
            )


def _remark_on_codes(header: str, typed: np.ndarray, rows: np.ndarray, row_notes: RowNotes) -> None:
    for row in rows.tolist():
        row_notes[row].append(f"{header} is {typed[row]:g}, which was taken for a code for missing.")


def _never_seen(header: str, answer: str, is_left_out: bool = True) -> str:
    fate = ", so it was left out" if is_left_out else ""
    return f"{header} is '{answer}', which training never saw{fate}."
