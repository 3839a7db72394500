import tracemalloc

import pytest

from sportsrisk.tables import read_sheet
from sportsrisk.tables.read import limits
from tests.messages import refused
from tests.spreadsheets import workbook_of


def test_too_many_bytes_are_refused_unread(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1_000_000)
    tracemalloc.start()
    with refused("file_too_large", r"huge\.csv is 501 MB, and the limit is 500 MB"):
        read_sheet(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("line_end", [b"\n", b"\r"])
def test_too_many_rows(line_end):
    with refused("table_too_large", "limit of 5,000,000 rows"):
        read_sheet((b"1,2" + line_end) * (limits.MOST_ROWS + 2))


def test_too_many_columns():
    with refused("table_too_large", "limit of 5,000 columns"):
        read_sheet(b"a," * limits.MOST_COLUMNS + b"b\n1\n")


def test_too_many_unpacked_bytes(monkeypatch):
    data = workbook_of(Data=[["name", "remark"], ["Ann", "a" * 30_000]])
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", 4 * len(data))
    with refused("workbook_too_large"):
        read_sheet(data)
