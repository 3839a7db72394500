"""Workbooks that we write: their common look, and the scored table."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from textwrap import wrap
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from sportsrisk.errors import InputError
from sportsrisk.progress import report
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.dates import ISO_DATE, parse_date
from sportsrisk.tables.parse.numbers import matching
from sportsrisk.tables.sheet import Sheet

MOST_ROWS = 1_048_575
HEADER = {
    "bold": True,
    "font_color": "#FFFFFF",
    "bg_color": "#44546A",
    "text_wrap": True,
    "valign": "vcenter",
}
ANSWER_HEADER = HEADER | {"bg_color": "#1F5FA8"}
WRAPPED = {"text_wrap": True, "valign": "top"}

_COLOURS = {
    "dark red": {"bg_color": "#8A1C12", "font_color": "#FFFFFF", "bold": True},
    "red": {"bg_color": "#F8D0CC", "font_color": "#8A1C12", "bold": True},
    "amber": {"bg_color": "#FDEBC0", "font_color": "#6B4700"},
    "green": {"bg_color": "#D5EEDB", "font_color": "#14532D"},
    "grey": {"bg_color": "#E6E8EB", "font_color": "#3C434A"},
}
# As a number, a cell would lose its leading zeros, a plus sign, or its digits after the fifteenth.
_LOSES_DIGITS = r"^\s*(0\d|\+|-?\d{16,}\s*$|\d+[eE]\d+$)"
_ROWS_MEASURED = 200
_TALLEST_ROW = 409


def new_workbook(buffer: io.BytesIO) -> xlsxwriter.Workbook:
    """A workbook in memory, so that no health data passes through a temporary file."""
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    workbook = xlsxwriter.Workbook(buffer, options)
    workbook.set_properties({"created": datetime(2000, 1, 1)})  # The same table gives the same bytes.
    return workbook


def write_header(worksheet: Worksheet, headers: list[str], widths: list[int], styles: list[Any]) -> None:
    """A frozen header row, tall enough for its longest name."""
    write_wrapped(worksheet, 0, headers, widths, styles)
    worksheet.freeze_panes(1, 1)


def write_wrapped(
    worksheet: Worksheet, row: int, texts: Sequence[str], widths: Sequence[int], styles: Sequence[Any]
) -> None:
    """A row of text, with its height set, since not every program fits it to the text."""
    for column, (text, style) in enumerate(zip(texts, styles, strict=True)):
        worksheet.write_string(row, column, _literal(text), style)
    lines = max(len(wrap(text, width - 3)) for text, width in zip(texts, widths, strict=True))
    worksheet.set_row(row, min(4 + 15 * max(lines, 1), _TALLEST_ROW))


def _literal(text: str) -> str:
    """Keep text between `<r>` tags from being taken for XlsxWriter's own markup."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def header_width(header: str) -> int:
    """Room for a header on about two lines, beside its filter button."""
    return min(max(len(header) // 2, *map(len, header.split()), 6) + 5, 40)


def workbook_bytes(
    sheet: Sheet,
    headers: list[str],
    columns: list[Cells],
    answers: int,
    about: Mapping[str, str],
    colours: Mapping[str, str],
) -> bytes:
    """A table whose last `answers` columns have the `colours` of their words."""
    rows = len(columns[0])
    if rows > MOST_ROWS:
        raise InputError(
            "too_long_for_workbook",
            "A workbook holds {most_rows:,} rows, and this table has {rows:,}. Write it as .csv.",
            most_rows=MOST_ROWS,
            rows=rows,
        )
    buffer, first_answer = io.BytesIO(), len(columns) - answers
    with new_workbook(buffer) as workbook:
        worksheet = workbook.add_worksheet("Results" if answers else "Data")
        widths = [max(header_width(h), _content_width(c)) for h, c in zip(headers, columns, strict=True)]
        styles = [workbook.add_format(HEADER)] * first_answer + [workbook.add_format(ANSWER_HEADER)] * answers
        write_header(worksheet, headers, widths, styles)
        worksheet.autofilter(0, 0, rows, len(columns) - 1)
        writer = _ColumnWriter(workbook, worksheet, colours, sheet.number_formats)
        for position, cells in enumerate(columns):
            report("Writing the workbook", position / len(columns))
            worksheet.set_column(position, position, widths[position])
            writer.write(position, cells, is_answer=position >= first_answer)
        if about:
            _write_about(workbook, about)
    return buffer.getvalue()


class _ColumnWriter:
    """Writes numbers as numbers, dates as dates, and everything else as text, never as a formula."""

    def __init__(
        self,
        workbook: xlsxwriter.Workbook,
        worksheet: Worksheet,
        colours: Mapping[str, str],
        number_formats: Mapping[str, tuple[float, str | int]],
    ) -> None:
        self.worksheet, self.number_formats = worksheet, number_formats
        self.style_of = cache(lambda code: workbook.add_format({"num_format": code}))
        self.day = workbook.add_format({"num_format": "yyyy-mm-dd"})
        self.moment = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self.styles = {word: workbook.add_format(_COLOURS[colour]) for word, colour in colours.items()}

    def write(self, column: int, cells: Cells, is_answer: bool) -> None:
        numbers = _plain_numbers(cells)
        is_number = np.isfinite(numbers)
        for row, number in zip(np.flatnonzero(is_number).tolist(), numbers[is_number].tolist(), strict=True):
            self.worksheet.write_number(row + 1, column, number)
        others = np.flatnonzero(~is_number)
        texts = cells.take(others).text.to_pylist()
        writers = {text: self._writer(text, is_answer) for text in set(texts) if text}
        for row, text in zip(others.tolist(), texts, strict=True):
            if text:
                write, value, style = writers[text]
                write(row + 1, column, value, style)

    def _writer(self, text: str, is_answer: bool) -> tuple[Callable[..., int], Any, Any]:
        if text in ("TRUE", "FALSE"):
            return self.worksheet.write_boolean, text == "TRUE", None
        if re.match(ISO_DATE, text) and (moment := parse_date(text).day_first):
            return self.worksheet.write_datetime, moment, self.moment if " " in text else self.day
        if text in self.number_formats and not is_answer:
            value, code = self.number_formats[text]
            return self.worksheet.write_number, value, self.style_of(code)
        return (
            self.worksheet.write_string,
            _literal(text),
            self.styles.get(text.lower()) if is_answer else None,
        )


def _plain_numbers(cells: Cells) -> np.ndarray:
    """The cells that a number says all of. Bounds, units and a column of ids such as 007 stay text."""
    if cells.stored is not None:
        return cells.stored
    if matching(cells.text, r"^0\d\d+$").any():
        return np.full(len(cells), np.nan)
    numbers = cells.numbers
    values = np.where(matching(cells.text, _LOSES_DIGITS), np.nan, numbers.values)
    for rows in numbers.suffixes.values():
        values[rows] = np.nan
    return values if numbers.bounds is None else np.where(numbers.bounds, np.nan, values)


def _content_width(cells: Cells) -> int:
    texts = cells.take(np.arange(min(len(cells), _ROWS_MEASURED))).text.to_pylist()
    return min(
        max((len(text or "") for text in texts), default=0) + 2, 12 if cells.floats is not None else 60
    )


def _write_about(workbook: xlsxwriter.Workbook, about: Mapping[str, str]) -> None:
    worksheet = workbook.add_worksheet("About")
    worksheet.hide_gridlines(2)
    widths = (28, 100)
    styles = (workbook.add_format(WRAPPED | {"bold": True}), workbook.add_format(WRAPPED))
    for column, width in enumerate(widths):
        worksheet.set_column(column, column, width)
    for row, (topic, text) in enumerate(about.items()):
        write_wrapped(worksheet, row, (topic, str(text)), widths, styles)
