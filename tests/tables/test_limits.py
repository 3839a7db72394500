import io
import tracemalloc

import openpyxl
import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import limits, read_sheet
from tests.spreadsheets import workbook_of


def test_too_many_bytes_are_refused_unread(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1_000_000)
    tracemalloc.start()
    with pytest.raises(InputError, match=r"huge\.csv is 501 MB, and the limit is 500 MB"):
        read_sheet(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("line_end", [b"\n", b"\r"])
def test_too_many_rows(line_end):
    with pytest.raises(InputError, match="limit of 5,000,000 rows"):
        read_sheet((b"1,2" + line_end) * (limits.MOST_ROWS + 2))


def test_too_many_columns():
    with pytest.raises(InputError, match="limit of 5,000 columns"):
        read_sheet(b"a," * limits.MOST_COLUMNS + b"b\n1\n")


def test_too_many_unpacked_bytes(monkeypatch):
    data = workbook_of(Data=[["name", "remark"], ["Ann", "a" * 30_000]])
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", 4 * len(data))
    with pytest.raises(InputError, match="unpacks to"):
        read_sheet(data)


def test_a_stray_cell_far_from_the_table():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["ZZ1000000"] = "name", "oops"
    book.save(buffer)
    with pytest.raises(InputError, match=r"40,000,000 cells\. Delete any stray rows"):
        read_sheet(buffer.getvalue())


def test_a_workbook_that_declares_no_extent_is_refused_before_it_is_loaded(monkeypatch):
    book, buffer = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [[None] * 16_000 + ["oops"], *[["Ann", 20]] * 3000]:
        sheet.append(row)
    book.save(buffer)
    monkeypatch.setattr("sportsrisk.tables.workbooks.CalamineWorkbook", None)
    with pytest.raises(InputError, match="40,000,000 cells"):
        read_sheet(buffer.getvalue())
