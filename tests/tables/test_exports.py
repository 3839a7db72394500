"""Unedited exports of survey and data-capture programs give the answers of their clean twins."""

import csv
import io

import pytest

import sportsrisk
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.tables import read_sheet
from sportsrisk.tasks.registry import get_task
from tests.spreadsheets import workbook_of
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

CLEAN = squad(60)[["Jump (cm)", "Tight", "hurt"]].assign(Name=[f"Player {n}" for n in range(60)])
ROWS = CLEAN.to_numpy().tolist()
STAMP = "2026-03-13 10:{:02}:00".format
EXPORTS = {
    "Qualtrics": [
        ["StartDate", "Status", "Progress", "Duration (in seconds)", "ResponseId", "Q1", "Q2", "Q3", "Q4"],
        ["Start Date", "Response Type", "Progress", "Duration (in seconds)", "Response ID", *CLEAN.columns],
        [f'{{"ImportId":"QID{n}"}}' for n in range(9)],
        *(
            [STAMP(n), "IP Address", 100 - n % 3, 40 + n * 7 % 50, f"R_{n}x", *row]
            for n, row in enumerate(ROWS)
        ),
    ],
    "REDCap": [
        ["record_id", "redcap_event_name", *CLEAN.columns, "screening_complete"],
        *([n + 1, f"visit_arm_{n % 2 + 1}", *row, n % 3] for n, row in enumerate(ROWS)),
    ],
    "REDCap with a repeating form": [
        ["record_id", "redcap_repeat_instrument", "redcap_repeat_instance", *CLEAN.columns],
        *(
            line
            for n, (jump, *own) in enumerate(ROWS)
            for line in ([n + 1, None, None, None, *own], [n + 1, "jumps", 1, jump, None, None, None])
        ),
    ],
    "Google Forms": [
        ["Timestamp", "Email Address", *CLEAN.columns],
        *([f"3/13/2026 10:{n:02}:00", f"p{n}@example.org", *row] for n, row in enumerate(ROWS)),
    ],
    "Microsoft Forms": [
        ["ID", "Start time", "Completion time", "Email", *CLEAN.columns],
        *([n + 1, STAMP(n), STAMP(n), "anonymous", *row] for n, row in enumerate(ROWS)),
    ],
    "SPSS": [
        [*CLEAN.columns, "filter_$", "Retest"],
        *([*row, n % 2, " " if n % 2 else "#NULL!"] for n, row in enumerate(ROWS)),
    ],
}
EXPORTS["Qualtrics for Excel"] = [row for n, row in enumerate(EXPORTS["Qualtrics"]) if n != 2]
EXPORTS["Qualtrics under a title"] = [["Screening", *[None] * 8], [None] * 9, *EXPORTS["Qualtrics"]]
EXPORTS["Qualtrics with a gap"] = [EXPORTS["Qualtrics"][0], [None] * 9, *EXPORTS["Qualtrics for Excel"][1:]]


def as_csv(rows, separator=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


SAVERS = {
    "csv": as_csv,
    "utf-16 with tabs": lambda rows: as_csv(rows, "\t", "utf-16"),
    "xlsx": lambda rows: workbook_of(Data=rows),
}


@pytest.mark.parametrize("saved_as", SAVERS)
@pytest.mark.parametrize("program", EXPORTS)
def test_training_sees_the_answers_and_nothing_of_the_programs_own(program, saved_as):
    exported = prepare(get_task("injury"), read_sheet(SAVERS[saved_as](EXPORTS[program])), "hurt")
    clean = prepare(get_task("injury"), CLEAN, "hurt")
    assert [factor.label for factor in exported.schema.factors] == ["Jump", "Tight"]
    assert exported.sample.X.tolist() == clean.sample.X.tolist()
    assert exported.sample.y.tolist() == clean.sample.y.tolist()


BLOOD = ["CK (U/L)", "Urea (mmol/L)", "Hb (g/L)", "Sex"]
NORMAL = [200, 5, 150, "Male"]


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Record ID", *BLOOD, "Symptoms (choice=Chest pain)", "Symptoms (choice=Fever)", "Complete?"],
            [1, *NORMAL, "Checked", "Unchecked", "Complete"],
            [2, *NORMAL, "Unchecked", "Unchecked", "Incomplete"],
        ],
        [
            ["record_id", *BLOOD, "symptoms___chest_pain", "blood_complete"],
            [1, *NORMAL, 1, 2],
            [2, *NORMAL, 0, 2],
        ],
        *(
            [
                ["StartDate", "Progress", "ResponseId", "Q1", "Q2", "Q3", "Q4", "Q5", name],
                ["Start Date", "Progress", "Response ID", "Your name", *BLOOD, "Any fever or chills today?"],
                [STAMP(0), 100, "R_1", "Ann", *NORMAL, "Yes"],
                [STAMP(1), 100, "R_2", "Bo", *NORMAL, "No"],
            ]
            for name in ("Q6", "fc")
        ),
    ],
    ids=["REDCap labels", "REDCap raw", "Qualtrics numbered", "Qualtrics named"],
)
def test_a_ticked_symptom_refers_and_an_unticked_one_asks_nothing(rows):
    assert sportsrisk.check_load(read_sheet(as_csv(rows)))["status"].tolist() == ["refer", "raise"]


def test_footnotes_across_two_columns_are_no_athletes():
    rows = [
        ["Athlete", "Date", *BLOOD],
        *([name, "2026-03-13", *NORMAL] for name in ("Ann", "Bo")),
        ["Checked by", "the doctor", "", "", "", ""],
        ["Reference range", "", "30-200", "2.5-7.8", "130-170", ""],
    ]
    assert read_sheet(as_csv(rows)).cells["Athlete"].tolist() == ["Ann", "Bo"]


@pytest.mark.parametrize("name", ["Page", "Key", "Note"])
def test_the_last_athlete_is_no_footnote_whatever_their_name(name):
    rows = [["Name", "CK (U/L)"], ["Jones", 150], [name, 25_000]]
    assert sportsrisk.check_load(read_sheet(as_csv(rows)))["status"].tolist()[1] == "refer"


@pytest.mark.parametrize(
    ("remark", "expected"),
    [
        ("Ann fainted after training", ["hold", "raise"]),
        ("Troponin critical, phoned through", ["hold", "hold"]),
        ("taken before breakfast", ["raise", "raise"]),
    ],
)
def test_a_medical_remark_under_the_table_withholds_raise(remark, expected):
    data = as_csv([["Name", *BLOOD], ["Ann", *NORMAL], ["Bo", *NORMAL], ["Note:", remark]])
    for table in (read_sheet(data), sportsrisk.read_table(data)):
        assert sportsrisk.check_load(table)["status"].tolist() == expected


@pytest.mark.parametrize("name", ["Finished", "position"])
def test_a_question_is_read_even_under_an_administrative_name(name):
    rows = [
        ["StartDate", "Progress", "ResponseId", "Q1", "Q2", "Q3", "Q4", name],
        ["Start Date", "Progress", "Response ID", *BLOOD, "How did the run end?"],
        [STAMP(0), 100, "R_1", *NORMAL, "I fainted"],
    ]
    assert sportsrisk.check_load(read_sheet(as_csv(rows)))["status"].tolist() == ["refer"]
