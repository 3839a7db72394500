"""Whatever is added to a row, or garbled in it, the answer never reassures more."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from sportsrisk import ChoiceNeededError, check_load
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.exercise.simulator import simulate
from sportsrisk.tasks.exercise.statuses import ClearanceStatus
from tests.blood import WELL_CELLS, WELL_HEADERS, beside_normal_blood, checked, outcomes

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)

LOAD = {"refer": 0, "reduce": 1, "": 2, "hold": 3, "raise": 4}
CLEARANCE = {status.value: rank for rank, status in enumerate(ClearanceStatus)}
WELL = {
    "Sex": "male",
    "Date": "2026-03-02",
    "CK (U/L)": "200",
    "Urea (mmol/L)": "5",
    "Hb (g/dL)": "15",
    "LDH (U/L)": "150",
    "Ferritin": "80",
    "Troponin T (ng/L)": "5",
    "Urine protein": "negative",
    "Dark urine": "no",
    "Symptoms": "none",
}
UNWELL = {
    "Sex": ["7"],
    "CK (U/L)": ["700", "2000", "9000"],
    "Urea (mmol/L)": ["7.5", "9", "20"],
    "Hb (g/dL)": ["7", "12.5", "19"],
    "LDH (U/L)": ["400"],
    "Ferritin": ["8"],
    "Troponin T (ng/L)": ["400"],
    "Urine protein": ["2+"],
    "Dark urine": ["yes"],
    "Symptoms": ["chest pain", "sore knee", "collapsed"],
}
CHANGES = [(header, cell) for header, cells in UNWELL.items() for cell in cells]
BLOOD = pd.DataFrame([WELL, *(WELL | {header: cell} for header, cell in CHANGES)])
PEOPLE = simulate(40, 3).astype(str)

WORDS = (
    *("no", "not", "none", "fine", "ok", "or", "and", "but", "denies", "free", "pain", "fever", "chest"),
    *("urine", "dark", "H", "L", "N", "0", "1", "5,5", "x", "?", "-", ",", ".", ";", "/", "é", "痛"),
)
wordings = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join) | st.text(
    min_size=1, max_size=12
)
headers = st.text(min_size=1, max_size=12) | st.sampled_from(
    [
        "Comments",
        "Flag",
        "Range",
        "Unit",
        "Test",
        "Result",
        "Status",
        "Symptom free?",
        "CK flag",
        "CK-MB",
        "Temp",
    ]
)


def load_ranks(table):
    return check_load(table)["status"].map(LOAD)


def clearance_ranks(table):
    return clearances(as_sheet(table))["clearance"].map(CLEARANCE)


@pytest.mark.parametrize(("table", "ranks"), [(BLOOD, load_ranks), (PEOPLE, clearance_ranks)])
@seeded
@given(header=headers, cells=st.lists(wordings, min_size=1, max_size=4), place=st.floats(0, 1))
def test_a_further_column_never_makes_a_status_more_permissive(table, ranks, header, cells, place):
    longer = table.copy()
    longer.insert(round(place * table.shape[1]), header, np.resize(cells, len(table)), allow_duplicates=True)
    try:
        after = ranks(longer)
    except ChoiceNeededError:
        reject()  # a question gives no status at all
    assert (after <= ranks(table)).all()


@pytest.mark.parametrize(
    ("table", "header", "ranks"), [(BLOOD, "Symptoms", load_ranks), (PEOPLE, "symptoms", clearance_ranks)]
)
@seeded
@given(wording=wordings, joint=st.sampled_from(["; ", ". ", "\n"]), first=st.booleans())
def test_a_further_sentence_never_makes_a_status_more_permissive(table, header, ranks, wording, joint, first):
    longer = wording + joint + table[header] if first else table[header] + joint + wording
    assert (ranks(table.assign(**{header: longer})) <= ranks(table)).all()


@seeded
@given(
    noise=st.sampled_from(["?", "#", "§", "o", "l", "zq", "\ufffd", "#VALUE!"]),
    place=st.integers(0, 9),
    cut=st.integers(0, 12),
)
def test_garbling_a_cell_never_gives_raise(noise, place, cut):
    rows = [WELL | {header: cell[:place] + noise + cell[place + cut :]} for header, cell in CHANGES]
    assert "raise" not in set(check_load(pd.DataFrame(rows))["status"])


def test_the_rows_that_are_changed_cover_every_status():
    assert load_ranks(BLOOD).tolist().count(LOAD["raise"]) == 1 and load_ranks(BLOOD).nunique() == 4
    assert clearance_ranks(PEOPLE).nunique() >= 4


def test_administrative_columns_ask_nothing():
    extra = "Team,Position,Shirt number,Sample No.,Age,DOB,Lab ID,Date,Report date,Weight (kg)"
    cells = "Indiana,Wing,7,S-1042,24,2002-05-14,88123,2026-03-02,2026-03-03,71"
    answers = checked(f"Name,{WELL_HEADERS},{extra}", f"A,{WELL_CELLS},{cells}")
    assert (outcomes(answers), answers["note"][0]) == (["raise"], "")


def test_an_unknown_column_withholds_raise_only_where_it_is_filled_and_says_why():
    answers = beside_normal_blood("Glucose", "31", "", "n/a", "?")
    assert outcomes(answers) == ["hold", "raise", "raise", "hold"]
    assert "“Glucose”" in answers["note"][0] and "Keep the load" not in answers["advice"][0]
    assert set(beside_normal_blood("Glucose", "31", ignore=["Glucose"])["status"]) == {"raise"}


def test_ignoring_a_column_that_the_rules_read_silences_nothing():
    assert outcomes(beside_normal_blood("Troponin", "400", ignore=["Troponin"])) == ["refer today"]
