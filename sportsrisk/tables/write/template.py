"""An empty workbook to fill in, with units in its headers, drop-down lists and a guide."""

import io
from collections.abc import Iterable
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range_abs

from sportsrisk.tables.parse.units import accepted_units
from sportsrisk.tables.variables import Variable
from sportsrisk.tables.write.excel import (
    ANSWER_HEADER,
    HEADER,
    WRAPPED,
    header_width,
    new_workbook,
    write_header,
    write_wrapped,
)

_ROWS_CHECKED = 5000
_LONGEST_TIP = 240  # Excel allows 255, and counts an emoji twice.
_NUMBER_FORMATS = {"id": "@", "text": "@", "date": "yyyy-mm-dd"}
_GUIDE = {"Column": 44, "Group": 22, "What to enter": 64, "Notes": 70}


def template_bytes(variables: Iterable[Variable]) -> bytes:
    """A workbook with a column for each variable, which `read_sheet` reads back once it is filled in."""
    variables, buffer = list(variables), io.BytesIO()
    with new_workbook(buffer) as workbook:
        _write_data(workbook, variables)
        _write_guide(workbook, variables)
        lists = workbook.add_worksheet("Lists")
        lists.hide()
        for column, variable in enumerate(variables):
            for row, level in enumerate(variable.levels):
                lists.write_string(row, column, level)
    return buffer.getvalue()


def _write_data(workbook: xlsxwriter.Workbook, variables: list[Variable]) -> None:
    worksheet = workbook.add_worksheet("Data")
    widths = [
        max(header_width(v.title), 14, *(min(len(level) + 4, 36) for level in v.levels)) for v in variables
    ]
    shades = [workbook.add_format(HEADER), workbook.add_format(ANSWER_HEADER)]
    groups = list(dict.fromkeys(variable.group for variable in variables))
    styles = [shades[groups.index(variable.group) % 2] for variable in variables]
    write_header(worksheet, [variable.title for variable in variables], widths, styles)
    for column, variable in enumerate(variables):
        # As text, an id keeps its leading zeros, and a level such as 1-2 is not turned into a date.
        number_format = "@" if variable.levels else _NUMBER_FORMATS.get(variable.kind, "General")
        worksheet.set_column(
            column, column, widths[column], workbook.add_format({"num_format": number_format})
        )
        worksheet.data_validation(1, column, _ROWS_CHECKED, column, _validation(variable, column))


def _validation(variable: Variable, column: int) -> dict[str, Any]:
    """Return a column's data validation. It warns and never forbids, since `>2000` and `n/a` are proper entries."""
    entry = _what_to_enter(variable)[:_LONGEST_TIP]
    rule: dict[str, Any] = {
        "validate": "any",
        "input_message": entry,
        "error_message": entry,
        "error_type": "warning",
    }
    if variable.levels:
        source = f"=Lists!{xl_range_abs(0, column, len(variable.levels) - 1, column)}"
        is_closed = variable.kind != "multi" and not variable.open_levels
        return rule | {"validate": "list", "source": source, "show_error": is_closed}
    if variable.possible:
        low, high = variable.possible
        return rule | {"validate": "decimal", "criteria": "between", "minimum": low, "maximum": high}
    return rule


def _what_to_enter(variable: Variable) -> str:
    if variable.kind == "multi":
        return f"None, or any of these with semicolons between them: {'; '.join(variable.levels)}."
    if variable.levels:
        return f"One of: {'; '.join(variable.levels)}{'; or your own' if variable.open_levels else ''}."
    if variable.kind == "number":
        unit = f" in {variable.unit}" if variable.unit else ""
        limits = [f"{limit:,f}".rstrip("0").rstrip(".") for limit in variable.possible or ()]
        span = f" from {' to '.join(limits)}" if limits else ""
        return f"A number{unit}{',' if unit and span else ''}{span}."
    return {"date": "A date, such as 2024-01-31.", "id": "A name or code, the same every time."}.get(
        variable.kind, "Any text."
    )


def _write_guide(workbook: xlsxwriter.Workbook, variables: list[Variable]) -> None:
    worksheet = workbook.add_worksheet("Guide")
    wrapped = workbook.add_format(WRAPPED)
    write_header(worksheet, list(_GUIDE), list(_GUIDE.values()), [workbook.add_format(HEADER)] * len(_GUIDE))
    for column, width in enumerate(_GUIDE.values()):
        worksheet.set_column(column, column, width)
    lines = [("Every column", "", "One row for each record. Leave a cell empty if it was not measured.", "")]
    for variable in variables:
        others = list(accepted_units(variable))[1:] if variable.units else []
        units = f"If yours are in {' or '.join(others)}, change the unit in the header." if others else ""
        lines.append(
            (variable.title, variable.group, _what_to_enter(variable), f"{variable.help} {units}".strip())
        )
    for row, line in enumerate(lines, 1):
        write_wrapped(worksheet, row, line, list(_GUIDE.values()), [wrapped] * len(line))
