"""Every way to spell a workbook's cells gives the same table."""

import io
import re
from datetime import datetime

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from sportsrisk.errors import InputError
from sportsrisk.tables import read_sheet
from sportsrisk.tables.cells import cell_text
from sportsrisk.tables.workbooks import markup, xlsx_cells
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

STRINGS = (
    "<sst><si><t/></si><si><r><t>Zo</t></r><r><rPr><b/></rPr><t>ë</t></r><rPh><t>ゾーイ</t></rPh></si>"
    "<si><t>a_x000A_b _xD83D__xDE00_</t></si></sst>"
)
SHEET = worksheet(
    xlsx_row(1, "name", "share", "remark")
    + '<row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2" s="1"><f>1/2</f><v>0.5</v></c>'
    '<c r="C2" t="b"><v>1</v></c></row>'
    '<row r="3"><c r="A3" t="str"><f t="shared" si="0"/><v>B &amp; &#233;</v></c><c r="B3" s="1"></c>'
    '<c r="C3" t="e"><v>#N/A</v></c></row>'
    '<row r="4"><c r="A4" t="s"><v>2</v></c><c r="B4" t="n"><v>1E-1</v></c>'
    '<c r="C4" t="d"><v>2024-02-01T00:00:00Z</v></c></row>'
    '<row r="5"><c r="A5" t="inlineStr"><is><t xml:space="preserve"> Cy</t></is></c><c r="B5"><v>n/a</v></c>'
    '<c r="C5" t="s"><v>0</v></c></row>'
)
TABLE = [["Zoë", "50%", "TRUE"], ["B & é", "", "#N/A"], ["a\nb 😀", "0.1", "2024-02-01"], [" Cy", "n/a", ""]]


def rows_of(data, **options):
    return read_sheet(data, **options).cells.to_numpy().tolist()


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        re.sub(r"<(/?)", r"<\1x:", SHEET),
        re.sub(r'(r="\w+") ([st]="\w+")', r"\2 \1", SHEET),
        SHEET.replace('"', "'"),
        re.sub(r' r="\w+"', "", SHEET),
        SHEET.replace("><c", ">\n  <c"),
        SHEET.replace('<row r="3">', f'<!--{xlsx_row(9, "gone")}--><row r="3">'),
        SHEET.replace("<v>0.5</v>", "<v> <![CDATA[0.5]]> </v>"),
        SHEET.encode("utf-16"),
        b'<?xml version="1.0" encoding="ISO-8859-1"?>' + SHEET.replace("&#233;", "é").encode("latin-1"),
    ],
    ids=[
        "plain",
        "prefix",
        "order",
        "quotes",
        "no addresses",
        "indented",
        "comment",
        "cdata",
        "utf-16",
        "latin",
    ],
)
def test_xlsx_spellings(sheet):
    assert rows_of(xlsx(sheet, strings=STRINGS, formats=["0%"])) == TABLE


def test_rows_may_be_cut_anywhere_and_mix_their_spellings(monkeypatch):
    data = xlsx(
        SHEET.replace('<row r="4"><c r="A4"', "<row><c").replace(' r="B4"', ""),
        strings=STRINGS,
        formats=["0%"],
    )
    for size in range(60, 400, 11):
        monkeypatch.setattr(markup, "CHUNK", size)
        assert rows_of(data) == TABLE


VALUES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(10**12), 10**12),
    st.integers(-(10**9), 10**9).map(lambda n: n / 1024),
    st.text("ab<>&\"'é漢 ", max_size=6).map(lambda text: f"x{text}x"),
    st.datetimes(datetime(1950, 1, 1), datetime(2100, 1, 1)).map(lambda day: day.replace(microsecond=0)),
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.lists(st.lists(VALUES, min_size=3, max_size=3), min_size=1, max_size=12), st.sampled_from([0, 24, 700])
)
def test_both_ways_of_reading_rows_agree_with_calamine(values, left):
    rows = [["id", "a", "b", "c"], *([n * 7, *row] for n, row in enumerate(values))]
    inline, shared = io.BytesIO(), io.BytesIO()
    book = openpyxl.Workbook()
    with xlsxwriter.Workbook(shared, {"in_memory": True, "default_date_format": "d/m/yy h:mm"}) as other:
        sheet = other.add_worksheet()
        for number, row in enumerate(rows):
            book.active.append([None] * left + row)
            sheet.write_row(number, left, row)
    book.save(inline)
    for file in (inline, shared):
        other = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
        cells = other.get_sheet_by_index(0, load_merged_cells=False).to_python()
        expected = [[cell_text(value) for value in row] for row in cells[1:]]
        assert rows_of(file.getvalue()) == expected
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(xlsx_cells, "plain_rows", lambda _: None)
            assert rows_of(file.getvalue()) == expected


def test_the_rows_that_excel_writes_are_read_the_quick_way():
    row = b'<row r="2" spans="1:28" x14ac:dyDescent="0.25"><c r="A2" s="3"/><c r="AB2" s="12"><v>5</v></c></row>'
    batch = xlsx_cells.plain_rows(row)
    assert [field.tolist() for field in batch] == [[1], [27], [12], [0], ["5"]]


def test_ods_repeats_comments_spaces_and_hidden_sheets():
    remark = "<o:annotation><x:p>check this</x:p></o:annotation>"
    lines = '<x:p>A<x:s x:c="2"/><x:span>B</x:span></x:p><x:p>C</x:p>'
    name = f'<t:table-cell o:value-type="string">{remark}{lines}</t:table-cell>'
    rows = (
        ods_row("name", "left", "right")
        + ods_row(name, ods_cell(5, 't:number-columns-repeated="2"'), attributes='t:number-rows-repeated="3"')
        + ods_row(
            ods_cell(None, 't:number-columns-repeated="16384"'), attributes='t:number-rows-repeated="9"'
        )
        + ods_row("Bo", None, 6)
    )
    style = '<s:style s:name="unseen" s:family="table"><s:table-properties t:display="false"/></s:style>'
    data = ods(rows, style, f'<t:table t:name="Old" t:style-name="unseen">{rows}</t:table>')
    assert rows_of(data) == [["A  B\nC", "5", "5"]] * 3 + [["Bo", "", "6"]]
    assert read_sheet(data).lines.tolist() == [2, 3, 4, 14]
    assert rows_of(data, sheet="old") == rows_of(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            zipped({name: part.replace("book.xml", "book.bin") for name, part in xlsx_parts().items()}),
            r"xlsb.*Save it as xlsx",
        ),
        (xls(biff([], extra=record(0x2F, bytes(6)))), "password"),
        (
            zipped(
                {"content.xml": "?", "META-INF/manifest.xml": "<file-entry><encryption-data/></file-entry>"}
            ),
            "password",
        ),
        (xls(b"letter", name="WordDocument"), "not a table"),
        (zipped({"content.xml": "<body><text><table/></text></body>"}), "not a table"),
        (xlsx(SHEET[:-30], strings=STRINGS), "damaged"),
        (xlsx(SHEET), "damaged"),
    ],
    ids=["xlsb", "locked xls", "locked ods", "doc", "odt", "sheet cut off", "no strings"],
)
def test_what_cannot_be_read_says_why(data, message):
    with pytest.raises(InputError, match=message):
        read_sheet(data)
