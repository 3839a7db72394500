"""Small tables and variables for the tests of reading and writing."""

import io
import shutil
import subprocess

import openpyxl
import pytest

from sportsrisk.tables import Choices, Variable, read_sheet, read_variables

CK = Variable("ck", "Creatine kinase", unit="U/L", aliases=("cpk",), units={"µkat/L": 60}, possible=(1, 2e6))
HB = Variable(
    "hb", "Haemoglobin", unit="g/L", aliases=("hgb",), units={"g/dL": 10, "mmol/L": 16.11}, possible=(25, 260)
)
WEIGHT = Variable("weight", "Weight", unit="kg", units={"lb": 0.45359237}, possible=(10, 400))
INJURED = Variable("injured", "Injured", "category", levels=("no", "yes"))
HISTORY = Variable("history", "Medical history", "multi", levels=("asthma", "diabetes", "pain, chest"))
ATHLETE = Variable("athlete", "Athlete", "id", aliases=("id", "name"))
DATE = Variable("date", "Date", "date")


def sheet_of(text, **options):
    return read_sheet(text.encode(), name="squad.csv", **options)


def column_of(header, cells, separator=",", **options):
    """A sheet with these cells under one header, beside a column of names."""
    lines = [f'who{separator}"{header}"', *(f'p{n}{separator}"{cell}"' for n, cell in enumerate(cells))]
    return sheet_of("\n".join(lines) + "\n", **options)


def readings_of(variable, cells, header=None, choices=None, **options):
    return read_variables(
        column_of(header or variable.name, cells, **options), [variable], choices or Choices()
    )


def listed(series):
    """Values with None for missing, so that lists compare equal."""
    return series.astype(object).where(series.notna(), None).tolist()


def workbook_of(*merged, **sheets):
    """An xlsx file, written by another library than the product's. Merges are on the last sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def saved_by_libreoffice(path, extension):
    """The file as LibreOffice saves it in another format."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    profile, folder = (path.parent / "profile").as_uri(), path.parent / "converted"
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", extension]
    subprocess.run([*command, "--outdir", folder, path], check=True, capture_output=True, timeout=120)
    return folder / f"{path.stem}.{extension}"
