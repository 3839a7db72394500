"""Upload and train, Results and Score a spreadsheet, clicked through without a browser."""

import threading

import pandas as pd
import pytest

import sportsrisk
from sportsrisk.club.injuries.log import get_log
from sportsrisk.club.squad.models import active_model, save_model
from sportsrisk.dashboard.components import jobs, training
from tests.pages import press, run, text, the, uploaded
from tests.squad import CLUB, DEMO, history, screening, small_model, store

LATER = {"results.tab": "Later season"}


def test_an_answer_about_the_file_keeps_the_chosen_outcome_and_can_be_taken_back(open_page):
    table = pd.DataFrame(
        {"Work": [f"1,{100 + n % 20 * 37}" for n in range(60)], "Y": screening(60)["injured"]}
    )
    app = open_page("train", state=uploaded("train", table))
    the(app.selectbox, "Outcome").select("Y")
    press(run(app), r"Decimal point\: 1\,234\.5")
    assert "Decimal point" in text(app) and "**60 rows**" in text(app)
    assert "decimal mark" in press(app, "Ask me again").warning[0].value


def test_an_answer_is_remembered_for_the_next_file_of_that_layout(open_page):
    def opened(start, header="Weight"):
        table = pd.DataFrame(
            {header: [start + n % 20 for n in range(60)], "injured": screening(60)["injured"]}
        )
        return open_page("train", state=uploaded("train", table))

    press(opened(105), "Weight in pounds")
    again = opened(107)
    assert "Weight in pounds" in text(again) and "**60 rows**" in text(again)
    assert "states no unit" in opened(107, "Body weight").warning[0].value
    press(again, "Ask me again")
    assert "states no unit" in opened(109).warning[0].value


@pytest.mark.parametrize(("answer", "is_code"), [("means missing", True), ("is a real answer", False)])
def test_a_nine_beside_a_short_scale_is_asked_about(open_page, answer, is_code):
    table = screening(60).assign(Pain=[0, 1, 2, 3, 4, 9] * 10)
    app = press(open_page("train", state=uploaded("train", table)), f"9 in Pain {answer}")
    assert "**60 rows**" in text(app)
    assert any("9 in Pain" in box.options for box in app.multiselect) == is_code


def test_a_column_that_numbers_the_rows_does_not_hide_returning_athletes(open_page):
    table = screening(60).assign(Player=[f"P{row % 30:03d}" for row in range(60)])
    table.insert(0, "ID", range(1, 61))
    assert "**60 rows** of 30 people" in text(open_page("train", state=uploaded("train", table)))


def test_a_column_that_gives_the_outcome_away_stays_out_until_vouched_for(open_page):
    table = screening(60).rename(columns={"injured": "Y"})
    table["Days off"] = (table["Y"] == "yes") * (5 + table.index)
    app = press(open_page("train", state=uploaded("train", table)), "Y")
    assert "Days off" in app.warning[0].value and "**3 factors**" in text(app)
    the(app.multiselect, "Use these after all: they were known beforehand").select("Days off")
    assert "**4 factors**" in text(run(app))


def test_results_waits_for_a_training_that_is_under_way(open_page, monkeypatch):
    may_end = threading.Event()

    def train_and_save(*_):
        may_end.wait(60)
        return [save_model(CLUB, small_model(), "new")]

    monkeypatch.setattr(training, "train_and_save", train_and_save)
    monkeypatch.setattr(jobs, "NO_BAR_WITHIN_S", 0)
    press(open_page("train", state=uploaded("train", screening(60))), "Train and test")
    (job,) = jobs._jobs.values()
    app = open_page("results")
    assert the(app.button, "Cancel") and not app.info
    may_end.set()
    job.ended.wait(60)
    assert run(app).metric[0].value == f"{small_model().metrics['auc']:.2f}"


def test_a_failed_later_season_follows_the_model_to_the_squads_scores(open_page):
    model = sportsrisk.train("injury", screening(240), "injured", method="ridge")
    store("Al", "high risk", task="injury", model_id=save_model(CLUB, model, "first"))
    assert open_page("score").success

    later = screening(80, seed=1)
    later["injured"] = later["injured"].to_numpy()[::-1]
    press(open_page("results", tab=LATER, state=uploaded("new season", later)), "Keep this check on record")
    checked_id, checked = active_model(CLUB, "injury")
    assert checked.evidence.later and history(CLUB, "injury")["model_id"].tolist() == [checked_id]
    app = open_page("score")
    assert not app.success and "Take care" in app.warning[0].value


def test_a_doubtful_unit_is_asked_about_without_a_command_line_option(open_page):
    save_model(CLUB, small_model(), "first")
    table = screening(40, seed=1)
    table["Jump (cm)"] /= 100
    app = open_page("results", tab=LATER, state=uploaded("new season", table))
    assert the(app.selectbox, r"Unit of Jump \(cm\)")

    notes = open_page("score", state=uploaded("score", table)).dataframe[0].value["note"]
    assert notes.str.startswith("Not scored.").all() and not notes.str.contains("--|units=").any()


def test_values_on_another_scale_can_be_vouched_for(open_page):
    def unitless(table):
        return table.rename(columns={"Jump (cm)": "Reach"})

    save_model(CLUB, sportsrisk.train("injury", unitless(screening(90)), "injured", method="ridge"), "first")
    table = unitless(screening(40, seed=1))
    app = open_page("score", state=uploaded("score", table.assign(Reach=table["Reach"] * 3)))
    assert "40 could not be scored" in text(app)
    the(app.selectbox, "Unit of Reach").select("same")
    assert "could not be scored" not in text(run(app))


def test_a_diagnosis_under_an_unknown_header_can_be_matched(open_page):
    table = pd.DataFrame({"c1": ["Al"], "c2": ["2023-03-13"], "c3": ["knee"], "c4": [3], "c5": ["MCL"]})
    app = open_page("injury_log", tab={"log.tab": "Import"}, state=uploaded("log.Injuries", table))
    for label, header in zip(
        ("Athlete", "Date of injury", "Body region", "Days lost", "Diagnosis"), table, strict=True
    ):
        the(app.selectbox, label).select(header)
        run(app)
    press(app, "Import")
    assert get_log(CLUB).injuries["diagnosis"].tolist() == ["MCL"]


def test_results_says_when_another_model_scores_the_squad(open_page):
    save_model(CLUB, small_model(), "first")
    second = save_model(CLUB, sportsrisk.train("injury", screening(70), "injured", method="ridge"), "second")
    app = open_page("results", state={"picked:results": second})
    assert any("scored by another model (first" in caption.value for caption in app.caption)


@pytest.mark.filterwarnings("ignore:Going by")
def test_a_referral_at_the_end_of_a_sheet_is_counted_and_listed_first(open_page):
    past = sportsrisk.example("load", 120)
    save_model(DEMO, sportsrisk.train("load", past, past.columns[-1], method="ridge"), "load")
    table = sportsrisk.example("load", 30, seed=1).iloc[:, :-1]
    table.loc[29, table.columns.str.contains("kinase|CK")] = 30_000
    app = open_page("score", DEMO, state=uploaded("score", table))
    listed = app.dataframe[0].value
    referred = listed.index[listed["status"] == "refer"]
    assert f"#### Refer: {len(referred)}," in text(app)
    assert 29 in listed.index[: len(referred)] and listed["row"].is_unique


def test_a_question_from_a_job_is_put_with_its_answers(open_page):
    save_model(CLUB, small_model(), "first")
    later = screening(80, seed=1).assign(Date="03/04/2021")
    app = open_page("results", tab=LATER, state=uploaded("new season", later))
    assert the(press(app, r"Day first\: 31\/01\/2024").button, "Keep this check on record")


def test_the_date_column_that_is_chosen_for_saving_is_asked_about(open_page):
    save_model(CLUB, small_model(), "first")
    squad = screening(6, seed=1).iloc[:, :-1].assign(Seen="03/04/2021")
    app = open_page("score", state=uploaded("score", squad))
    the(app.selectbox, "Column with the date of measurement").select("Seen")
    press(run(app), r"Day first\: 31\/01\/2024")
    press(app, "Save to the squad")
    assert set(history(CLUB, "injury")["date"]) == {pd.Timestamp("2021-04-03")}


def test_a_races_corrections_are_remembered_for_the_next_log_of_that_layout(open_page):
    def opened(seed):
        log = sportsrisk.example("race", 150, seed).iloc[:, 1:4].rename(columns={"Boat speed (kn)": "Fahrt"})
        return open_page("race", state=uploaded("race", log))

    app = opened(0)
    assert not app.metric
    the(app.selectbox, "Boat speed").select("Fahrt")
    assert run(app).metric and opened(1).metric


def test_a_races_ambiguous_decimal_mark_is_asked_about(open_page):
    rows = range(150)
    log = pd.DataFrame({"time": rows, "speed": [f"6,{100 + n * 37 % 800}" for n in rows], "heading": 90})
    app = open_page("race", state=uploaded("race", log))
    the(app.selectbox, "Boat speed").select("speed")
    assert press(run(app), r"Decimal comma\: 1\.234\,5").metric
