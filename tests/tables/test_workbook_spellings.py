"""The ways in which programs spell a workbook give the same table."""

import io
import re

import openpyxl
import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import read_sheet
from tests.spreadsheets import saved_by_libreoffice
from tests.workbook_files import edited, ods, zipped

TABLE = [["Zoë", "50%", "TRUE"], ["B & é", "0.1", "#N/A"]]


def squad():
    book = openpyxl.Workbook()
    for row in (["name", "share", "remark"], ["Zoë", 0.5, True], ["B & é", 0.1, "#N/A"]):
        book.active.append(row)
    book.active["B2"].number_format = "0%"
    book.active["B2"].comment = openpyxl.comments.Comment("7 kg", "Kim")
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save(file := io.BytesIO())
    return file.getvalue()


def rows_of(data, **options):
    return read_sheet(data, **options).cells.to_numpy().tolist()


SPELLINGS = {
    "plain": lambda xml: xml,
    "prefix": lambda xml: re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
    "type first": lambda xml: re.sub(r'(s="\d+") (t="\w+")', r"\2 \1", xml),
    "address last": lambda xml: re.sub(r'(r="\w+") ([st]="\w+")', r"\2 \1", xml),
    "no addresses": lambda xml: re.sub(r' r="\w+"', "", xml),
    "indented": lambda xml: xml.replace("><c", ">\n  <c"),
    "vast dimension": lambda xml: xml.replace("A1:C3", "A1:XFD1048576"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_xlsx_spellings(spelling):
    assert rows_of(edited(squad(), SPELLINGS[spelling])) == TABLE


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_comments_are_no_cells_and_a_hidden_sheet_is_read_only_by_name(tmp_path, extension):
    (path := tmp_path / "squad.xlsx").write_bytes(squad())
    path = saved_by_libreoffice(path, extension)
    for sheet in (None, "sheet copy"):
        assert [row[:2] for row in rows_of(path, sheet=sheet)] == [row[:2] for row in TABLE]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (edited(squad(), lambda xml: xml.replace("book.xml", "book.bin"), "_rels/.rels"), "Save it as xlsx"),
        (ods("", manifest="<manifest:encryption-data/>"), "password"),
        (ods("", kind="text"), "not a table"),
        (zipped({"squad.csv": "name"}), "not a table"),
        (edited(squad(), lambda xml: xml[: xml.index("B3")]), "damaged"),
    ],
    ids=["xlsb", "locked ods", "odt", "zip", "sheet cut off"],
)
def test_what_cannot_be_read_says_why(data, message):
    with pytest.raises(InputError, match=message):
        read_sheet(data)
