from io import BytesIO
from itertools import product
from types import SimpleNamespace

import pandas as pd
import pytest

from sportsrisk.tables import Choices, as_sheet, read_variables, template_bytes
from sportsrisk.tasks.exercise.definition import TASK
from sportsrisk.tasks.exercise.person import clearance_by_intensity
from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.exercise.statuses import ClearanceStatus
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
REASSURING = (ClearanceStatus.NOT_NEEDED, ClearanceStatus.UP_TO_MODERATE)


def people(*changes):
    return as_sheet(pd.DataFrame([{"athlete": "A", **HEALTHY, **change} for change in changes]))


def status(**change):
    return ClearanceStatus(clearances(people(change))["clearance"][0])


def advice(**change):
    return clearances(people(change))["clearance_advice"][0]


@pytest.mark.parametrize(
    ("active", "disease", "symptoms", "moderate", "vigorous"),
    [
        ("no", "no", "None", ClearanceStatus.UP_TO_MODERATE, ClearanceStatus.UP_TO_MODERATE),
        ("no", "yes", "None", ClearanceStatus.NEEDED, ClearanceStatus.NEEDED),
        ("no", "no", "chest pain", ClearanceStatus.STOP, ClearanceStatus.STOP),
        ("no", "yes", "chest pain", ClearanceStatus.STOP, ClearanceStatus.STOP),
        ("yes", "no", "None", ClearanceStatus.NOT_NEEDED, ClearanceStatus.NOT_NEEDED),
        ("yes", "yes", "None", ClearanceStatus.UP_TO_MODERATE, ClearanceStatus.NEEDED),
        ("yes", "no", "chest pain", ClearanceStatus.STOP, ClearanceStatus.STOP),
        ("yes", "yes", "chest pain", ClearanceStatus.STOP, ClearanceStatus.STOP),
    ],
)
def test_the_acsm_table(active, disease, symptoms, moderate, vigorous):
    person = HEALTHY | {"exercises_regularly": active, "known_disease": disease, "symptoms": symptoms}
    assert clearance_by_intensity(pd.DataFrame([person]))[1].tolist() == [moderate] * 3 + [vigorous] * 2


def test_every_symptom_stops_exercise():
    found = clearances(people(*({"symptoms": answer} for answer in (*SYMPTOMS.levels, "Yes", "TRUE", "1"))))
    assert set(found["clearance"]) == {ClearanceStatus.STOP}


@pytest.mark.parametrize("answer", ["none", "No", "nil", "0"])
def test_none_is_an_answer(answer):
    assert status(symptoms=answer) == ClearanceStatus.NOT_NEEDED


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
    assert (status(systolic=systolic, diastolic=diastolic) == ClearanceStatus.STOP) == stops


def test_raised_pressure_under_the_line_rules_out_vigorous_exercise():
    assert status(systolic="165") == status(diastolic="100") == ClearanceStatus.UP_TO_MODERATE
    assert "160/100" in advice(systolic="165")
    assert "160/100" not in advice(systolic="159")


def test_history_counts_as_known_disease_even_when_that_is_denied():
    found = clearances(people(*({"medical_history": level} for level in MEDICAL_HISTORY.levels)))
    counted = {
        level
        for level, one in zip(MEDICAL_HISTORY.levels, found["clearance"], strict=True)
        if one == ClearanceStatus.NEEDED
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
    assert status(**{question: blank}) == ClearanceStatus.NOT_SCREENED


def test_a_sheet_without_the_questions_is_not_screened():
    found = clearances(as_sheet(pd.DataFrame({"age": [30, 40]})))
    assert found["clearance"].tolist() == [ClearanceStatus.NOT_SCREENED] * 2


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"symptoms": "tight chest on stairs"}, ClearanceStatus.STOP),
        ({"symptoms": "headache; palpitations"}, ClearanceStatus.STOP),
        ({"symptoms": "None; dizziness"}, ClearanceStatus.STOP),
        ({"symptoms": "no chest pain but fainted twice"}, ClearanceStatus.STOP),
        ({"symptoms": "yes - see notes"}, ClearanceStatus.STOP),
        ({"symptoms": "no chest pain"}, ClearanceStatus.NOT_NEEDED),
        ({"symptoms": "胸痛"}, ClearanceStatus.UNCLEAR),
        ({"medical_history": "asthma; stroke in 2019"}, ClearanceStatus.NEEDED),
        ({"medical_history": "gout, diabetes"}, ClearanceStatus.NEEDED),
        ({"medical_history": "HOCM"}, ClearanceStatus.UNCLEAR),
        ({"known_disease": "diabetes"}, ClearanceStatus.NEEDED),
        ({"known_disease": "yes (see notes)"}, ClearanceStatus.NEEDED),
        ({"known_disease": "maybe"}, ClearanceStatus.UNCLEAR),
        (
            {"known_disease": "yes", "exercises_regularly": "sometimes", "intensity": "light"},
            ClearanceStatus.NEEDED,
        ),
        ({"known_disease": "yes", "intensity": "flat out"}, ClearanceStatus.NEEDED),
        ({"systolic": "120/80", "diastolic": None}, ClearanceStatus.NOT_NEEDED),
        ({"systolic": "19/12", "diastolic": None}, ClearanceStatus.UNCLEAR),
        ({"systolic": "190/95", "diastolic": None}, ClearanceStatus.STOP),
        ({"systolic": "150/115", "diastolic": None}, ClearanceStatus.STOP),
        ({"systolic": "1850"}, ClearanceStatus.STOP),
        ({"systolic": ">200"}, ClearanceStatus.STOP),
        ({"systolic": ">170"}, ClearanceStatus.UNCLEAR),
        ({"systolic": "0"}, ClearanceStatus.UNCLEAR),
        ({"systolic": "high"}, ClearanceStatus.UNCLEAR),
        ({"systolic": "12", "diastolic": "115"}, ClearanceStatus.STOP),
        ({"systolic": "60", "diastolic": "30"}, ClearanceStatus.UNCLEAR),
        ({"systolic": "80", "diastolic": "100"}, ClearanceStatus.UNCLEAR),
        ({"systolic": "<90"}, ClearanceStatus.UNCLEAR),
        ({"systolic": "96", "diastolic": "54"}, ClearanceStatus.NOT_NEEDED),
        ({"symptoms": "fever 39.5"}, ClearanceStatus.STOP),
        ({"symptoms": "sore knee"}, ClearanceStatus.UNCLEAR),
        ({"Comments": "concussion on Sunday"}, ClearanceStatus.STOP),
        ({"Have you ever fainted during exercise?": "Yes"}, ClearanceStatus.STOP),
        ({"Have you ever fainted during exercise?": "No"}, ClearanceStatus.NOT_NEEDED),
        ({"weather": "high temperature"}, ClearanceStatus.NOT_NEEDED),
        (
            {"medical_history": "fainted in training yesterday", "unlisted_condition_counts": "no"},
            ClearanceStatus.STOP,
        ),
        (
            {"medical_history": "concussion 2019", "unlisted_condition_counts": "no"},
            ClearanceStatus.NOT_NEEDED,
        ),
        ({"state": "dizzy"}, ClearanceStatus.STOP),
        ({"medical_history": "?"}, ClearanceStatus.UNCLEAR),
        ({"ECG": "abnormal"}, ClearanceStatus.NOT_SCREENED),
        ({"weight": "heavy"}, ClearanceStatus.NOT_SCREENED),
        (
            {"Team": "Reserves", "Date": "01/02/2026", "adverse_event": "arrhythmia"},
            ClearanceStatus.NOT_NEEDED,
        ),
    ],
)
def test_a_bad_cell_never_hides_a_warning_sign(change, expected):
    assert status(**change) == expected


@pytest.mark.parametrize(
    "history", ["ACL reconstruction 2021", "heartburn", "family history of heart disease"]
)
def test_the_doctor_says_whether_an_unlisted_condition_counts(history):
    assert status(medical_history=history) == ClearanceStatus.UNCLEAR and history in advice(
        medical_history=history
    )
    assert status(medical_history=history, unlisted_condition_counts="yes") == ClearanceStatus.NEEDED
    assert status(medical_history=history, unlisted_condition_counts="no") == ClearanceStatus.NOT_NEEDED
    assert (
        status(medical_history=f"{history}; diabetes", unlisted_condition_counts="no")
        == ClearanceStatus.NEEDED
    )


def test_an_unknown_column_withholds_clearance_until_it_is_ignored():
    sheet = people({"Locker": "12"}, {})
    assert clearances(sheet)["clearance"].tolist() == [
        ClearanceStatus.NOT_SCREENED,
        ClearanceStatus.NOT_NEEDED,
    ]
    assert "Locker" in clearances(sheet)["clearance_advice"][0]
    assert set(clearances(sheet, Choices(ignore=["Locker"]))["clearance"]) == {ClearanceStatus.NOT_NEEDED}


def test_tick_boxes_stand_in_for_the_list_only_if_they_cover_the_heart():
    asked = {"symptoms": None, "Chest pain?": "no", "Fainting?": "no", "Palpitations?": "no"}
    assert status(**asked) == ClearanceStatus.NOT_SCREENED
    assert status(**asked, **{"Short of breath?": "no"}) == ClearanceStatus.NOT_NEEDED


def test_an_emergency_says_so():
    assert advice(symptoms="collapsed, not responding").startswith("Emergency")
    assert "Emergency:" not in advice(symptoms="palpitations")


def test_a_bad_cell_is_quoted_and_touches_only_its_own_row():
    found = clearances(people({}, {"medical_history": "HOCM"}, {}))
    assert found["clearance"].tolist() == [
        ClearanceStatus.NOT_NEEDED,
        ClearanceStatus.UNCLEAR,
        ClearanceStatus.NOT_NEEDED,
    ]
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
    return TASK.answer(answers, SimpleNamespace(sheet=people(change), choices=Choices()), model).table


def test_clearance_leads_the_answers_even_when_the_model_abstains():
    found = finished(None, float("nan"), EVENT.levels, systolic="200")
    assert list(found)[:3] == ["clearance", "likeliest_event_if_any", "share_among_events"]
    assert found["clearance"][0] == ClearanceStatus.STOP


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
