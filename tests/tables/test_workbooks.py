from datetime import datetime

import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import ChoiceNeededError, read_sheet, read_variables
from tests.messages import fields, refused
from tests.spreadsheets import CK, INJURED, listed, saved_by_libreoffice, workbook_of

TABLE = [["name", "ck", "hb"], ["Ann", 100, 140], ["Bo", 200, 150]]


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_every_format_reads_alike(tmp_path, extension):
    rows = [
        [],
        [None, "Blood results"],
        [None, "ID", "Name", "Date", "CK", "Injured", "Licence"],
        [None, "007", "José", datetime(2024, 2, 1), 1.234, True, 123456789012345],
        [],
        [None, 8, "Zoë", datetime(2024, 2, 3, 9, 30), ">2000", False, 223456789012345],
        [None, 9, "Åsa", None, "#DIV/0!", True, 323456789012345],
        [None, "Total", None, None, 2001.234],
    ]
    path = tmp_path / "blood.xlsx"
    path.write_bytes(workbook_of(Empty=[], Cover=[["Club", "Rovers"], ["Season", 2024]], Blood=rows))
    sheet = read_sheet(path if extension == "xlsx" else saved_by_libreoffice(path, extension))
    assert sheet.cells["Licence"][0] == "123456789012345"
    assert {header: listed(sheet.frame[header]) for header in sheet.headers[:4]} == {
        "ID": ["007", "8", "9"],
        "Name": ["José", "Zoë", "Åsa"],
        "Date": [datetime(2024, 2, 1), datetime(2024, 2, 3, 9, 30), None],
        "CK": [1.234, 2000, None],
    }
    readings = read_variables(sheet, [CK, INJURED])
    assert readings.bounds["ck"].tolist() == [0, 1, 0]
    assert readings.values["injured"].tolist() == ["yes", "no", "yes"]
    assert sheet.address(1, "CK").endswith("(cell E6)")


def test_a_stored_number_is_never_reread_by_the_marks_of_text_cells():
    data = workbook_of(Data=[["name", "ck"], ["Ann", 1.234], ["Bo", "12,5"]])
    assert read_sheet(data, decimal=",").frame["ck"].tolist() == [1.234, 12.5]


@pytest.mark.parametrize(
    "first",
    [
        [["Read the second sheet."]],
        [["Club", "Rovers"], ["Season", 2024]],
        [["Club", "Rovers"], ["Coach", "Kim"]],
    ],
)
def test_the_table_may_be_on_a_later_sheet(first):
    sheet = read_sheet(workbook_of(Front=first, Spring=TABLE))
    assert sheet.headers == TABLE[0]
    assert fields(sheet.notes, "sheet_chosen") == {"sheet": "Spring"}


def test_several_plausible_sheets_are_asked_about():
    data = workbook_of(Men=TABLE, Women=TABLE[:2], Notes=TABLE)
    with refused("which_sheet", kind=ChoiceNeededError) as caught:
        read_sheet(data)
    assert (caught.value.option, list(caught.value.candidates)) == ("sheet", ["Men", "Women"])
    assert len(read_sheet(data, sheet="women")) == 1
    with pytest.raises(InputError, match=r'no sheet "Juniors"\. Choose one of "Men"'):
        read_sheet(data, sheet="Juniors")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook_of(Data=TABLE)[:-300], "damaged or cut off"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged or cut off"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (workbook_of(Data=TABLE).replace(b"xl/workbook.xml", b"word/letter.xml"), "not a table"),
        (workbook_of(One=[], Two=[]), "is empty"),
        (workbook_of(Data=TABLE[:1]), "no rows"),
    ],
    ids=["cut", "old and cut", "password", "document", "empty", "header only"],
)
def test_what_cannot_be_opened_says_why(data, message):
    with pytest.raises(InputError, match=rf"squad\.xlsx.*{message}"):
        read_sheet(data, name="squad.xlsx")
