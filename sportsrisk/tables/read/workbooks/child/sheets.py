"""What the three formats share: how far a sheet may reach, and the form in which its cells are sent."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import nan
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

STRAYS = "Delete any stray rows and columns beyond the table, or save the table alone as CSV."

# Whether each sheet is visible, by title, and a function from a title to the arguments of a `Grid`.
Book = tuple[dict[str, bool], Callable[[str], dict]]
# By format code, the row and the column of each cell that has it, in turn.
no_formats: Callable[[], dict] = partial(defaultdict, partial(array, "q"))


class RefusalError(Exception):
    """Its arguments are a code, and words that follow the file's name."""


def check_reach(title: str, filled: Iterable[tuple[int, int]], most: dict[str, int]) -> tuple[int, int]:
    """The rows and columns up to the farthest cell. A stray is one that triples their area."""
    height, width, stray = 0, 0, None
    for row, column in filled:
        if row >= height or column >= width:
            area = height * width + 1000  # Any table's first cells multiply its area.
            height, width = max(height, row + 1), max(width, column + 1)
            if height * width > 3 * area:
                stray = row, column
            for count, limit, what in (
                (width, most["columns"], "columns"),
                (height, most["rows"], "rows"),
                (height * width if stray else 0, most["with a stray"], "cells for a mostly empty sheet"),
                (height * width, most["cells"], "cells for a file of its size"),
            ):
                if count > limit:
                    from xlsxwriter.utility import xl_rowcol_to_cell

                    place = f', sheet "{title}" reaches cell {xl_rowcol_to_cell(*stray or (row, column))}'
                    raise RefusalError(
                        "sheet_too_large", f"{place}, which is over the limit of {limit:,} {what}. {STRAYS}"
                    )
    return height, width


def tabs_of(book: CalamineWorkbook) -> dict[str, bool]:
    sheets = (sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
    return {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}


def rows_of(book: CalamineWorkbook, title: str) -> Iterator[list]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    if sheet.start:
        yield from ([""] * sheet.start[1] + row for row in sheet.iter_rows(preserve_errors=True))


def packed(rows: Iterable[list]) -> tuple[tuple[int, int], array, array, list[bytes]]:
    """The shape, every cell as a number or NaN, and the places and texts of those that are no numbers."""
    numbers, places, texts, height, width = array("d"), array("q"), [], 0, 0
    for row in rows:
        for column in [column for column, value in enumerate(row) if type(value) is not float]:
            value, row[column] = row[column], nan
            if type(value) is int:
                row[column] = value
            elif value != "":
                places.append(len(numbers) + column)
                # Encoding makes a copy, so a text that many cells share counts in full against the cap.
                texts.append(_text(value)[:32_767].encode(errors="replace"))  # Excel allows no more.
        numbers.fromlist(row)
        height, width = height + 1, len(row)
    return (height, width), numbers, places, texts


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else str(value)
