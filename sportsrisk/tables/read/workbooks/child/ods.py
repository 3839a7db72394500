"""An ods workbook. calamine reads the values. The text that the file keeps of each number gives its format."""

import io
import re
from collections.abc import Iterator
from datetime import time
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError

from .sheets import Book, check_reach, no_formats, packed, rows_of, tabs_of

_OFFICE, _TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table"))
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M(\d+(?:\.\d+)?)S")
_SHOWN = re.compile(r"(\D*)(\d(?:[\d.,'’\s/-]*\d)?(?:E[+-]\d+)?)?(.*)", re.DOTALL)


def open_book(data: bytes, most: dict[str, int]) -> Book:
    archive = ZipFile(io.BytesIO(data))
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise PasswordError
    if b"spreadsheet" not in archive.read("mimetype"):
        return {}, lambda title: {}
    sheets: dict[str, dict] = {}
    events = iterparse(archive.open("content.xml"), ("start", "end"))
    for _, element in events:  # calamine loads every sheet on opening, so all must fit.
        if element.tag == f"{_TABLE}table":
            title = element.get(f"{_TABLE}name", "")
            sheets[title] = {"formats": no_formats(), "merged": []}
            check_reach(title, _filled(events, element, **sheets[title]), most)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def load(title: str) -> dict:
        return {"cells": packed([*map(_in_days, row)] for row in rows_of(book, title)), **sheets[title]}

    return tabs_of(book), load


def _filled(events: Iterator, table: Element, formats: dict, merged: list) -> Iterator[tuple[int, int]]:
    """Where a sheet's filled cells are, noting their formats and merges. Cells have only counts of repeats."""
    row = 0
    for event, element in events:
        if element is table:
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            rows, column, codes = _count(element, "rows-repeated"), 0, dict[int, str | None]()
            for cell in element:
                columns = _count(cell, "columns-repeated")
                if kind := cell.get(f"{_OFFICE}value-type"):
                    codes |= dict.fromkeys(range(column, column + columns), _code(kind, cell))
                    if (height := _count(cell, "rows-spanned")) > 1:
                        right = column + _count(cell, "columns-spanned") - 1
                        merged.append(((row, column), (row + height - 1, right)))
                column += columns
            for place in product(range(row, row + rows), codes) if codes else ():
                yield place
                if code := codes[place[1]]:
                    formats[code].extend(place)
            row += rows
            element.clear()


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _code(kind: str, cell: Element) -> str | None:
    """A format code that would show the cell like this. The text itself is rounded, and in the saver's locale."""
    if kind not in ("float", "percentage", "time"):
        return None
    shown = "".join(text for line in cell.iterfind("{*}p") for text in line.itertext())
    if kind == "time":
        stored, fields = _DURATION.match(cell.get(f"{_OFFICE}time-value", "")), re.findall(r"\d+", shown)
        return "h:mm" if stored and len(fields) == 2 and int(fields[1]) == int(stored[3]) else "h:mm:ss"
    before, number, after = _SHOWN.findall(shown)[0]
    value = abs(float(cell.get(f"{_OFFICE}value", 0)))
    # A conditional format may multiply by 100 in a cell of any kind.
    is_scaled = re.fullmatch(r"\d+([.,]\d+)?", number) and float(number.replace(",", ".")) > 50 * value
    if "%" in shown and (kind == "percentage" or is_scaled):
        return f'"{before.strip("-( ")}"0%'
    if re.fullmatch(r"0\d+|\d+(-\d+)+", number):
        return f'"{before}"{re.sub("[0-9]", "0", number)}"{after}"'
    # Fewer digits than the number has means that it is shown in thousands.
    size = 0 if "E" in number else int(re.sub(r"\D", "", number) or 0)
    thousands = "," * sum(0 < size < value / 2 / 1000**power for power in range(3))
    return f'"{before}"{"0" if number.isdigit() else number and "0.0"}{thousands}"{after}"'


def _in_days(value: Any) -> Any:
    """Return a time as a number of days. calamine gives one beyond a day as text."""
    if isinstance(value, time):
        return (value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6) / 86_400
    if isinstance(value, str) and (found := _DURATION.fullmatch(value)):
        return float(f"{found[1]}1") * (int(found[2]) * 3600 + int(found[3]) * 60 + float(found[4])) / 86_400
    return value
