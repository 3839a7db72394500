"""A workbook's cell means what it shows."""

import io
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sportsrisk.tables import read_sheet, read_table
from tests.spreadsheets import saved_by_libreoffice, workbook_of
from tests.workbook_files import biff, ods, ods_cell, ods_row, worksheet, xls, xlsx, xlsx_row

HOUR, SECOND = 1 / 24, 1 / 86_400
SHOWN = [
    ("0%", 0.18, "18%"),
    ("0%", 0.07, "7%"),  # 7.000000000000001 by multiplication
    ("0%", 0.12345, "12.345%"),
    ("0.0 %", 1.5, "150%"),
    ("0%;[Red](0%)", -0.18, "-18%"),
    ('0%;-0%;"-"', 0, "0%"),
    ('0"%"', 18, "18 %"),
    (r"0.0\%", 18.5, "18.5 %"),
    ("[<1]0%;0", 0.5, "50%"),
    ("[<1]0%;0", 50, "50"),
    ("000", 7, "007"),
    ("000", 1234, "1234"),
    ("000", 7.5, "7.5"),
    ('"P"000', 7, "P007"),
    ('"No. "0', 7, "No. 7"),
    (r"00\-000", 1234, "01-234"),
    ('0" kg"', 72.5, "72.5 kg"),
    ('General" lbs"', 160, "160 lb"),
    ('[Blue]0.0" kg";[Red]-0.0" kg"', -1.5, "-1.5 kg"),
    ('000"°"', 45, "45 °"),
    ('0" goals"', 3, "3"),
    ('[>=2000]">"0;0', 2000, ">2000"),
    ("#,##0,", 12_500, "12.5"),
    ('0.0," kg"', 72_500, "72.5 kg"),
    ('0.0,"k"', 12_500, "12500"),
    ('0.0,,"M"', 1_200_000, "1200000"),
    ('"Yes";"Yes";"No"', 1, "Yes"),
    ('"Yes";"Yes";"No"', 0, "No"),
    ('[=1]"male";[=2]"female";0', 2, "female"),
    ("0.0", 1.26, "1.26"),
    ("00.0", 7, "7"),
    ("#,##0", 1234.5, "1234.5"),
    ("0.00E+00", 1234, "1234"),
    ("# ?/?", 1.5, "1.5"),
    ("@", 7, "7"),
    ("[$€-407] #,##0.00", 5, "5"),
    (r'_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)', 0, "0"),
    ("h:mm", 1.5 * HOUR, "1:30"),
    ("h:mm", 0, "0:00"),
    ("h:mm AM/PM", 13.5 * HOUR, "13:30"),
    ("[h]:mm", 25.5 * HOUR, "25:30"),
    ("h:mm", 25.5 * HOUR, "25:30"),
    ("h:mm", 1.5 * HOUR + 20 * SECOND, "1:30:20"),
    ("h:mm:ss", 1.5 * HOUR, "1:30:00"),
    ("mm:ss", 630 * SECOND, "0:10:30"),
    ("[mm]:ss", 3723 * SECOND, "1:02:03"),
    ("[h]:mm:ss", 25 * HOUR + 123 * SECOND, "25:02:03"),
    ("mm:ss.0", 62.5 * SECOND, "0:01:02.5"),
    ("mm:ss.0", 59.9999 * SECOND, "0:01:00"),
    ("dd/mm/yyyy", 45_323, "2024-02-01"),
    ("mmm yy", 45_323, "2024-02-01"),
    ("yyyy-mm-dd h:mm", 45_323.5 + SECOND, "2024-02-01 12:00:01"),
    ("h:mm:ss", 45_323.5, "2024-02-01 12:00:00"),
]
CODES = [code for code, _, _ in SHOWN]


def formatted(cases):
    """One record, with a column for each format and value."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([f"case {n}" for n in range(len(cases))])
    for column, (code, value, *_) in enumerate(cases, 1):
        book.active.cell(2, column, value).number_format = code
    book.save(file)
    return file.getvalue()


def rows_of(source):
    return read_sheet(source).cells.to_numpy().tolist()


@pytest.mark.parametrize(
    "kind", ["xlsx", "xls", "xlsx by LibreOffice", "xls by LibreOffice", "ods by LibreOffice"]
)
def test_number_formats(tmp_path, kind):
    path = tmp_path / "formats.xlsx"
    path.write_bytes(formatted(SHOWN))
    if kind == "xls":
        headers = [(0, n, f"case {n}", 0) for n in range(len(SHOWN))]
        path.write_bytes(
            xls(biff([*headers, *((1, n, case[1], n + 1) for n, case in enumerate(SHOWN))], CODES))
        )
    elif kind != "xlsx":
        path = saved_by_libreoffice(path, kind.split()[0])
    (texts,) = rows_of(path)
    assert list(zip(CODES, texts, strict=True)) == [(code, text) for code, _, text in SHOWN]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.decimals(-500, 500, places=4), min_size=1, max_size=20))
def test_a_percentage_is_read_as_the_same_text_in_a_csv_file(percentages):
    stored = read_sheet(formatted([("0%", float(value) / 100) for value in percentages]))
    headers, cells = ",".join(stored.headers), ",".join(f"{value}%" for value in percentages)
    assert [Decimal(text.removesuffix("%")) for text in stored.cells.iloc[0]] == percentages
    assert stored.frame.equals(read_sheet(f"{headers}\n{cells}\n".encode(), decimal=".").frame)


def test_a_column_keeps_its_seconds_if_any_of_its_times_has_them():
    rows = "".join(
        f'<row><c s="1"><v>{HOUR + n * SECOND}</v></c><c s="1"><v>{HOUR * (n + 1)}</v></c></row>'
        for n in (0, 1)
    )
    data = xlsx(worksheet(xlsx_row(1, "time", "played") + rows), formats=["h:mm"])
    assert rows_of(data) == [["1:00:00", "1:00"], ["1:00:01", "2:00"]]


def test_dates_may_count_from_1904():
    rows = xlsx_row(1, "name", "date") + '<row><c t="str"><v>Ann</v></c><c s="1"><v>43861</v></c></row>'
    data = xlsx(worksheet(rows), formats=["d mmm yy"], book='<workbookPr date1904="1"/>')
    assert rows_of(data) == [["Ann", "2024-02-01"]]


@pytest.mark.parametrize(
    ("book", "expected"),
    [
        ("", [["Ann", "50%"], ["Bo", "0.5 kg"], ["Cy", "0.5"]]),
        ('<fileVersion appName="xl"/>', [["Ann", "0.5"], ["Bo", "0.5"], ["Cy", "0.5"]]),
    ],
)
def test_a_cell_without_a_style_takes_that_of_its_row_or_column_but_not_in_excel(book, expected):
    rows = [
        xlsx_row(1, "name", "share"),
        xlsx_row(2, "Ann", 0.5),
        xlsx_row(3, "Bo", 0.5).replace('r="3"', 'r="3" s="2" customFormat="1"'),
        xlsx_row(4, "Cy", 0.5).replace('"B4"', '"B4" s="0"'),
    ]
    sheet = worksheet("".join(rows), '<cols><col min="2" max="16384" style="1"/></cols>')
    assert rows_of(xlsx(sheet, formats=["0%", '0" kg"'], book=book)) == expected


def test_ods_styles_come_from_the_cell_its_ancestors_its_row_or_its_column():
    number = '<n:number n:decimal-places="0" n:min-integer-digits="{}"/>'.format
    cell_style = '<s:style s:name="{}" s:family="table-cell" s:{}-style-name="{}"/>'.format
    styles = (
        f'<n:percentage-style s:name="N1">{number(1)}<n:text> %</n:text></n:percentage-style>'
        f'<n:number-style s:name="N2">{number(1)}<n:text> kg</n:text></n:number-style>'
        f'<n:number-style s:name="N3"><n:text>P</n:text>{number(3)}</n:number-style>'
        '<n:time-style s:name="N4"><n:hours/><n:text>:</n:text><n:minutes/></n:time-style>'
        + "".join(
            cell_style(name, "data", f"N{n}") for n, name in enumerate(["share", "mass", "id", "time"], 1)
        )
        + cell_style("bold id", "parent", "id")
    )
    time = '<t:table-cell o:value-type="time" o:time-value="PT25H30M00S" {}/>'.format
    rows = [
        '<t:table-column t:number-columns-repeated="2"/><t:table-column t:default-cell-style-name="share"/>',
        ods_row("a", "b", "c"),
        ods_row(ods_cell(7, 't:style-name="bold id"'), ods_cell(0.5, 't:number-columns-repeated="2"')),
        ods_row(time('t:style-name="time"'), 70, 80, attributes='t:default-cell-style-name="mass"'),
        ods_row(time(""), '<t:table-cell o:value-type="percentage" o:value="0.07"/>'),
    ]
    expected = [["P007", "0.5", "50%"], ["25:30", "70 kg", "80 kg"], ["25:30:00", "7%", ""]]
    assert rows_of(ods("".join(rows), styles)) == expected


SQUAD = [
    ["name", "day", "ck"],
    ["Ann", 1, 90],
    [None, 2, 95],
    [],
    [None, 3, 240],
    ["Bo", 1, 80],
    [None, 2, 85],
]
FILLED = [["Ann", "1", "90"], ["Ann", "2", "95"], ["Ann", "3", "240"], ["Bo", "1", "80"], ["", "2", "85"]]


def test_a_cell_merged_downwards_is_in_each_record_and_makes_none():
    cells = [(r, c, value, 0) for r, row in enumerate(SQUAD) for c, value in enumerate(row)]
    in_ods = [ods_row(*row) for row in SQUAD]
    in_ods[1] = ods_row(ods_cell("Ann", 't:number-rows-spanned="4"'), 1, 90)
    for data in (
        workbook_of("A2:A5", Data=SQUAD),
        xls(biff(cells, merged=[(1, 0, 4, 0)])),
        ods("".join(in_ods)),
    ):
        assert rows_of(data) == FILLED
        assert "such as A2" in read_sheet(data).notes[0]


def test_merged_titles_headers_and_footnotes_stay_what_they_were():
    rows = [
        ["Spring screening"],
        [],
        ["name", "hop", None, "mass"],
        [None, "left", "right"],
        ["Ann", 150, 155, 60],
        [None, 152, 156],
        ["Bo", 170, 165, 80],
        ["* Measured in the morning by the physiotherapist."],
    ]
    data = workbook_of("A1:D2", "A3:A4", "B3:C3", "D3:D4", "A5:A6", "D5:D6", "A8:D11", Data=rows)
    assert read_table(data).to_dict("list") == {
        "name": ["Ann", "Ann", "Bo"],
        "hop left": [150, 152, 170],
        "hop right": [155, 156, 165],
        "mass": [60, 60, 80],
    }


def test_a_merge_hides_what_its_other_cells_held_and_ends_with_the_table():
    rows = [("name", "side", "remark"), ("Ann", "left", "a"), ("Bo", "right", "b"), ("Cy", "both", "c")]
    merge = '<mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>'
    data = xlsx(worksheet("".join(xlsx_row(n, *row) for n, row in enumerate(rows, 1)), after=merge))
    assert rows_of(data) == [["Ann", "left", ""], ["Bo", "left", ""], ["Cy", "left", ""]]
