"""Workbooks: xlsx, xlsb, xls and ods."""

import io
import re
import zipfile
import zlib
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sportsrisk.errors import InputError
from sportsrisk.tables.body import build_sheet
from sportsrisk.tables.cells import Cells, Conventions, cell_text
from sportsrisk.tables.delimited import not_a_table
from sportsrisk.tables.formats import with_shown_units
from sportsrisk.tables.layout import HEAD_ROWS, find_layout, is_value
from sportsrisk.tables.limits import check_archive, check_shape
from sportsrisk.tables.questions import quoted, which_sheet
from sportsrisk.tables.sheet import Sheet
from sportsrisk.tables.words import answer_key

ZIP_SIGNATURE, OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = frozenset({"xl/workbook.xml", "xl/workbook.bin", "content.xml"})
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_COMMENTARY = re.compile(
    r"about( the model)?|guide|notes?|read ?me|instructions?|info|cover|contents"
    r"|legend|key|lists|codebook|help"
)


def read_workbook(name: str, data: bytes, wanted: str | None, conventions: Conventions) -> Sheet:
    """The table on the sheet that is `wanted`, or on the only one that plausibly holds it."""
    try:
        if data.startswith(ZIP_SIGNATURE):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                    raise not_a_table(name)
                check_archive(name, archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            worksheet = _named(name, workbook, wanted) if wanted else _only_table(name, workbook)
            several = len(workbook.sheet_names) > 1
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError) as error:
        if isinstance(error, PasswordError) or _ENCRYPTED in data:
            raise InputError(f"{name} is protected by a password. Save a copy without one.") from error
        raise InputError(f"{name} is damaged or cut off. Save or download it again.") from error

    place = f'{name}, sheet "{worksheet.name}"' if several else name
    layout = find_layout(place, _head(worksheet))
    rows = with_shown_units(data, worksheet.name, _rows(worksheet))[layout.first_row :]
    columns = [_cells(values) for values in zip(*rows, strict=True)] or [Cells.of([])] * len(layout.headings)
    sheet = build_sheet(place, layout, columns, conventions)
    if several and not wanted:
        sheet.notes.insert(0, f'The table was read from sheet "{worksheet.name}".')
    return sheet


def _load(name: str, workbook: CalamineWorkbook, title: str) -> CalamineSheet:
    worksheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
    last_row, last_column = worksheet.end or (0, 0)
    check_shape(name, last_row + 1, last_column + 1, workbook=True)
    return worksheet


def _named(name: str, workbook: CalamineWorkbook, wanted: str) -> CalamineSheet:
    for title in workbook.sheet_names:
        if answer_key(title) == answer_key(wanted):
            return _load(name, workbook, title)
    raise InputError(f'{name} has no sheet "{wanted}". Choose one of {quoted(workbook.sheet_names)}.')


def _only_table(name: str, workbook: CalamineWorkbook) -> CalamineSheet:
    """Set aside empty sheets, commentary and covers, as long as that leaves a sheet."""
    sheets = [
        _load(name, workbook, sheet.name)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if not sheets:
        raise not_a_table(name)
    for is_plausible in (
        lambda sheet: sheet.height > 0,
        lambda sheet: not _COMMENTARY.fullmatch(answer_key(sheet.name)),
        lambda sheet: sheet.height > 1 and sheet.width > 1,
        lambda sheet: sheet.width > 2 or _lists_values(sheet),
    ):
        sheets = list(filter(is_plausible, sheets)) or sheets
    if len(sheets) > 1 and sheets[0].height:
        raise which_sheet(name, [sheet.name for sheet in sheets])
    return sheets[0]


def _lists_values(worksheet: CalamineSheet) -> bool:
    """Whether a narrow sheet is a list of results, rather than a few details such as club and season."""
    rows = [row for row in _head(worksheet) if any(row)][1:]
    return len(rows) > 1 and sum(any(map(is_value, row)) for row in rows) >= 0.8 * len(rows)


def _rows(worksheet: CalamineSheet, count: int | None = None) -> list[list[Any]]:
    if not worksheet.height:
        return []
    return worksheet.to_python(skip_empty_area=False, nrows=count, preserve_errors=True, empty_as_none=True)


def _head(worksheet: CalamineSheet) -> list[list[str]]:
    top = (worksheet.start or (0, 0))[0]
    return [[cell_text(_plain(value)) for value in row] for row in _rows(worksheet, top + HEAD_ROWS)]


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, CellError) else value


def _cells(values: tuple[Any, ...]) -> Cells:
    return Cells.of([*map(_plain, values)] if CellError in set(map(type, values)) else values)
