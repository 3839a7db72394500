from datetime import date, timedelta

import pandas as pd
import pytest

from sportsrisk.charts.load import trend_figures
from sportsrisk.club import load
from sportsrisk.club.athletes import list_athletes, set_left
from sportsrisk.club.decisions import decide
from sportsrisk.club.load_settings import get_limits, set_limits
from sportsrisk.club.statuses import CHECKS
from sportsrisk.errors import InputError, NotAllowedError
from tests.people import sign_in_as
from tests.squad import ago, cell_of, history, id_of, store


def blood(weeks_ago=0, **changes):
    day = date.today() - timedelta(weeks=weeks_ago)
    return pd.DataFrame([{"athlete": "Player One", "date": day, "ck": 123, "urea": 5, "hb": 150} | changes])


@pytest.fixture
def doctor():
    doctor = sign_in_as("doctor")
    load.check_and_store(doctor, pd.concat([blood(weeks, sex="male") for weeks in (3, 2, 1)]))
    return doctor


@pytest.fixture
def coach(doctor):
    return sign_in_as("coach")


def answer(actor, table, **reading):
    return load.preview(actor, table, load.Reading(**reading)).answers.iloc[0]


def test_stored_results_give_the_baseline_and_the_sex(doctor):
    assert answer(doctor, blood(ck=520))["note"] == "CK is worse than the athlete's baseline."
    assert answer(doctor, blood(ck=520, athlete="Someone Else"))["status"] == "reduce"
    assert answer(doctor, blood(4, ck=520))["status"] == "raise"
    assert (
        answer(doctor, blood(ck=520, athlete="Player Onr"), matches={"Player Onr": "Player One"})["status"]
        == "hold"
    )


def test_a_newcomer_named_by_a_number_does_not_get_the_baseline_stored_under_it(doctor):
    (stored,) = list_athletes(doctor)
    table = pd.concat([blood(ck=300, athlete=name, sex="male") for name in (stored.name, str(stored.id))])
    assert load.preview(doctor, table).answers["status"].tolist() == ["hold", "raise"]


def test_a_coach_gets_the_status_but_not_the_reason_that_rests_on_stored_values(doctor, coach):
    (shown,) = load.check_and_store(coach, blood(ck=300, hb=131)).answers.itertuples()
    assert (shown.status, shown.note) == ("reduce", "Earlier results decided this; the doctor can see why.")
    assert "Haemoglobin is worse than the athlete's baseline" in history(doctor, "load")["note"].iloc[-1]
    assert answer(coach, blood(ck=2000))["note"] == "CK is over 1,083 U/L, the limit for men."


def test_a_coach_can_neither_see_trends_nor_touch_thresholds(coach):
    athlete_id = list_athletes(coach)[0].id
    for call in (
        lambda: load.marker_trends(coach, athlete_id),
        lambda: get_limits(coach),
        lambda: set_limits(coach, {}),
    ):
        with pytest.raises(NotAllowedError):
            call()


def test_thresholds_belong_to_their_workspace(doctor, coach):
    set_limits(doctor, {"urea_hold": 4.5})
    assert answer(coach, blood())["status"] == "hold"
    assert answer(sign_in_as("coach", "demo"), blood())["status"] == "raise"
    set_limits(doctor, {})
    assert answer(coach, blood())["status"] == "raise"


def test_good_blood_does_not_lift_a_referral(doctor, coach):
    load.check_and_store(coach, blood(1, symptoms="dark urine"))
    (shown,) = load.check_and_store(coach, blood()).answers.itertuples()
    assert shown.status == "refer" and "until the doctor lifts it" in shown.note
    assert history(doctor, "load")["inputs"].iloc[-2]["symptoms"] == "dark urine"


def test_good_blood_is_no_leave_to_train_for_an_athlete_stopped_by_the_exercise_screening(coach):
    store("Player One", CHECKS["exercise"].stop, task="exercise")
    shown = answer(coach, blood())
    assert shown["status"] == "restricted" and "no exercise" in shown["advice"] and pd.isna(shown["gauge"])


def test_a_referral_earlier_in_the_same_table_stands_until_it_is_lifted(doctor):
    table = pd.concat([blood(0.5, ck=9000), blood(), blood(athlete="Other", sex="male")])
    assert load.preview(doctor, table).answers["status"].tolist() == ["refer", "refer", "raise"]
    assert load.preview(doctor, table).answers["advice"][1] == "Stop training and see the doctor today."
    load.check_and_store(doctor, table)
    decide(doctor, cell_of("Player One").result_id, "raise", "Seen, and well.")
    assert load.preview(doctor, table).answers["status"].tolist() == ["refer", "raise", "raise"]


def test_a_name_that_may_be_a_referred_athletes_is_referred_until_someone_says_who_it_is(coach):
    store("Player One", "refer")
    shown = answer(coach, blood(athlete="P. One"))
    assert shown["status"] == "refer" and shown["note"].startswith("This may be Player One.")
    assert answer(coach, blood(athlete="P. One"), matches={"P. One": "P. One"})["status"] == "raise"


def test_the_referral_of_an_athlete_who_left_stands_on_their_return(doctor):
    store("Gone Away", "refer", days_ago=30)
    set_left(doctor, id_of("Gone Away"), ago(20))
    table = pd.concat([blood(), blood(athlete="Gone Away")])
    assert load.preview(doctor, table).answers["status"].tolist() == ["raise", "refer"]


def test_a_table_is_stored_once_and_whole(doctor):
    assert load.check_and_store(doctor, blood(1, sex="male")).receipt.added == 0
    with pytest.raises(InputError, match="fill in the date"):
        load.check_and_store(doctor, pd.concat([blood(), blood(date=None)]))
    assert len(history(doctor, "load")) == 3


def test_trends_show_the_band_that_the_rules_use(doctor):
    load.check_and_store(doctor, blood(ck=300))
    trends = load.marker_trends(doctor, list_athletes(doctor)[0].id)
    latest = trends.groupby("marker").last()
    assert latest.loc["ck", ["value", "baseline", "high"]].tolist() == pytest.approx([300, 123, 123 * 1.89])
    assert latest.loc["haemoglobin", "low"] == pytest.approx(150 * 0.89)
    figures = dict(trend_figures(trends))
    assert list(figures) == ["CK (U/L)", "Urea (mmol/L)", "Haemoglobin (g/L)"]
    assert [list(trace.y) for trace in figures["CK (U/L)"].select_traces({"name": "Worse"})] == [[300]]
