"""How large a table may be. Each check runs before the memory is spent.

An xls sheet needs no check: the format ends at 65,536 rows and 256 columns.
"""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, BinaryIO

from sportsrisk.errors import InputError

MOST_BYTES = 500_000_000
MOST_UNPACKED_BYTES = 1_500_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 5_000
MOST_CELLS = 100_000_000
MOST_WORKBOOK_CELLS = 40_000_000

_CHUNK = 1 << 22
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d+)"')
_ADDRESS = re.compile(rb'<c r="([A-Z]{1,3})(\d+)')
_ROWS_REPEATED = re.compile(rb'number-rows-repeated="(\d{1,18})"')
_CELLS_REPEATED = re.compile(rb'number-columns-repeated="(\d{1,18})"')
_SPLIT = "Split it, or remove what is not needed."
_STRAYS = "Delete any stray rows and columns beyond the table, or save the table alone as CSV."


def check_bytes(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{name} is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB. {_SPLIT}"
        )


def check_shape(name: str, rows: int, columns: int, workbook: bool = False) -> None:
    """Refuse a table that has too many rows, columns or cells."""
    remedy = _STRAYS if workbook else _SPLIT
    _check(name, "rows", rows - 1, MOST_ROWS, remedy)
    _check(name, "columns", columns, MOST_COLUMNS, remedy)
    _check(name, "cells", rows * columns, MOST_WORKBOOK_CELLS if workbook else MOST_CELLS, remedy)


def _check(name: str, what: str, count: int, most: int, remedy: str) -> None:
    if count > most:
        raise InputError(f"{name} is over the limit of {most:,} {what}. {remedy}")


def check_text(name: str, file: BinaryIO) -> None:
    """Count a text file's lines, a piece at a time, and the separators in its first ones."""
    chunk = file.read(_CHUNK)
    line_end = b"\n" if b"\n" in chunk else b"\r"
    first_lines = chunk.split(line_end, 20)[:20]
    widths = sorted(max(map(line.count, (b",", b";", b"\t", b"|"))) + 1 for line in first_lines)
    check_shape(name, 1, widths[-1])
    lines = 0
    while chunk:
        lines += chunk.count(line_end)
        check_shape(name, lines, widths[len(widths) // 2])
        chunk = file.read(_CHUNK)


def check_archive(name: str, archive: zipfile.ZipFile) -> None:
    """Check a zipped workbook's unpacked size, and the extent of each of its sheets."""
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > MOST_UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to {unpacked / 1e6:,.0f} MB, and the limit is "
            f"{MOST_UNPACKED_BYTES / 1e6:,.0f} MB. {_STRAYS}"
        )
    for part in archive.namelist():
        if part == "content.xml" or (part.startswith("xl/worksheets/") and part.endswith(".xml")):
            with archive.open(part) as xml:
                for rows, columns in _ods_extents(xml) if part == "content.xml" else _xlsx_extents(xml):
                    # Formatted empty cells may count in an extent, so it is held only to what it could cost.
                    _check(name, "cells", rows * columns, MOST_WORKBOOK_CELLS, _STRAYS)


def _xlsx_extents(sheet: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The rows and columns that a sheet declares, or failing that, how far it reaches after each row."""
    declared = _DIMENSION.search(sheet.read(4096))
    sheet.seek(0)
    last_cells = (_ADDRESS.match(row, row.rfind(b'<c r="')) for row in _pieces(sheet, b"</row>"))
    columns = 0
    for letters, row in (cell.groups() for cell in ([declared] if declared else last_cells) if cell):
        columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
        yield int(row), columns


def _ods_extents(content: IO[bytes]) -> Iterator[tuple[int, int]]:
    """How far each sheet reaches after each filled row. Cells have no address here, only repeats."""
    rows = columns = 0
    for row in _pieces(content, b"</table:table-row>"):
        if b"<table:table " in row:
            rows = columns = 0
        rows += 1 + sum(int(count) - 1 for count in _ROWS_REPEATED.findall(row))
        if (last_value := row.rfind(b"office:value-type")) >= 0:
            cells = row[row.rfind(b"<table:table-row") : row.find(b">", last_value)]
            repeats = sum(int(count) - 1 for count in _CELLS_REPEATED.findall(cells))
            columns = max(columns, cells.count(b"<table:table-cell") + repeats)
            yield rows, columns


def _pieces(file: IO[bytes], end: bytes) -> Iterator[bytes]:
    rest = b""
    while chunk := file.read(_CHUNK):
        *whole, rest = (rest[-_CHUNK:] + chunk).split(end)
        yield from whole
