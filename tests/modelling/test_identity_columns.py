"""One way to find the athlete and the date, whatever reads the file."""

import pandas as pd
import pytest

import sportsrisk
from sportsrisk.club.injuries.exposure_sheets import read_exposure
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import Choices, as_sheet, match_columns, read_variables
from sportsrisk.tasks.registry import get_task
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DAYS = ["2026-03-13", "2026-03-14", "2026-03-15", "2026-03-16"]


@pytest.mark.parametrize(
    ("who", "when"),
    [
        ("Participant ID", "datestring"),
        ("record_id", "Timestamp"),
        ("sub_id", "Date of assessment"),
        ("What is your full name?", "Session date"),
        ("Spieler", "Datum"),
    ],
)
def test_the_load_check_training_and_imports_find_the_same_columns(who, when):
    blood = pd.DataFrame({who: "P7", when: DAYS, "sex": "f", "CK": [90, 95, 100, 240], "Urea": 5, "Hb": 135})
    assert sportsrisk.check_load(blood[::-1])["status"].tolist() == ["hold", "raise", "raise", "raise"]

    screening = squad(60)[["Jump (cm)", "hurt"]].assign(**{who: [*range(30)] * 2, when: DAYS * 15})
    found = prepare(get_task("injury"), screening, "hurt").readings.headers
    assert (found["athlete"], found["date"]) == (who, when)

    first, *_ = read_exposure(as_sheet(blood[[who, when]].assign(Hours=1)), Choices())
    assert (first.athlete, first.day.isoformat()) == ("P7", DAYS[0])


def test_a_first_and_a_last_name_are_one_name():
    sheet = as_sheet(pd.DataFrame({"First name": ["Ann", "Bo"], "Last name": "Lee"}))
    assert read_variables(sheet, [ATHLETE]).values["athlete"].tolist() == ["Ann Lee", "Bo Lee"]


def test_the_day_of_collection_outranks_the_reports():
    table = pd.DataFrame({"Report date": DAYS[1:], "Date of birth": "2001-05-05", "Collected on": DAYS[:-1]})
    assert match_columns(as_sheet(table), [DATE]) == {"date": "Collected on"}


@pytest.mark.parametrize("header", ["Sample ID", "Team name", "Tester"])
def test_somebody_elses_name_or_number_is_not_the_athletes(header):
    table = pd.DataFrame({header: [f"X{n % 12}" for n in range(36)], "Date of birth": "2001-05-05"})
    assert match_columns(as_sheet(table), [ATHLETE, DATE]) == {}


@pytest.mark.parametrize(
    "columns",
    [
        {"ID": range(1, 9), "Name": ["Ann", "Bea"] * 4},
        {"Name": "Ann", "Surname": ["Lee", "Ray"] * 4},
        {"Name": "The coach", "Athlete name": ["Ann", "Bea"] * 4},
        {"ID": ["007", "008"] * 3 + ["7", "8"]},
        {"Name": ["Ann", "Bea"] * 4, "Collected": [DAYS[0], *[None] * 7]},
    ],
)
def test_each_athlete_keeps_their_own_baseline(columns):
    blood = {
        "Date": sorted(DAYS * 2),
        "sex": "f",
        "CK": [90, 240, 95, 245, 100, 250, 240, 240],
        "Urea": 5,
        "Hb": 135,
    }
    assert sportsrisk.check_load(pd.DataFrame(columns | blood))["status"].tolist()[-2:] == ["hold", "raise"]
