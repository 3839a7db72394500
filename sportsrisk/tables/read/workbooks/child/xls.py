"""An xls workbook. xlrd has to read all of it for the number formats, so it gives the values too."""

import io

import xlrd
from python_calamine import PasswordError

from .sheets import Book, check_reach, no_formats, packed


def open_book(data: bytes, most: dict[str, int]) -> Book:
    if "EncryptedPackage".encode("utf-16-le") in data:  # A locked xlsx comes in the wrapping of an xls.
        raise PasswordError
    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise PasswordError from error
        if "Can't find workbook" in str(error):  # Another of Office's old formats.
            return {}, lambda title: {}
        raise
    codes = {key: known.format_str or key for key, known in book.format_map.items()}

    def load(title: str) -> dict:
        sheet, values = book.sheet_by_name(title), {}
        formats = no_formats()
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    values[row, column] = bool(cell.value)
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    values[row, column] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.value != "":
                    values[row, column] = cell.value
                    formats[codes.get(book.xf_list[cell.xf_index].format_key, 0)].extend((row, column))
        height, width = check_reach(title, values, most)
        cells = packed([values.get((row, column), "") for column in range(width)] for row in range(height))
        merged = [((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in sheet.merged_cells]
        return {"cells": cells, "formats": formats, "merged": merged, "from_1904": book.datemode}

    return {sheet.name: not sheet.visibility for sheet in book.sheets()}, load
