"""How large a table may be. Each check runs before the memory is spent."""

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
        if part.startswith("xl/worksheets/") and part.endswith(".xml"):
            with archive.open(part) as sheet:
                _check_extent(name, sheet)


def _check_extent(name: str, sheet: IO[bytes]) -> None:
    """Formatted empty cells count in the extent, so it is held only to what it could cost."""
    rows = columns = 0
    for letters, row in _far_cells(sheet):
        rows = max(rows, int(row))
        columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
        _check(name, "cells", rows * columns, MOST_WORKBOOK_CELLS, _STRAYS)


def _far_cells(sheet: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """The far corner that a sheet declares, or failing that, the last cell of each row."""
    chunk = sheet.read(_CHUNK)
    if corner := _DIMENSION.search(chunk, 0, 4096):
        yield corner[1], corner[2]
        return
    while chunk:
        ends = (_ADDRESS.match(row, row.rfind(b'<c r="')) for row in chunk.split(b"</row>"))
        yield from {end[1]: end[2] for end in ends if end}.items()
        chunk = sheet.read(_CHUNK)
