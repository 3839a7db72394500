"""A workbook's cell means what it shows."""

import io
from decimal import Decimal

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.datetime import MAC_EPOCH

from sportsrisk.tables import answers_bytes, read_sheet, read_table
from tests.messages import fields
from tests.spreadsheets import saved_by_libreoffice, workbook_of
from tests.workbook_files import edited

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
    ("#,##0,", 12_500, "12500"),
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
    ("[h]:mm", -1.5 * HOUR, "-1:30"),
    ("mm:ss", 600 * SECOND, "0:10:00"),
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


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def book_of(*rows):
    """A cell is its value, or its format and its value."""
    book = openpyxl.Workbook()
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            code, value, *_ = cell if isinstance(cell, tuple) else ("General", cell)
            book.active.cell(row, column, value)
            if code != "General":
                book.active.cell(row, column).number_format = code
    return book


def formatted(cases):
    """One record, with a column for each format and value."""
    return saved(book_of([f"case {n}" for n in range(len(cases))], cases))


def rows_of(source):
    return read_sheet(source).cells.to_numpy().tolist()


@pytest.fixture(params=["as written", "xlsx", "xls", "ods"])
def resaved(request, tmp_path):
    """Gives a workbook as it is, or as LibreOffice saves it in each format."""

    def resave(data):
        (path := tmp_path / "book.xlsx").write_bytes(data)
        return path if request.param == "as written" else saved_by_libreoffice(path, request.param)

    return resave


def test_number_formats(resaved):
    path = resaved(formatted(SHOWN))
    expected = [(code, text) for code, _, text in SHOWN]
    if path.suffix == ".ods":  # Nothing in the dash that it keeps says percent.
        expected[CODES.index('0%;-0%;"-"')] = ('0%;-0%;"-"', "0")
    assert list(zip(CODES, rows_of(path)[0], strict=True)) == expected


def test_a_unit_without_its_quotes_is_no_date():
    assert rows_of(formatted([("0.0 cm", 180.5)])) == [["180.5 cm"]]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.decimals(-500, 500, places=4), min_size=1, max_size=20))
def test_a_percentage_is_read_as_the_same_text_in_a_csv_file(percentages):
    stored = read_sheet(formatted([("0%", float(value) / 100) for value in percentages]))
    headers, cells = ",".join(stored.headers), ",".join(f"{value}%" for value in percentages)
    assert [Decimal(text.removesuffix("%")) for text in stored.cells.iloc[0]] == percentages
    assert stored.frame.equals(read_sheet(f"{headers}\n{cells}\n".encode(), decimal=".").frame)


def test_a_column_keeps_its_seconds_if_any_of_its_times_has_them():
    rows = ([("h:mm", HOUR + n * SECOND), ("h:mm", HOUR * (n + 1))] for n in (0, 1))
    assert rows_of(saved(book_of(["time", "played"], *rows))) == [["1:00:00", "1:00"], ["1:00:01", "2:00"]]


def test_dates_may_count_from_1904(resaved):
    book = book_of(["name", "date", "played"], ["Ann", ("d mmm yy", 43_861), ("h:mm", 25.5 * HOUR)])
    book.epoch = MAC_EPOCH
    assert rows_of(resaved(saved(book))) == [["Ann", "2024-02-01", "25:30"]]


def test_a_cell_without_a_style_takes_that_of_its_row_or_column_but_not_in_excel():
    book = book_of(["name", "share"], ["Ann", 0.5], ["Bo", 0.5], ["Cy", ("0.0", 0.5)])
    book.active.column_dimensions["B"].number_format = "0%"
    book.active.row_dimensions[3].number_format = '0" kg"'
    assert rows_of(saved(book)) == [["Ann", "50%"], ["Bo", "0.5 kg"], ["Cy", "0.5"]]
    mark = '<fileVersion appName="xl"/><workbookPr'
    by_excel = edited(saved(book), lambda xml: xml.replace("<workbookPr", mark, 1), "xl/workbook.xml")
    assert rows_of(by_excel) == [["Ann", "0.5"], ["Bo", "0.5"], ["Cy", "0.5"]]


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


def test_a_cell_merged_downwards_is_in_each_record_and_makes_none(resaved):
    sheet = read_sheet(resaved(workbook_of("A2:A5", Data=SQUAD)))
    assert sheet.cells.to_numpy().tolist() == FILLED
    assert fields(sheet.notes, "merged_down") == {"cell": "A2"}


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
    data = edited(workbook_of(Data=rows), lambda xml: xml.replace("</sheetData>", f"</sheetData>{merge}"))
    assert rows_of(data) == [["Ann", "left", ""], ["Bo", "left", ""], ["Cy", "left", ""]]


def test_a_workbook_gets_its_formatted_numbers_back():
    cases = [("0%", 0.04), ('0.0" kg"', 72.34), ("000", 7), ("[h]:mm:ss", 630 * SECOND)]
    written = answers_bytes(read_sheet(formatted(cases)), pd.DataFrame({"note": [""]}), ".xlsx")
    given, back = (
        openpyxl.load_workbook(io.BytesIO(data)).active[2][:4] for data in (formatted(cases), written)
    )
    assert [(cell.value, cell.number_format) for cell in back] == [
        (cell.value, cell.number_format) for cell in given
    ]
