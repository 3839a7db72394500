import csv
import io
import os
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from sportsrisk.tables import (
    answers_bytes,
    read_sheet,
    read_variables,
    table_bytes,
    template_bytes,
    with_answers,
    write_whole,
)
from sportsrisk.tasks.injury.statuses import BOARD
from tests.messages import refused
from tests.spreadsheets import ATHLETE, CK, DATE, HISTORY, INJURED, saved_by_libreoffice, sheet_of

SQUAD = (
    "id;=name;ck;reach;date;note\n"
    "007;=1+1;>2000;-3,5;2024-02-01;<b>x</b>\n"
    '008;@Zoë;72 kg;-;2024-02-02;"a ""b"", c"\n'
    "009;-2+3;15;-4;;http://example.org\n"
)
ANSWERS = pd.DataFrame(
    {"risk": ["high risk", "lower risk", None], "probability": [0.75, 0.1, None], "note": ["", "", "+why"]}
)


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode(), newline="")))


def test_csv_returns_cells_as_typed_and_runs_no_formula():
    assert rows_of(answers_bytes(sheet_of(SQUAD), ANSWERS, ".csv")) == [
        ["id", "'=name", "ck", "reach", "date", "note (input)", "risk", "probability", "note"],
        ["007", "'=1+1", ">2000", "-3,5", "2024-02-01", "<b>x</b>", "high risk", "0.75", ""],
        ["008", "'@Zoë", "72 kg", "-", "2024-02-02", 'a "b", c', "lower risk", "0.1", ""],
        ["009", "'-2+3", "15", "-4", "", "http://example.org", "", "", "'+why"],
    ]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_scored_file_can_be_scored_again(suffix):
    once = read_sheet(answers_bytes(sheet_of(SQUAD), ANSWERS, suffix, {"Model": "injury", "Rows": "122"}))
    twice = read_sheet(answers_bytes(once, ANSWERS, suffix))
    assert twice.cells.iloc[:, :9].to_numpy().tolist() == once.cells.to_numpy().tolist()
    assert twice.headers[-4:] == ["note (input) (input)", "risk", "probability", "note"]
    assert twice.frame["=name"][0] == "=1+1"


def test_a_workbook_has_values_colours_filters_and_the_model():
    book = openpyxl.load_workbook(
        io.BytesIO(answers_bytes(sheet_of(SQUAD), ANSWERS, ".xlsx", {"Verdict": "=no"}, BOARD.colours))
    )
    results = book["Results"]
    first = ["007", "=1+1", ">2000", -3.5, datetime(2024, 2, 1), "<b>x</b>", "high risk", 0.75, None]
    assert [cell.value for cell in results[2]] == first
    assert (results["C3"].value, results["C4"].value, results["D4"].value) == ("72 kg", 15, -4)
    assert not any(cell.data_type == "f" or cell.hyperlink for sheet in book for row in sheet for cell in row)
    assert len({results[cell].fill.fgColor.rgb for cell in ("G2", "G3", "F2")}) == 3
    assert (results.freeze_panes, results.auto_filter.ref) == ("B2", "A1:I4")
    assert [cell.value for cell in book["About"][1]] == ["Verdict", "=no"]


def test_markup_stays_text_in_a_workbook():
    frame = pd.DataFrame({"<r>&</r>": ["<r>a & b</r>"], "![a](b)": ["{=1+1}"]})
    assert read_sheet(table_bytes(frame, ".xlsx")).frame.equals(frame)


def test_libreoffice_opens_a_workbook_and_computes_nothing(tmp_path):
    path = tmp_path / "scored.xlsx"
    path.write_bytes(answers_bytes(sheet_of(SQUAD), ANSWERS, ".xlsx"))
    assert read_sheet(saved_by_libreoffice(path, "ods")).cells.equals(read_sheet(path).cells)


def test_headers_come_back_as_typed():
    data = answers_bytes(sheet_of(",Your  age ,t,t\n0,20,1,1\n"), ANSWERS[:1], ".csv")
    assert rows_of(data)[0][:4] == ["", "Your  age ", "t", "t"]


def test_a_frame_keeps_its_index_and_its_own_notes():
    scored = with_answers(pd.DataFrame({"note": ["a", "b", "c"]}, index=[5, 5, 1]), ANSWERS)
    assert scored.loc[1, ["note (input)", "note"]].tolist() == ["c", "+why"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_table_reads_back_equal(suffix):
    frame = pd.DataFrame({"id": ["01", "02"], "x": [-0.1, 1e-7], "n": [3, 4], "a": ["Zoë", "x, y"]})
    pd.testing.assert_frame_equal(read_sheet(table_bytes(frame, suffix)).frame, frame)


def test_another_format_is_refused():
    with refused("unknown_file_type", r"\.csv or \.xlsx"):
        table_bytes(ANSWERS, ".pdf")


def test_a_filled_template_reads_back():
    variables = [ATHLETE, DATE, CK, HISTORY, INJURED]
    empty = template_bytes(variables)
    with refused("no_rows"):
        read_sheet(empty)
    book, filled = openpyxl.load_workbook(io.BytesIO(empty)), io.BytesIO()
    rules = {str(rule.sqref)[0]: rule for rule in book["Data"].data_validations.dataValidation}
    assert [cell.value for (cell,) in book["Lists"][rules["E"].formula1.split("!")[1]]] == ["no", "yes"]
    assert book["Data"]["C1"].value == "Creatine kinase (U/L)"
    book["Data"].append(["007", datetime(2024, 2, 1), 300, "diabetes", "yes"])
    book.save(filled)
    values = read_variables(read_sheet(filled.getvalue()), variables).values
    assert values.iloc[0].tolist() == ["007", datetime(2024, 2, 1), 300, 2, "yes"]


def test_an_input_is_never_replaced(tmp_path):
    source, link = tmp_path / "squad.csv", tmp_path / "link.csv"
    source.write_bytes(b"kept")
    link.symlink_to(source)
    for path in (source, link):
        with refused("would_replace_input"):
            write_whole(path, b"lost", inputs=[source])
    assert source.read_bytes() == b"kept"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "scored.csv"
    write_whole(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with refused("cannot_write"):
        write_whole(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]
