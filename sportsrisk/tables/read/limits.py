"""How large a table may be. Each check runs before the memory is spent.

A workbook's limits also depend on its size: see `workbooks.allowance`.
"""

import re
from typing import BinaryIO

from sportsrisk.errors import InputError

MOST_BYTES = 500_000_000
MOST_UNPACKED_BYTES = 1_500_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 5_000
MOST_CELLS = 100_000_000
MOST_WORKBOOK_CELLS = 40_000_000

_CHUNK = 1 << 22
_QUOTED = re.compile(rb'"[^"]*"')
_SPLIT = "Split it, or remove what is not needed."


def check_bytes(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            "file_too_large",
            "{file} is {megabytes:,.0f} MB, and the limit is {most:,.0f} MB. {advice}",
            file=name,
            megabytes=size / 1e6,
            most=MOST_BYTES / 1e6,
            advice=_SPLIT,
        )


def check_shape(name: str, rows: int, columns: int) -> None:
    """Refuse a table that has too many rows, columns or cells."""
    _check(name, "rows", rows - 1, MOST_ROWS)
    _check(name, "columns", columns, MOST_COLUMNS)
    _check(name, "cells", rows * columns, MOST_CELLS)


def _check(name: str, what: str, count: int, most: int) -> None:
    if count > most:
        raise InputError(
            "table_too_large",
            "{file} is over the limit of {most:,} {what}. {advice}",
            file=name,
            most=most,
            what=what,
            advice=_SPLIT,
        )


def check_text(name: str, file: BinaryIO) -> None:
    """Count a text file's lines, a piece at a time, and the separators in its first ones."""
    chunk = file.read(_CHUNK)
    line_end = b"\n" if b"\n" in chunk else b"\r"
    first_lines = _QUOTED.sub(b"", chunk[: _CHUNK // 4]).split(line_end, 20)[:20]
    widths = sorted(max(map(line.count, (b",", b";", b"\t", b"|"))) + 1 for line in first_lines)
    check_shape(name, 1, widths[-1])
    lines = 0
    while chunk:
        lines += chunk.count(line_end)
        check_shape(name, lines, widths[len(widths) // 2])
        chunk = file.read(_CHUNK)
