"""Units that a workbook shows beside its numbers, through their number format."""

import html
import io
import re
import zipfile
from functools import lru_cache
from typing import Any

from sportsrisk.tables.cells import cell_text
from sportsrisk.tables.units import known_unit

_STYLES = "xl/styles.xml"
_FORMAT_CODE = re.compile(r'formatCode="([^"]*)"')
# What follows the digits in a format's first section, which is the one for positive numbers.
_AFTER_DIGITS = re.compile(r'(?:\[[^\]]*\])*(?:General|[#0?][#0?,.]*)((?:"[^"]*"|\\.|[^;"\\%])+)(?:;.*)?')


def with_shown_units(data: bytes, title: str, rows: list[list[Any]]) -> list[list[Any]]:
    """The rows of an xlsx sheet, with text such as `95 µkat/L` in place of each number that is shown so."""
    if not rows or not _shows_units(data):
        return rows
    from openpyxl import load_workbook  # many times slower than calamine, which reads no formats

    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for row, cells in zip(rows, workbook[title].iter_rows(1, len(rows), 1, len(rows[0])), strict=False):
        for column, cell in enumerate(cells):
            if type(row[column]) in (int, float) and (unit := _unit_in(cell.number_format or "")):
                row[column] = f"{cell_text(row[column])} {unit}"
    return rows


def _shows_units(data: bytes) -> bool:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        styles = archive.read(_STYLES).decode(errors="replace") if _STYLES in archive.namelist() else ""
    return any(_unit_in(html.unescape(code)) for code in _FORMAT_CODE.findall(styles))


@lru_cache(maxsize=1024)
def _unit_in(code: str) -> str | None:
    found = _AFTER_DIGITS.fullmatch(code)
    return known_unit(re.sub(r'_.|["\\]', "", found[1])) if found else None
