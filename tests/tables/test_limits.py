import io
import tracemalloc
import zipfile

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


def ods_of(*rows):
    """Each row is its repeats, and the empty cells before its one value, or None for an empty row."""

    def row(repeats, gap):
        empty = '<table:table-cell table:number-columns-repeated="{}"/>'.format
        value = '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'
        cells = "" if gap is None else empty(gap) + value
        return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}{empty(16_000)}</table:table-row>'

    archive = zipfile.ZipFile(io.BytesIO(), "w")
    archive.writestr(
        "content.xml", f'<table:table table:name="a">{"".join(row(*r) for r in rows)}</table:table>'
    )
    return archive


def test_an_ods_sheet_is_measured_to_its_last_value_before_it_is_loaded():
    limits.check_archive("a.ods", ods_of((3, 99), (1_000_000, None)))
    with pytest.raises(InputError, match="40,000,000 cells"):
        limits.check_archive("a.ods", ods_of((3, 1), (900_000, None), (1, 99)))
