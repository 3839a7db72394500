"""A small workbook is read or refused in little memory, whatever it claims to hold."""

import json
import random
import re
import struct
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import read_sheet
from tests.workbook_files import (
    biff,
    ods,
    ods_cell,
    ods_row,
    record,
    worksheet,
    xls,
    xlsx,
    xlsx_parts,
    xlsx_row,
    zipped,
)

ROWS = [("name", "ck", "hb"), ("Ann", 100, 140), ("Bo", 200, 150)]
XLSX = "".join(xlsx_row(number, *row) for number, row in enumerate(ROWS, 1))
ODS = "".join(ods_row(*row) for row in ROWS)
XLS = [(r, c, value, 0) for r, row in enumerate(ROWS) for c, value in enumerate(row)]
FAR = '<row r="1048576"><c r="AL1048576"><v>1</v></c></row>'
READ, NAMED, CROWDED = "^2 rows$", 'sheet "Data" reaches cell AL1048576', "far more than a table needs"
across, down = 't:number-columns-repeated="{}"'.format, 't:number-rows-repeated="{}"'.format

# VmHWM is the peak of this program alone; getrusage would count its parent's too.
READER = """
import json, pathlib, re, resource, sys
from sportsrisk.errors import InputError
from sportsrisk.tables import read_sheet
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
results = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    pathlib.Path("/proc/self/clear_refs").write_text("5")
    try:
        outcome = f"{len(read_sheet(path))} rows"
    except InputError as error:
        outcome = str(error)
    peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
    results[path.name] = outcome, int(peak) / 1000
print(json.dumps(results))
"""


def with_rows(rows="", **options):
    return xlsx(worksheet(XLSX + rows), **options)


def doubling_names(count):
    """Named formulas, each the one before joined to itself."""
    formulas = [b"\x17\x02\x00ab", *((b"\x23" + struct.pack("<I", n)) * 2 + b"\x08" for n in range(1, count))]
    return b"".join(record(0x18, struct.pack("<HBBH8x", 0, 0, 1, len(f)) + b"\x00n" + f) for f in formulas)


def understated(data):
    """The zip, with its last part said to be of 1,000 bytes."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", 1000) + data[at + 4 :]


CASES = {
    "far cell": (lambda: with_rows(FAR), NAMED),
    "false dimension": (lambda: xlsx(worksheet(XLSX + FAR, '<dimension ref="A1:C3"/>')), NAMED),
    "vast dimension": (lambda: xlsx(worksheet(XLSX, '<dimension ref="A1:XFD1048576"/>')), READ),
    "prefixes": (lambda: xlsx(re.sub("<(/?)", r"<\1x:", worksheet(XLSX + FAR))), NAMED),
    "attribute order": (lambda: with_rows(FAR.replace("<c ", "<c s='0' ")), NAMED),
    "far row alone": (lambda: with_rows('<row r="1048576">' + "<c/>" * 37 + "<c><v>1</v></c></row>"), NAMED),
    "far column": (lambda: with_rows('<row><c r="XFD4"><v>1</v></c></row>'), "cell XFD4.*5,000 columns"),
    "near the limit of columns": (lambda: with_rows('<row><c r="GJH60"><v>1</v></c></row>'), "^3 rows$"),
    "near the limit of rows": (lambda: with_rows(xlsx_row(330_000, "Cy")), "^3 rows$"),
    "far down": (lambda: xlsx(worksheet(xlsx_row(300_000, "name") + xlsx_row(300_001, "Ann"))), "^1 rows$"),
    "row beyond any integer": (lambda: with_rows(xlsx_row(10**30, 1)), "damaged"),
    "row zero": (lambda: with_rows(xlsx_row(0, 1)), "damaged"),
    "far formatted cell": (lambda: with_rows('<row r="1048576"><c r="XFD1048576" s="1"/></row>'), READ),
    "far empty formula": (lambda: with_rows('<row><c r="XFD99999" t="str"><f>""</f><v></v></c></row>'), READ),
    "far on a hidden sheet": (lambda: xlsx(worksheet(XLSX), worksheet(XLSX + FAR), hidden=[1]), READ),
    "far in the notes": (
        lambda: xlsx(worksheet(XLSX), worksheet(XLSX + FAR), titles=["Data", "Notes"]),
        READ,
    ),
    "many sheets": (lambda: xlsx(*[worksheet(XLSX + FAR)] * 90, titles=range(90)), "sheet"),
    "zip bomb": (lambda: with_rows(" " * 30_000_000), "unpacks to"),
    "understated bomb": (lambda: understated(with_rows(" " * 30_000_000)), "damaged"),
    "bzip2": (lambda: zipped(xlsx_parts(worksheet(XLSX)), zipfile.ZIP_BZIP2), "damaged"),
    "many tags": (lambda: with_rows("<a/>" * 2_000_000), CROWDED),
    "many cells": (lambda: with_rows("<row>" + "<c><v>1</v></c>" * 500_000 + "</row>"), CROWDED),
    "one cell many times": (lambda: with_rows(xlsx_row(3, "Bo") * 140_000), READ),
    "endless tag": (lambda: with_rows(f'<row a="{"a" * 7_000_000}"/>'), "damaged"),
    "nesting": (lambda: with_rows("<a>" * 100_000 + "</a>" * 100_000), "damaged"),
    "entities": (lambda: xlsx('<!DOCTYPE a [<!ENTITY b "c">]>' + worksheet(XLSX)), "damaged"),
    "false count": (
        lambda: with_rows(strings='<sst uniqueCount="99999999999"><si><t>a</t></si></sst>'),
        READ,
    ),
    "long cell": (
        lambda: with_rows(xlsx_row(4, "a" * 5_000_000)),
        'sheet "Data": cell A4 .* 32,767 characters',
    ),
    "one string many times": (
        lambda: with_rows(
            '<row><c t="s"><v>0</v></c></row>' * 60_000, strings=f"<sst><si><t>{'a' * 30_000}</t></si></sst>"
        ),
        "The text in the cells",
    ),
    "many merges": (
        lambda: xlsx(worksheet(XLSX + xlsx_row(300_000, 1), after='<mergeCell ref="A2:C999999"/>' * 20_000)),
        CROWDED,
    ),
    "ods far cell": (
        lambda: ods(ODS + ods_row(attributes=down(1_048_572)) + ods_row(ods_cell(None, across(37)), 1)),
        NAMED,
    ),
    "ods far formatted cells": (
        lambda: ods(ODS + ods_row(ods_cell(None, across(16_384)), attributes=down(1_048_573))),
        READ,
    ),
    "ods repeats": (
        lambda: ods(ODS + ods_row(ods_cell(1, across(10**18)), attributes=down(10**18))),
        "reaches cell",
    ),
    "ods repeats within the limit": (
        lambda: ods(ODS + ods_row("Cy", 1, 2, attributes=down(300_000))),
        "^300002 rows$",
    ),
    "ods many repeats": (lambda: ods(ODS + ods_row(ods_cell(1, across(5000))) * 5000), CROWDED),
    "ods repeated text": (
        lambda: ods(ODS + ods_row("a" * 30_000, attributes=down(300_000))),
        "The text in the cells",
    ),
    "ods spaces": (lambda: ods(ODS + ods_row('a<x:s x:c="2000000000"/>')), "The text in the cells"),
    "ods vast merge": (
        lambda: ods(ODS + ods_row(ods_cell("Cy", 't:number-rows-spanned="999999999"'))),
        "^3 rows$",
    ),
    "ods styles in a ring": (
        lambda: ods(
            ODS + ods_row(ods_cell(1, 't:style-name="a"')),
            '<s:style s:name="a" s:family="table-cell" s:parent-style-name="a"/>',
        ),
        "^3 rows$",
    ),
    "xls far cell": (lambda: xls(biff([*XLS, (65_535, 255, 1, 0)])), 'sheet "D0" reaches cell IV65536'),
    "xls far formatted cell": (lambda: xls(biff([*XLS, (65_535, 255, None, 0)])), READ),
    "xls beyond its columns": (lambda: xls(biff([*XLS, (65_535, 65_535, 1, 0)])), "damaged"),
    "xls one sheet many times": (lambda: xls(biff([*XLS, (65_535, 255, 1, 0)], copies=2000)), CROWDED),
    "xls stream in a ring": (lambda: xls(biff(XLS), in_a_loop=True), CROWDED),
    "xls doubling names": (lambda: xls(biff(XLS, extra=doubling_names(40))), READ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="measures memory through /proc")
def test_each_is_read_or_refused_within_300_mb(tmp_path):
    for name, (make, _) in CASES.items():
        assert (tmp_path / name).write_bytes(make()) < 70_000
    run = subprocess.run(
        [sys.executable, "-c", READER, tmp_path], capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stderr
    results = json.loads(run.stdout)
    assert {name: said for name, (said, _) in results.items() if not re.search(CASES[name][1], said)} == {}
    assert {name: peak for name, (_, peak) in results.items() if peak > 300} == {}


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_damage_anywhere_gives_a_table_or_a_message(kind):
    rng = random.Random(0)

    def damaged(data, bytes_to_use):
        data = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice(bytes_to_use)
        return bytes(data)

    merge, odd = '<mergeCell ref="A2:A3"/>', b'0019-AZ"<>/ e.'
    for _ in range(150):
        if kind == "xls":
            stream = biff([*XLS, (3, 1, 0.5, 1)], ["0%"], [(1, 0, 2, 0)])
            data = (
                xls(damaged(stream, range(256))) if rng.random() < 0.6 else damaged(xls(stream), range(256))
            )
        elif kind == "xlsx":
            data = xlsx(damaged(worksheet(XLSX, after=merge).encode(), odd))
        else:
            data = ods(damaged(ODS.encode(), odd).decode())
        with suppress(InputError):
            read_sheet(data)
