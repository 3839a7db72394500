"""From a workbook's bytes to its table."""

import io
import zipfile

from sportsrisk.tables.body import build_sheet
from sportsrisk.tables.cells import Conventions
from sportsrisk.tables.delimited import not_a_table
from sportsrisk.tables.layout import find_layout
from sportsrisk.tables.sheet import Sheet
from sportsrisk.tables.workbooks import OLE_SIGNATURE
from sportsrisk.tables.workbooks.allowance import Allowance
from sportsrisk.tables.workbooks.choice import named_sheet, only_table
from sportsrisk.tables.workbooks.markup import Package
from sportsrisk.tables.workbooks.ods import ods_tabs
from sportsrisk.tables.workbooks.refusals import protected, refusing_damage
from sportsrisk.tables.workbooks.stored import Tab
from sportsrisk.tables.workbooks.xls import xls_tabs
from sportsrisk.tables.workbooks.xlsx import xlsx_tabs

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def table_in(name: str, data: bytes, wanted: str | None, conventions: Conventions) -> Sheet:
    allowance = Allowance(name, len(data))
    with refusing_damage(name):
        tabs = _tabs(data, allowance)
    if not tabs:
        raise not_a_table(name)
    chosen = named_sheet(tabs, wanted, allowance) if wanted else only_table(tabs, allowance)
    place, grid = f'{name}, sheet "{chosen.title}"' if len(tabs) > 1 else name, chosen.grid
    layout = find_layout(place, grid.head())
    merged = grid.fill_merged(layout.first_row)
    sheet = build_sheet(place, layout, grid.columns(layout.first_row), conventions)
    if len(tabs) > 1 and not wanted:
        sheet.notes.insert(0, f'The table was read from sheet "{chosen.title}".')
    if merged:
        sheet.notes.append(f"A cell that is merged downwards, such as {merged}, counts in each of its rows.")
    return sheet


def _tabs(data: bytes, allowance: Allowance) -> list[Tab]:
    if data.startswith(OLE_SIGNATURE):
        if _ENCRYPTED in data:
            raise protected(allowance.name)
        return xls_tabs(data, allowance)
    package = Package(zipfile.ZipFile(io.BytesIO(data)), allowance)
    return (
        ods_tabs(package)
        if "content.xml" in package or "encrypted-package" in package
        else xlsx_tabs(package)
    )
