"""A small workbook is read or refused in little memory, whatever it claims to hold."""

import random
import subprocess
import sys
from contextlib import suppress

import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import read_sheet
from sportsrisk.tables.read.workbooks import allowance
from tests.messages import refused
from tests.spreadsheets import workbook_of
from tests.workbook_files import edited, ods, ods_row

ROWS = [("name", "ck", "hb"), ("Ann", 100, 140), ("Bo", 200, 150)]
TABLE = workbook_of(Data=ROWS)
FAR = '<row r="1048576"><c r="AL1048576"><v>1</v></c></row>'
COSTLY = "more memory or time"


def with_rows(rows, data=TABLE, **part):
    return edited(data, lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>"), **part)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (with_rows(FAR), "AL1048576.*mostly empty sheet"),
        (with_rows(FAR.replace("<c ", "<c s='0' ")), "AL1048576"),
        (with_rows('<row r="4"><c r="XFD4"><v>1</v></c></row>'), "XFD4.*5,000 columns"),
        (workbook_of(Data=[*ROWS, {"GJH": 1}, *ROWS * 100]), "GJH4"),
        (ods(ods_row("name", "ck") + ods_row(repeats=1_048_574) + ods_row("a")), "A1048576"),
        (ods(ods_row("name", "ck", repeats=600_000)), "A.*cells for a file of its size"),
    ],
    ids=["far", "unusual spelling", "far column", "beside a long table", "ods", "repeats"],
)
def test_a_stray_cell_is_named(data, message):
    with refused("sheet_too_large", f'sheet "Data" reaches cell {message}'):
        read_sheet(data)


def test_what_is_far_away_does_no_harm_if_it_is_empty_or_in_the_notes():
    assert len(read_sheet(with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))) == 2
    assert len(read_sheet(with_rows(FAR, workbook_of(Notes=ROWS, Data=ROWS)))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_a_workbook_that_would_fill_memory_is_refused_within_300_mb(tmp_path):
    (path := tmp_path / "long.ods").write_bytes(ods(ods_row("name") + ods_row("a" * 1000, repeats=600_000)))
    # The reader is the only child of this program, which is smaller when it starts it.
    program = (
        "import resource, sys, pytest, sportsrisk.errors, sportsrisk.tables as tables;"
        f"pytest.raises(sportsrisk.errors.InputError, tables.read_sheet, sys.argv[1]).match({COSTLY!r});"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    assert int(subprocess.check_output([sys.executable, "-c", program, path])) < 300_000


def test_a_workbook_that_takes_too_long_is_refused(monkeypatch):
    most = allowance.allowance(len(TABLE)) | {"seconds": 0}
    monkeypatch.setattr(allowance, "allowance", lambda size: most)
    with refused("workbook_too_costly", COSTLY):
        read_sheet(TABLE)


def test_a_long_text_merged_over_many_records_is_refused():
    data = workbook_of("A2:A8001", Data=[["remark", "ck"], ["a" * 32_000, 1], *[[None, 1]] * 7999])
    with refused("workbook_too_costly", COSTLY):
        read_sheet(data)


def test_damage_anywhere_gives_a_table_or_a_message():
    rng, data = random.Random(0), workbook_of("A2:A3", Data=ROWS)

    def damaged(xml):
        at = rng.randrange(xml.index("<sheetData"), len(xml))
        return xml[:at] + rng.choice('0019-AZ"<>/ e.') + xml[at + 1 :]

    for _ in range(30):
        with suppress(InputError):
            read_sheet(edited(data, damaged))
