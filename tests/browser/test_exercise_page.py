import re

import pytest

import sportsrisk
from sportsrisk.club.squad.models import save_model
from sportsrisk.club.store.access import Actor
from sportsrisk.tasks.exercise.simulator import simulate
from sportsrisk.tasks.exercise.statuses import ClearanceStatus
from tests.squad import ago, history, store

CLUB = Actor("club")


def answer(tab, question, word):
    tab.main.get_by_test_id("stButtonGroup").filter(has_text=question).get_by_text(word, exact=True).click()
    tab.settle()


@pytest.mark.filterwarnings("ignore:Not factors")
def test_clearance_needs_no_model_and_no_model_softens_it(club):
    assert "Not screened" in club.open("exercise").text
    club.main.get_by_text("No symptoms").click()
    answer(club, "Known cardiovascular", "No")
    answer(club, "Exercises regularly", "Yes")
    club.choose("Intended intensity", "vigorous")
    assert "Still to answer: diastolic pressure" in club.fill("Resting systolic", 120).text
    assert "Clearance not needed" in club.fill("Resting diastolic", 75).text
    assert "The doctor has to say" in club.fill("Any other, in words", "heartburn").text
    answer(club, "count as cardiovascular", "No")
    assert "Clearance not needed" in club.text
    answer(club, "Medical history", "Diabetes")
    assert "Medical clearance needed" in club.text

    # Stripped of its mark and of most factors, a simulated table stands in for a club's own.
    table = simulate(450, seed=2)[["age", "weight", "medical_history", "intensity", "adverse_event"]]
    save_model(CLUB, sportsrisk.train("exercise", table, "adverse_event", method="ridge"), "Past events")
    club.fill("Resting diastolic", 80)
    shown = club.fill("Weight", 170).fill("Age", 67).text
    assert "If an adverse event happens, the likeliest kind is" in shown
    assert "Age: 67" in club.click("Why", "tab").text
    shown += club.click("With another plan", "tab").text
    assert "Each column adds up to 100" in shown and "Medical clearance needed" in shown
    assert not re.search(r"\d ?%", shown)

    shown = club.fill("Resting systolic", 185).text
    assert "Stop: no exercise" in shown and "No change of duration or intensity lifts the stop" in shown
    club.main.get_by_role("combobox", name="Athlete").fill("Player 7")
    club.page.keyboard.press("Enter")
    club.settle().click("Save to Player 7")
    (saved,) = history(CLUB, "exercise").itertuples()
    assert (saved.athlete, saved.status, saved.inputs["age"]) == ("Player 7", ClearanceStatus.STOP, 67)

    shown = club.click("Clear the form").text
    assert "Not screened" in shown and "likeliest kind" not in shown and "Save to" not in shown


def test_enter_picks_nothing_and_nothing_carries_over(club):
    store("Ann", "hold"), store("Bea", "hold")
    club.open("exercise").choose("Athlete", "Ann").type_day("Screened on", ago(40))
    for label in ("Any other symptom", "Any other, in words"):
        club.main.get_by_label(label).press_sequentially("none\n")
    assert "Still to answer: known disease" in club.settle().text and f"{ago(40):%d %b %Y}" in club.text
    shown = club.go("squad").go("exercise").text
    assert "Still to answer: known disease" in shown and f"Save to Ann for {ago(40):%d %b %Y}" in shown

    club.main.get_by_text("Collapse, seizure").click()
    assert "Emergency" in club.settle().text
    shown = club.choose("Athlete", "Bea").text
    assert "Still to answer: symptoms" in shown and f"Save to Bea for {ago(0):%d %b %Y}" in shown
    assert "Save to" not in club.type_day("Screened on", ago(-1)).text
    assert f"{ago(0):%d %b %Y}" in club.click("Clear the form").choose("Athlete", "Ann").text
