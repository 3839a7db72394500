"""An xls workbook, through xlrd, which trusts what a file says of itself."""

import io
import struct
from dataclasses import replace
from functools import partial
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from xlrd.biffh import XL_EOF, XL_FILEPASS, XL_NAME
from xlrd.compdoc import CompDoc

from sportsrisk.tables.cells import cell_text
from sportsrisk.tables.workbooks.allowance import Allowance
from sportsrisk.tables.workbooks.refusals import protected
from sportsrisk.tables.workbooks.stored import NUMBERED_FORMATS, Block, Collector, Stored, Tab


class _Metered(bytes):
    """Bytes that count each look at them, which ends any loop that a false offset starts."""

    allowance: Allowance

    @classmethod
    def of(cls, data: bytes, allowance: Allowance) -> bytes:
        metered = cls(data)
        metered.allowance = allowance
        return metered

    def __getitem__(self, key: Any) -> Any:
        piece = super().__getitem__(key)
        self.allowance.steps.spend(2 + len(piece) // 2 if isinstance(key, slice) else 1)
        return piece


def xls_tabs(data: bytes, allowance: Allowance) -> list[Tab]:
    """The worksheets. Another of Office's old formats has none."""
    log = io.StringIO()
    document = CompDoc(data, logfile=log)
    document.SSCS = _Metered.of(document.SSCS or b"", allowance)
    stream = document.get_named_stream("Workbook") or document.get_named_stream("Book")
    if not stream:
        return []
    book = xlrd.open_workbook(
        file_contents=_Metered.of(_without_names(stream, allowance.name), allowance),
        logfile=log,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    codes = {key: known.format_str or NUMBERED_FORMATS.get(key, "") for key, known in book.format_map.items()}
    formats = {style.xf_index: codes.get(style.format_key, "") for style in book.xf_list}
    # The public way to learn whether a sheet is hidden is to load it.
    return [
        Tab(title, not hidden, partial(_load, book, index, formats, allowance))
        for index, (title, hidden) in enumerate(zip(book.sheet_names(), book._sheet_visibility, strict=True))
    ]


def _without_names(stream: bytes, name: str) -> bytes:
    """xlrd works out every named formula on opening, and a few that refer to each other can fill memory."""
    records, at, kind = bytearray(stream), 0, None
    while kind != XL_EOF:
        kind, length = struct.unpack_from("<HH", records, at)
        if kind == XL_FILEPASS:
            raise protected(name)
        if kind == XL_NAME:
            records[at : at + 2] = b"\xff\xff"
        at += 4 + length
    return bytes(records)


def _load(book: xlrd.Book, index: int, formats: dict[int, str], allowance: Allowance) -> Stored:
    sheet, cells = book.sheet_by_index(index), Collector()
    book.unload_sheet(index)
    allowance.steps.spend(sheet.nrows)
    for row in filter(sheet.row_len, range(sheet.nrows)):
        allowance.steps.spend(sheet.row_len(row) // 8)
        for column, (kind, value) in enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True)):
            if kind == xlrd.XL_CELL_BOOLEAN:
                value = cell_text(bool(value))
            elif kind == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code.get(value, "#N/A")
            if value != "":
                cells.add(row, column, value, formats.get(sheet.cell_xf_index(row, column), ""))
    merged = [Block(top, left, bottom - 1, right - 1) for top, bottom, left, right in sheet.merged_cells]
    return replace(cells.stored(), merged=merged, epoch=MAC_EPOCH if book.datemode else WINDOWS_EPOCH)
