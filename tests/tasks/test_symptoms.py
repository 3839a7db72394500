"""The phrases in the two CSV files are model-written and model-labelled."""

import csv
from pathlib import Path

import pytest

from sportsrisk.tasks.symptoms.catalogue import SYMPTOMS
from sportsrisk.tasks.symptoms.text import read_text
from tests.blood import WELL_CELLS, WELL_HEADERS, beside_normal_blood, checked, outcomes


def phrases(name):
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("header", ["Symptoms", "Comments"])
@pytest.mark.parametrize(
    ("name", "least_stopped", "most_harmless_stopped"),
    [("symptom_phrases.csv", 124, 0), ("symptom_phrases_held_out.csv", 48, 0)],
)
def test_no_dangerous_phrase_gets_raise_or_misses_the_doctor(
    header, name, least_stopped, most_harmless_stopped
):
    rows = phrases(name)
    answers = beside_normal_blood(header, *(row["phrase"].replace('"', '""') for row in rows))
    answers = answers.assign(label=[row["label"] for row in rows])
    complaints, stopped = answers[answers["label"] != "none"], answers[answers["status"] == "refer"]
    assert (complaints["status"] != "raise").all() and (complaints["doctor"] != "").all()
    assert (stopped["label"] == "dangerous").sum() >= least_stopped
    assert (stopped["label"] != "dangerous").sum() <= most_harmless_stopped


@pytest.mark.parametrize("header", ["Symptoms", "Comments", "How do you feel today?"])
def test_everyday_wording(header):
    expected = {
        "chest pain": "refer today",
        "chest pain, fainted": "refer today",
        "fainted during training": "refer today",
        "concussion": "refer today",
        "fever 39.5": "refer today",
        "dark urine, severe muscle pain": "refer today",
        "No\nchest pain": "refer today",
        "never had chest pain like this": "refer today",
        "collapsed": "refer now",
        "had a fit": "refer now",
        "no pulse": "refer now",
        "hit his head, now vomiting": "refer now",
        "mild soreness, no weakness or swelling": "hold soon",
        "denies chest pain, fainted": "refer today",
        "denies pain, vomiting": "refer today",
        "denies headache and collapsed": "refer now",
        "blood and urine taken": "hold soon",
        "fell asleep early, sleepy": "hold soon",
        "no history of seizures": "raise",
        "no energy": "hold soon",
        "not well": "hold soon",
        "no good": "hold soon",
        "Schmerzen in der Brust": "hold soon",
        "no chest pain or dizziness": "raise",
        "denies fever, cough and vomiting": "raise",
        "feeling good": "raise",
        "urine isn't dark": "raise",
        "urine is not dark brown but black": "refer today",
        "chest is not sore, it is tight": "hold soon",
        "my arches collapse": "hold soon",
        "-": "raise",
    }
    assert dict(zip(expected, outcomes(beside_normal_blood(header, *expected)), strict=True)) == expected


def test_each_label_on_the_list_reads_as_itself_alone():
    assert [read_text(symptom.label).symptoms for symptom in SYMPTOMS] == [(symptom,) for symptom in SYMPTOMS]


def test_an_emergency_says_so_and_its_advice_names_no_symptom():
    emergency, stop = beside_normal_blood("Symptoms", "seizure", "palpitations")["advice"]
    assert emergency.startswith("Emergency") and "ambulance" in emergency and "seizure" not in emergency
    assert stop == "Stop training and see the doctor today."


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [
        ("Do you have dark urine?", "Yes", "No"),
        ("Dark urine", "Checked", "Unchecked"),
        ("Symptoms (choice=Severe muscle pain)", "Checked", "Unchecked"),
        ("symptoms___dark_urine", "1", "0"),
        ("Any symptoms? [Chest pain]", "x", ""),
        ("ChestPain (0=no, 1=yes)", "1", "0"),
        ("Have you ever collapsed or fainted?", "TRUE", "FALSE"),
        ("Dizziness (0-6)", "3", "0"),
        ("Temperature (°C)", "38.4", "36.8"),
        ("Fever", "101.3", "98.2"),
        ("Any chest pain since your previous test?", "yes", "no"),
        ("Any symptoms today?", "yes", "no"),
    ],
)
def test_a_question_or_tick_box_stops_only_the_row_that_says_yes(header, yes, no):
    assert outcomes(beside_normal_blood(header, yes, no)) == ["refer today", "raise"]


def test_boxes_side_by_side():
    boxes = ",".join(f"Symptoms (choice={name})" for name in ("Fever", "Runny nose", "None"))
    ticks = ("Checked,Unchecked,Unchecked", "Unchecked,Checked,Unchecked", "Unchecked,Unchecked,Checked")
    answers = checked(f"{WELL_HEADERS},{boxes}", *(f"{WELL_CELLS},{row}" for row in ticks))
    assert outcomes(answers) == ["refer today", "hold soon", "raise"]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Dark urine", ["?", "not tested"], ["hold", "hold"]),
        ("Symptoms", ["?", "#REF!"], ["hold", "hold"]),
        ("Sore throat?", ["yes", "no"], ["hold soon", "raise"]),
        ("Feeling well?", ["no", "yes"], ["hold soon", "raise"]),
        ("Urine colour", ["dark brown", "straw"], ["refer today", "hold"]),
        ("Mono (%)", ["7"], ["hold"]),
        ("Concussion test passed", ["yes", "no"], ["hold", "hold"]),
        ("Doctor", ["Dr A", "chest pain"], ["hold", "refer today"]),
        ("Doctor", ["Dr A"], ["raise"]),
        ("Sample", ["haemolysed"], ["hold"]),
        ("Unit", ["First team"], ["hold"]),
        ("Interpretation", ["chest pain and collapsed"], ["refer now"]),
        ("Key", ["3f2a-aed-77"], ["hold"]),
        ("Previous concussion", ["yes", ""], ["hold", "raise"]),
    ],
)
def test_other_answers(header, cells, expected):
    assert outcomes(beside_normal_blood(header, *cells)) == expected


def test_ignoring_a_remarks_column_lets_no_symptom_pass():
    remarks = ("new boots", "sore knee", "fainted")
    assert outcomes(beside_normal_blood("Notes", *remarks)) == ["hold soon", "hold soon", "refer today"]
    assert outcomes(beside_normal_blood("Notes", *remarks, ignore="Notes")) == [
        "raise",
        "hold soon",
        "refer today",
    ]


def test_an_ignored_column_is_still_searched():
    assert outcomes(beside_normal_blood("Wellness", "7 of 10", "collapsed", ignore="Wellness")) == [
        "raise",
        "refer now",
    ]
