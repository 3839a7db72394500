"""Workbooks: xlsx, xls and ods, with each cell read as it is shown."""

from sportsrisk.tables.parse.cells import Conventions
from sportsrisk.tables.sheet import Sheet

ZIP_SIGNATURE, OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_workbook(name: str, data: bytes, wanted: str | None, conventions: Conventions) -> Sheet:
    """The table on the sheet that is `wanted`, or on the only one that plausibly holds it."""
    from sportsrisk.tables.read.workbooks.reading import table_in  # openpyxl would slow every start.

    return table_in(name, data, wanted, conventions)
