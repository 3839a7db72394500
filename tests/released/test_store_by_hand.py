"""A store of the first release, which every later one must open whole."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from sportsrisk.club.accounts.users import sign_in
from sportsrisk.club.blood.checks import marker_trends
from sportsrisk.club.blood.training import blood_training_table
from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.injuries.log import get_log
from sportsrisk.club.injuries.outcomes import follow_up
from sportsrisk.club.squad.athletes import similar_names
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.imports import ImportSource, list_imports, undo_import
from sportsrisk.club.squad.results import Result, add_results
from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.folder import store_path
from tests.people import PASSWORD


@pytest.fixture
def doctor(home):
    home.mkdir()
    with closing(sqlite3.connect(store_path())) as store:
        store.executescript(Path(__file__).with_name("first_version.sql").read_text(encoding="utf-8"))
    return Actor("club", sign_in("lee", PASSWORD))


def test_all_of_it_reads_back(doctor):
    stopped, decided = squad_board(doctor)
    assert [cell.label for cell in stopped.cells.values()] == ["No result", "Refer", "Stop"]
    assert [cell.label for cell in decided.cells.values()] == ["High risk", "Reduce", "No result"]
    assert (stopped.name, stopped.cells["load"].stopped_since) == ("007", date(2024, 6, 20))
    assert (decided.advice("load"), decided.cells["injury"].verdict) == ("Pool only.", "too_few_cases")

    dossier = get_dossier(doctor, decided.athlete_id)
    assert "Still sore." in dossier.why("load")[-1] and "Body mass" in dossier.why("injury")[1]
    assert marker_trends(doctor, decided.athlete_id)["value"].tolist() == [6000, 300]
    assert blood_training_table(doctor).iloc[0, 2:].tolist() == [300, "reduce"]

    log = get_log(doctor)
    assert (log.injuries["days_lost"].tolist(), log.exposure["hours"].tolist()) == ([6], [1.5])
    assert follow_up(doctor).flags()[["flag", "injured"]].to_numpy().tolist() == [["high risk", 1]]
    assert similar_names(doctor, ["Player A"]) == {}


def test_its_imports_are_still_recognised_and_can_be_undone(doctor):
    again = Result("007", date(2024, 6, 20), "refer", inputs={"ck": ">2000"})
    assert add_results(doctor, "load", [again], ImportSource()).added == 0
    for entry in list_imports(doctor):
        undo_import(doctor, entry.id, with_decisions=True)
    assert squad_board(doctor) == []


def test_a_symptom_that_it_could_not_judge_now_waits_for_the_doctor(home):
    home.mkdir()
    with closing(sqlite3.connect(store_path())) as store, store:
        store.executescript(Path(__file__).with_name("first_version.sql").read_text(encoding="utf-8"))
        store.execute("UPDATE results SET note = 'The rules cannot judge the symptoms: ask the doctor.'")
    undecided, decided = (one.cells["load"] for one in squad_board(Actor("club", owner=True)))
    assert undecided.review.deadline == "soon" and decided.review is None
