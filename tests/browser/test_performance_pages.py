"""The Motivation and Race forecast pages."""

import numpy as np
import pandas as pd

import sportsrisk
from sportsrisk.club.squad.models import save_model
from sportsrisk.club.store.access import Actor
from sportsrisk.tasks.motivation.definition import TASK
from sportsrisk.tasks.motivation.profiles import PROFILES
from sportsrisk.tasks.race.simulator import simulate


def test_a_respondent_gets_a_type_and_a_group_its_mix(demo):
    demo.open("motivation")
    kind = TASK.simulate(120, 1)[TASK.outcome.name][0]
    assert PROFILES[kind].incentives[0] in demo.text
    assert " sure." in demo.text

    def toggle_habits():
        demo.main.get_by_text("Habits", exact=True).click()
        return demo.settle().main.get_by_role("combobox", name="I often snack")

    toggle_habits()
    demo.choose("I often snack", "Strongly disagree")
    assert not toggle_habits().count()
    assert "Missing" not in demo.text
    assert toggle_habits().input_value() == "Strongly disagree"
    toggle_habits()

    demo.click("Clear the form")
    assert toggle_habits().input_value() == ""
    assert "Answer more of the questions" in demo.text
    assert " sure." not in demo.text

    demo.click("A group", role="tab")
    assert "The mix of 120 respondents" in demo.text
    saved = demo.download("Download each person's type")
    assert saved.suggested_filename.startswith("SIMULATED")
    assert pd.read_excel(saved.path(), engine="calamine")["prediction"].isin(list(PROFILES)).sum() == 120


def test_a_model_without_skill_types_nobody(server, visit):
    random = np.random.default_rng(0)
    noise = pd.DataFrame(random.integers(5, size=(80, 3)), columns=list("abc")).assign(kind=["x", "y"] * 40)
    model = sportsrisk.train("motivation", noise, "kind", method="plain_svm")
    save_model(Actor("club"), model, "noise")

    text = visit(server, "club").open("motivation").text
    assert model.verdict.code == "no_skill"
    assert model.verdict.headline in text
    assert "One respondent" not in text


def test_a_log_is_forecast_once_its_speed_column_is_named(demo, tmp_path):
    assert "A simulated log" in demo.open("race").text

    path = tmp_path / "boat.log"
    simulate(150, 3).iloc[:, 1:4].rename(columns={"Boat speed (kn)": "Fahrt"}).to_csv(path, index=False)
    demo.upload(path)
    assert "No column was found for speed" in demo.text

    demo.choose("Boat speed", "Fahrt")
    expected = sportsrisk.forecast(path, speed="Fahrt").speed
    assert expected.range_in_words in demo.text
    assert "No wind data" in demo.text
    assert "A simulated log" not in demo.text

    assert "The paper's four kernels" in demo.click("The paper's method", role="tab").text
    assert "Minutes shown" in demo.click("Against actual", role="tab").text
    assert "Errors on the last 20%" in demo.click("Errors", role="tab").text
    assert len(pd.read_csv(demo.download("Download readings").path())) == 150


def test_a_speed_unit_that_is_not_understood_is_asked_for(demo, tmp_path):
    path = tmp_path / "boat.csv"
    log = simulate(150, 3).iloc[:, 1:4].rename(columns={"Boat speed (kn)": "Speed (km/j)"})
    log.to_csv(path, index=False)
    demo.open("race").upload(path)
    assert 'The unit of "Speed (km/j)" is not understood' in demo.text

    demo.choose("Unit of boat speed", "km/h")
    assert 'Boat speed: "Speed (km/j)", in km/h' in demo.text
