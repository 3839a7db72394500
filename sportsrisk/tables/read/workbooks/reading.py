"""From a workbook's bytes to its table."""

from dataclasses import replace
from functools import cache

from sportsrisk.messages import Message
from sportsrisk.tables.parse.cells import Conventions
from sportsrisk.tables.read.body import build_sheet
from sportsrisk.tables.read.layout import find_layout
from sportsrisk.tables.read.workbooks.allowance import allowance, opened, too_costly
from sportsrisk.tables.read.workbooks.choice import named_sheet, only_table
from sportsrisk.tables.read.workbooks.grid import Grid
from sportsrisk.tables.sheet import Sheet

ZIP_SIGNATURE, OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_workbook(name: str, data: bytes, wanted: str | None, conventions: Conventions) -> Sheet:
    """Read the table on the sheet that is `wanted`, or on the only one that plausibly holds it."""
    with opened(name, data) as (tabs, load):
        grid_of = cache(lambda title: Grid(**load(title)))
        title = named_sheet(name, tabs, wanted) if wanted else only_table(name, tabs, grid_of)
        place, grid = f'{name}, sheet "{title}"' if len(tabs) > 1 else name, grid_of(title)
    layout = find_layout(place, grid.head())
    merged = grid.fill_merged(layout.first_row)
    if grid.text_length() > allowance(len(data))["memory"]:  # Merges and formats repeat a text for nothing.
        raise too_costly(name)
    sheet = build_sheet(place, layout, grid.columns(layout.first_row), conventions)
    if len(tabs) > 1 and not wanted:
        sheet.notes.insert(
            0, Message("sheet_chosen", 'The table was read from sheet "{sheet}".', sheet=title)
        )
    if merged:
        sheet.notes.append(
            Message(
                "merged_down",
                "A cell that is merged downwards, such as {cell}, counts in each of its rows.",
                cell=merged,
            )
        )
    return replace(sheet, number_formats=grid.number_formats)
