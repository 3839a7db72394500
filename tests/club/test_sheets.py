from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from sportsrisk.club.injuries.exposure_sheets import read_exposure
from sportsrisk.club.injuries.log import Exposure, Injury
from sportsrisk.club.injuries.sheets import INJURY_COLUMNS, read_injuries
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.results import add_results
from sportsrisk.club.squad.screenings import unscored_results
from sportsrisk.errors import InputError
from sportsrisk.tables import ChoiceNeededError, Choices, as_sheet, read_sheet, template_bytes
from sportsrisk.tasks.exercise.screening import clearances
from tests.messages import refused
from tests.squad import CLUB, latest_inputs


def sheet(*lines):
    return read_sheet("\n".join(lines).encode(), name="log.csv")


def test_a_physios_own_injury_sheet_is_understood():
    log = sheet(
        "Player;Injury date;Body part;Session;Return date;Days out;Notes",
        "Ana;13.03.2023;Hamstrings;Game;20.03.2023;7;grade 2",
        "Bo;13.03.2023;Left soleus;;;6;",
        "Cy;14.03.2023;Groin;Practice;;;",
    )
    assert read_injuries(log, Choices()) == [
        Injury("Ana", date(2023, 3, 13), "hamstring", "match", date(2023, 3, 20), "grade 2"),
        Injury("Bo", date(2023, 3, 13), "calf", "not stated", date(2023, 3, 20)),
        Injury("Cy", date(2023, 3, 14), "hip and groin", "training"),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [("Bo,2023-03-13,leg", "leg"), (",2023-03-13,knee", "fill in “Athlete”"), ("Bo,soon,knee", "soon")],
)
def test_a_cell_that_cannot_be_used_stops_the_import_and_is_named(row, message):
    log = sheet("athlete,date,region", "Ana,2023-03-13,knee", "Al,2023-03-14,knee", row)
    with pytest.raises(InputError, match=f"log.csv.*{message}"):
        read_injuries(log, Choices())


def test_a_sheet_that_cannot_say_who_is_back_is_refused():
    with refused("no_return_column"):
        read_injuries(sheet("athlete,date,region", "Ana,2023-03-13,knee"), Choices())


def test_the_template_once_filled_in_is_read():
    workbook = load_workbook(BytesIO(template_bytes(INJURY_COLUMNS)))
    for column, value in enumerate(["Ana", date(2023, 3, 13), "calf", "match"], 1):
        workbook.active.cell(2, column, value)
    workbook.save(filled := BytesIO())
    injuries = read_injuries(read_sheet(filled.getvalue(), name="injuries.xlsx"), Choices())
    assert injuries == [Injury("Ana", date(2023, 3, 13), "calf", "match")]


@pytest.mark.parametrize(("header", "cell"), [("Hours", 1.5), ("Minutes", 90), ("Exposure (min)", 90)])
def test_exposure_comes_in_hours_or_minutes(header, cell):
    log = sheet(f"Name,Date,Session,{header}", f"Ana,2023-03-13,match,{cell}")
    assert read_exposure(log, Choices()) == [Exposure("Ana", date(2023, 3, 13), 1.5, "match")]


@pytest.mark.parametrize(
    ("headers", "cells", "expected"),
    [
        ("Hours,Minutes", "1,30", [(1.5, "not stated")]),
        ("Hours,Minutes", "1.5,90", [(1.5, "not stated")]),
        ("Exposure", "1:30", [(1.5, "not stated")]),
        ("Duration (min)", "1:30", [(1.5, "not stated")]),
        ("Minutes", "1:30", [(1.5, "not stated")]),
        ("Minutes played", "90:00", [(1.5, "match")]),
        ("Duration", "0:45:00", [(0.75, "not stated")]),
        ("Training minutes,Minutes played", "60,90", [(1, "training"), (1.5, "match")]),
        ("Training minutes,Minutes played", "60,0", [(1, "training")]),
    ],
)
def test_exposure_loses_no_column_of_time(headers, cells, expected):
    log = read_exposure(sheet(f"Name,Date,{headers}", f"Ana,2023-03-13,{cells}"), Choices())
    assert [(session.hours, session.setting) for session in log] == expected


def test_a_bare_90_may_be_hours_or_minutes():
    log = sheet("Name,Date,Exposure", "Ana,2023-03-13,90")
    with refused("which_unit", kind=ChoiceNeededError):
        read_exposure(log, Choices())
    assert read_exposure(log, Choices(units={"Exposure": "min"}))[0].hours == 1.5


def test_a_return_is_found_under_date_recovered():
    log = sheet("person_id,date_injured,date_recovered,body_region", "ana,2025-09-01,2025-09-15,Hamstring")
    assert read_injuries(log, Choices()) == [
        Injury("ana", date(2025, 9, 1), "hamstring", "not stated", date(2025, 9, 15))
    ]


def test_a_screening_without_a_model_keeps_every_factor_but_not_the_outcome():
    table = sheet("Name,Body mass (lb),Jump,Notes,injured", "Ana,220,31,fine,yes", "Bo,,28,ok,no")
    first, second = unscored_results("injury", table, Choices(), date(2023, 7, 1))
    assert first.inputs == {"body_mass": pytest.approx(99.79, abs=0.01), "Jump": 31}
    assert (second.status, second.inputs["body_mass"]) == ("", None)


def test_stored_answers_keep_the_red_flags_that_could_not_be_read():
    def clearance(table):
        return clearances(as_sheet(table))

    table = sheet("athlete,blood pressure,symptoms", "Ana,190/115,None", "Bo,120,tight chest", "Cy,120,None")
    results = unscored_results("exercise", table, Choices(), date(2023, 7, 1), clearance(table))
    add_results(CLUB, "exercise", results, ImportSource())
    again = clearance(latest_inputs(CLUB, "exercise"))["clearance"].tolist()
    assert again == [result.status for result in results]
    assert [status.startswith("stop") for status in again] == [True, True, False]
