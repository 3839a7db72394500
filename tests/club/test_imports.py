import numpy as np
import pandas as pd
import pytest

from sportsrisk.club.blood.checks import check_and_store
from sportsrisk.club.squad.athletes import list_athletes, similar_names
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource, Receipt, list_imports, undo_import
from sportsrisk.club.squad.origin import is_simulated
from sportsrisk.club.squad.results import Result, add_results
from sportsrisk.errors import InputError
from sportsrisk.tables import as_sheet
from tests.messages import refused
from tests.squad import CLUB, DEMO, ago, cell_of, contents, history, latest_inputs, store

WEEK = [
    Result("Ana Silva", ago(7), "hold", inputs={"ck": np.float64(300), "urea": np.nan}),
    Result("Ana Silva", ago(0), "raise", inputs={"ck": 120.0, "urea": 5.0}),
    Result("Bo Berg", ago(0), "refer", inputs={"ck": ">2000", "urea": None}),
]


def test_a_repeat_adds_nothing():
    first = add_results(CLUB, "load", WEEK, ImportSource("week.csv"))
    before = contents()
    assert (first.added, first.new_athletes) == (3, 2)
    assert add_results(CLUB, "load", WEEK[::-1], ImportSource("copy.csv")) == Receipt(None, 0, 3, 0)
    assert contents() == before


def test_a_growing_file_adds_only_its_new_rows():
    add_results(CLUB, "load", WEEK[:2], ImportSource())
    receipt = add_results(CLUB, "load", WEEK, ImportSource())
    assert (receipt.added, receipt.repeated) == (1, 2)


def test_the_same_blood_judged_anew_replaces_its_status_and_counts_once():
    for status in ("hold", "reduce", "hold"):
        assert store("Ana Silva", status, inputs={"ck": 600.0}).added == 1
        assert cell_of("Ana Silva").status == status
    assert len(history(CLUB, "load")) == 1


def test_a_scored_screening_that_is_imported_again_without_a_model_keeps_its_flag():
    store("Ana Silva", "high risk", task="injury", inputs={"age": 20.0})
    assert store("Ana Silva", "", task="injury", inputs={"age": 20.0}).added == 0
    assert cell_of("Ana Silva", "injury").status == "high risk"


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (Result(" ", ago(0), "hold"), "entry_without_athlete"),
        (Result("Cy", ago(-3), "hold"), "entry_in_future"),
        (Result("ana silva", ago(0), "hold"), "similar_name"),
        (Result("Cy", ago(0), "hold", model_id=9), "model_of_other_workspace"),
        (Result("SIM-0001", ago(0), "hold"), "simulated_in_club"),
    ],
)
def test_one_bad_row_saves_nothing(bad, code):
    before = contents()
    with refused(code):
        add_results(CLUB, "load", [*WEEK, bad], ImportSource("week.csv"))
    assert contents() == before


def test_undo_leaves_the_store_as_it_was():
    store("Ana Silva", "hold", 30)
    before = contents()
    later = [*WEEK, Result("A. Silva", ago(1), "hold")]
    receipt = add_results(CLUB, "load", later, ImportSource(matches={"A. Silva": "Ana Silva"}))
    assert [entry.rows for entry in list_imports(CLUB)] == [4, 1]
    undo_import(CLUB, receipt.import_id)
    assert contents() == before
    with refused("already_undone"):
        undo_import(CLUB, receipt.import_id)


def test_a_confirmed_spelling_is_remembered_and_a_denied_one_is_someone_new():
    store("Ana Silva", "hold", 9)
    rows = [Result("A. Silva", ago(2), "hold"), Result("Anna Silva", ago(2), "hold")]
    add_results(
        CLUB, "load", rows, ImportSource(matches={"A. Silva": "Ana Silva", "Anna Silva": "Anna Silva"})
    )
    assert similar_names(CLUB, ["A. Silva", "Anna Silva"]) == {}
    store("A. Silva", "reduce")
    assert [athlete.name for athlete in list_athletes(CLUB)] == ["Ana Silva", "Anna Silva"]
    assert cell_of("Ana Silva").status == "reduce"


def test_demo_and_club_never_mix():
    with refused("real_in_demo"):
        add_results(DEMO, "load", WEEK, ImportSource(simulated=True))
    with refused("simulated_in_club"):
        add_results(CLUB, "load", WEEK, ImportSource(simulated=True))
    receipt = store("SIM-0001", "hold", actor=DEMO, inputs={"ck": 1.0})
    assert list_athletes(CLUB) == [] and history(CLUB, "load").empty
    with pytest.raises(InputError):
        undo_import(CLUB, receipt.import_id)
    assert latest_inputs(DEMO, "load")["data_origin"].tolist() == ["simulated"]


@pytest.mark.parametrize(
    ("name", "origin"), [("SIM-0001", None), ("sim-0001", None), ("Ana Silva", "Simulated rows")]
)
def test_club_refuses_whatever_training_would_call_simulated(name, origin):
    sheet = as_sheet(pd.DataFrame({"data_origin": [origin], "athlete": [name], "CK (U/L)": [200]}))
    assert is_simulated(sheet)
    with refused("simulated_in_club"):
        check_and_store(CLUB, sheet)


def test_latest_inputs_keep_bounds_and_gaps():
    add_results(CLUB, "load", WEEK, ImportSource())
    table = latest_inputs(CLUB, "load")
    assert table.columns.tolist() == ["athlete", "date", "ck", "urea"]
    assert table["ck"].tolist() == [120.0, ">2000"]
    assert table["urea"].isna().tolist() == [False, True]


def test_an_undo_takes_decisions_along_only_when_told_to():
    receipt = store("Al", "reduce")
    decide(CLUB, cell_of("Al").result_id, "hold", "Retested")
    with refused("import_has_decisions"):
        undo_import(CLUB, receipt.import_id)
    assert cell_of("Al").status == "hold"
    undo_import(CLUB, receipt.import_id, with_decisions=True)
    assert list_athletes(CLUB) == []
