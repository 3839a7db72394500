"""From a workbook's bytes to its table."""

from functools import cache

from sportsrisk.tables.body import build_sheet
from sportsrisk.tables.cells import Conventions
from sportsrisk.tables.layout import find_layout
from sportsrisk.tables.sheet import Sheet
from sportsrisk.tables.workbooks.allowance import allowance, opened, too_costly
from sportsrisk.tables.workbooks.choice import named_sheet, only_table
from sportsrisk.tables.workbooks.grid import Grid


def table_in(name: str, data: bytes, wanted: str | None, conventions: Conventions) -> Sheet:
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
        sheet.notes.insert(0, f'The table was read from sheet "{title}".')
    if merged:
        sheet.notes.append(f"A cell that is merged downwards, such as {merged}, counts in each of its rows.")
    return sheet
