from io import BytesIO
from itertools import product
from types import SimpleNamespace

import pandas as pd
import pytest

from sportsrisk.tables import Choices, as_sheet, read_variables, template_bytes
from sportsrisk.tasks.exercise.clearance import Status
from sportsrisk.tasks.exercise.definition import TASK, finish
from sportsrisk.tasks.exercise.person import clearance_by_intensity
from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.exercise.variables import EVENT, MEDICAL_HISTORY, SYMPTOMS, are_events

HEALTHY = {
    "symptoms": "None",
    "known_disease": "no",
    "exercises_regularly": "yes",
    "intensity": "vigorous",
    "systolic": "120",
    "diastolic": "75",
    "medical_history": "None",
}
REASSURING = (Status.NOT_NEEDED, Status.UP_TO_MODERATE)


def people(*changes):
    return as_sheet(pd.DataFrame([{"athlete": "A", **HEALTHY, **change} for change in changes]))


def status(**change):
    return Status(clearances(people(change))["clearance"][0])


def advice(**change):
    return clearances(people(change))["clearance_advice"][0]


@pytest.mark.parametrize(
    ("active", "disease", "symptoms", "moderate", "vigorous"),
    [
        ("no", "no", "None", Status.UP_TO_MODERATE, Status.UP_TO_MODERATE),
        ("no", "yes", "None", Status.NEEDED, Status.NEEDED),
        ("no", "no", "chest pain", Status.STOP, Status.STOP),
        ("no", "yes", "chest pain", Status.STOP, Status.STOP),
        ("yes", "no", "None", Status.NOT_NEEDED, Status.NOT_NEEDED),
        ("yes", "yes", "None", Status.UP_TO_MODERATE, Status.NEEDED),
        ("yes", "no", "chest pain", Status.STOP, Status.STOP),
        ("yes", "yes", "chest pain", Status.STOP, Status.STOP),
    ],
)
def test_the_acsm_table(active, disease, symptoms, moderate, vigorous):
    person = HEALTHY | {"exercises_regularly": active, "known_disease": disease, "symptoms": symptoms}
    assert clearance_by_intensity(pd.DataFrame([person]))[1].tolist() == [moderate] * 3 + [vigorous] * 2


def test_every_symptom_stops_exercise():
    found = clearances(people(*({"symptoms": answer} for answer in (*SYMPTOMS.levels, "Yes", "TRUE", "1"))))
    assert set(found["clearance"]) == {Status.STOP}


@pytest.mark.parametrize("answer", ["none", "No", "nil", "0"])
def test_none_is_an_answer(answer):
    assert status(symptoms=answer) == Status.NOT_NEEDED


@pytest.mark.parametrize(
    ("systolic", "diastolic", "stops"),
    [
        ("179", "109", False),
        ("180", "80", True),
        ("130", "110", True),
        ("185", None, True),
        (None, "115", True),
    ],
)
def test_either_pressure_reaches_the_stop_line(systolic, diastolic, stops):
    assert (status(systolic=systolic, diastolic=diastolic) == Status.STOP) == stops


def test_raised_pressure_under_the_line_rules_out_vigorous_exercise():
    assert status(systolic="165") == status(diastolic="100") == Status.UP_TO_MODERATE
    assert "160/100" in advice(systolic="165")
    assert "160/100" not in advice(systolic="159")


def test_history_counts_as_known_disease_even_when_that_is_denied():
    found = clearances(people(*({"medical_history": level} for level in MEDICAL_HISTORY.levels)))
    counted = {
        level
        for level, one in zip(MEDICAL_HISTORY.levels, found["clearance"], strict=True)
        if one == Status.NEEDED
    }
    assert counted == {
        "diabetes",
        "coronary heart disease",
        "cardiomyopathy",
        "chronic atrial fibrillation",
        "chronic heart failure",
        "chronic kidney disease",
        "nephrotic syndrome",
        "chronic glomerulonephritis",
    }
    assert "asthma" in advice(medical_history="asthma")


@pytest.mark.parametrize("question", [name for name in HEALTHY if name != "medical_history"])
@pytest.mark.parametrize("blank", [None, "n/a", "?"])
def test_a_blank_answer_is_not_screened(question, blank):
    assert status(**{question: blank}) == Status.NOT_SCREENED


def test_a_sheet_without_the_questions_is_not_screened():
    found = clearances(as_sheet(pd.DataFrame({"age": [30, 40]})))
    assert found["clearance"].tolist() == [Status.NOT_SCREENED] * 2


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"symptoms": "tight chest on stairs"}, Status.STOP),
        ({"symptoms": "headache; palpitations"}, Status.STOP),
        ({"symptoms": "None; dizziness"}, Status.STOP),
        ({"symptoms": "no chest pain but fainted twice"}, Status.STOP),
        ({"symptoms": "yes - see notes"}, Status.STOP),
        ({"symptoms": "no chest pain"}, Status.NOT_NEEDED),
        ({"symptoms": "胸痛"}, Status.UNCLEAR),
        ({"medical_history": "asthma; stroke in 2019"}, Status.NEEDED),
        ({"medical_history": "gout, diabetes"}, Status.NEEDED),
        ({"medical_history": "HOCM"}, Status.UNCLEAR),
        ({"known_disease": "diabetes"}, Status.NEEDED),
        ({"known_disease": "yes (see notes)"}, Status.NEEDED),
        ({"known_disease": "maybe"}, Status.UNCLEAR),
        ({"known_disease": "yes", "exercises_regularly": "sometimes", "intensity": "light"}, Status.NEEDED),
        ({"known_disease": "yes", "intensity": "flat out"}, Status.NEEDED),
        ({"systolic": "120/80", "diastolic": None}, Status.NOT_NEEDED),
        ({"systolic": "19/12", "diastolic": None}, Status.UNCLEAR),
        ({"systolic": "190/95", "diastolic": None}, Status.STOP),
        ({"systolic": "150/115", "diastolic": None}, Status.STOP),
        ({"systolic": "1850"}, Status.STOP),
        ({"systolic": ">200"}, Status.STOP),
        ({"systolic": ">170"}, Status.UNCLEAR),
        ({"systolic": "0"}, Status.UNCLEAR),
        ({"systolic": "high"}, Status.UNCLEAR),
        ({"systolic": "12", "diastolic": "115"}, Status.STOP),
        ({"systolic": "60", "diastolic": "30"}, Status.UNCLEAR),
        ({"systolic": "80", "diastolic": "100"}, Status.UNCLEAR),
        ({"systolic": "<90"}, Status.UNCLEAR),
        ({"systolic": "96", "diastolic": "54"}, Status.NOT_NEEDED),
        ({"symptoms": "fever 39.5"}, Status.STOP),
        ({"symptoms": "sore knee"}, Status.UNCLEAR),
        ({"Comments": "concussion on Sunday"}, Status.STOP),
        ({"Have you ever fainted during exercise?": "Yes"}, Status.STOP),
        ({"Have you ever fainted during exercise?": "No"}, Status.NOT_NEEDED),
        ({"weather": "high temperature"}, Status.NOT_NEEDED),
        (
            {"medical_history": "fainted in training yesterday", "unlisted_condition_counts": "no"},
            Status.STOP,
        ),
        ({"medical_history": "concussion 2019", "unlisted_condition_counts": "no"}, Status.NOT_NEEDED),
        ({"state": "dizzy"}, Status.STOP),
        ({"medical_history": "?"}, Status.UNCLEAR),
        ({"ECG": "abnormal"}, Status.NOT_SCREENED),
        ({"weight": "heavy"}, Status.NOT_SCREENED),
        ({"Team": "Reserves", "Date": "01/02/2026", "adverse_event": "arrhythmia"}, Status.NOT_NEEDED),
    ],
)
def test_a_bad_cell_never_hides_a_warning_sign(change, expected):
    assert status(**change) == expected


@pytest.mark.parametrize(
    "history", ["ACL reconstruction 2021", "heartburn", "family history of heart disease"]
)
def test_the_doctor_says_whether_an_unlisted_condition_counts(history):
    assert status(medical_history=history) == Status.UNCLEAR and history in advice(medical_history=history)
    assert status(medical_history=history, unlisted_condition_counts="yes") == Status.NEEDED
    assert status(medical_history=history, unlisted_condition_counts="no") == Status.NOT_NEEDED
    assert status(medical_history=f"{history}; diabetes", unlisted_condition_counts="no") == Status.NEEDED


def test_an_unknown_column_withholds_clearance_until_it_is_ignored():
    sheet = people({"Locker": "12"}, {})
    assert clearances(sheet)["clearance"].tolist() == [Status.NOT_SCREENED, Status.NOT_NEEDED]
    assert "Locker" in clearances(sheet)["clearance_advice"][0]
    assert set(clearances(sheet, Choices(ignore=["Locker"]))["clearance"]) == {Status.NOT_NEEDED}


def test_tick_boxes_stand_in_for_the_list_only_if_they_cover_the_heart():
    asked = {"symptoms": None, "Chest pain?": "no", "Fainting?": "no", "Palpitations?": "no"}
    assert status(**asked) == Status.NOT_SCREENED
    assert status(**asked, **{"Short of breath?": "no"}) == Status.NOT_NEEDED


def test_an_emergency_says_so():
    assert advice(symptoms="collapsed, not responding").startswith("Emergency")
    assert "Emergency:" not in advice(symptoms="palpitations")


def test_a_bad_cell_is_quoted_and_touches_only_its_own_row():
    found = clearances(people({}, {"medical_history": "HOCM"}, {}))
    assert found["clearance"].tolist() == [Status.NOT_NEEDED, Status.UNCLEAR, Status.NOT_NEEDED]
    assert "HOCM" in found["clearance_advice"][1]


def test_no_mix_of_blank_and_unreadable_answers_reassures():
    questions = [name for name in HEALTHY if name != "medical_history"]
    mixes = [
        {name: cell for name, cell in zip(questions, cells, strict=True) if cell != "good"}
        for cells in product(("good", None, "xyz"), repeat=len(questions))
    ]
    found = clearances(people(*mixes))["clearance"]
    assert found.isin(REASSURING).tolist() == [not mix for mix in mixes]


def test_the_template_asks_every_question():
    template = pd.read_excel(BytesIO(template_bytes(TASK.variables)), engine="calamine")
    sheet = as_sheet(pd.DataFrame([["1"] * template.shape[1]], columns=template.columns))
    assert set(read_variables(sheet, TASK.variables).headers) == {one.name for one in TASK.variables}


def finished(prediction, probability, classes, **change):
    answers = pd.DataFrame({"prediction": [prediction], "probability": [probability], "note": [""]})
    model = SimpleNamespace(classes=classes, source=SimpleNamespace(label="event"))
    return finish(answers, SimpleNamespace(sheet=people(change), choices=Choices()), model)


def test_clearance_leads_the_answers_even_when_the_model_abstains():
    found = finished(None, float("nan"), EVENT.levels, systolic="200")
    assert list(found)[:3] == ["clearance", "likeliest_event_if_any", "share_among_events"]
    assert found["clearance"][0] == Status.STOP


def test_other_classes_keep_the_usual_columns():
    assert list(finished("A", 0.7, tuple("ABCD")))[:3] == [
        "clearance",
        "prediction",
        "probability",
    ]


def test_of_two_events_the_share_is_that_of_the_one_named():
    found = finished("falls", 0.2, ("falls", "shock"))
    assert found["share_among_events"][0] == pytest.approx(0.8)


def test_a_class_for_nothing_happening_makes_them_real_probabilities():
    assert are_events(["Falls", "Fracture", "Sudden death"])
    assert not are_events(["None", "Falls", "Sudden death"])
