from datetime import date, timedelta

import pandas as pd
import pytest

import sportsrisk
from sportsrisk.charts.blood import trend_figures
from sportsrisk.club.blood import checks
from sportsrisk.club.blood.settings import get_limits, set_limits
from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.ignored_columns import get_ignored, ignore_columns, stop_ignoring
from sportsrisk.club.injuries.log import Injury, add_injuries
from sportsrisk.club.squad.athletes import list_athletes, set_left
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.errors import NotAllowedError
from sportsrisk.tasks.blood.advice import standing_rows
from tests.messages import refused
from tests.people import sign_in_as
from tests.squad import CLUB, ago, cell_of, history, id_of, store


def blood(weeks_ago=0, **changes):
    day = date.today() - timedelta(weeks=weeks_ago)
    return pd.DataFrame([{"athlete": "Player One", "date": day, "ck": 123, "urea": 5, "hb": 150} | changes])


@pytest.fixture
def doctor():
    doctor = sign_in_as("doctor")
    checks.check_and_store(doctor, pd.concat([blood(weeks, sex="male") for weeks in (3, 2, 1)]))
    return doctor


@pytest.fixture
def coach(doctor):
    return sign_in_as("coach")


def answer(actor, table, **reading):
    return checks.preview(actor, table, checks.ClubRequest(**reading)).answers.iloc[0]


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
    newcomer = checks.ClubRequest(matches={str(stored.id): str(stored.id)})
    assert checks.preview(doctor, table, newcomer).answers["status"].tolist() == ["hold", "raise"]


def test_a_coach_gets_the_status_but_not_the_reason_that_rests_on_stored_values(doctor, coach):
    (shown,) = checks.check_and_store(coach, blood(ck=300, hb=131)).answers.itertuples()
    assert (shown.status, shown.note) == ("reduce", "Earlier results decided this; the doctor can see why.")
    assert "Haemoglobin is worse than the athlete's baseline" in history(doctor, "load")["note"].iloc[-1]
    assert answer(coach, blood(ck=2000))["note"] == "CK is over 1,083 U/L, the limit for men."


def test_a_coach_can_neither_see_trends_nor_touch_thresholds(coach):
    athlete_id = list_athletes(coach)[0].id
    for call in (
        lambda: checks.marker_trends(coach, athlete_id),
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
    checks.check_and_store(coach, blood(1, symptoms="dark urine"))
    (shown,) = checks.check_and_store(coach, blood()).answers.itertuples()
    assert shown.status == "refer" and "until the doctor lifts it" in shown.note
    assert history(doctor, "load")["inputs"].iloc[-2]["symptoms"] == "dark urine"


def test_good_blood_is_no_leave_to_train_for_an_athlete_stopped_by_the_exercise_screening(coach):
    store("Player One", COLUMNS["exercise"].stop, task="exercise")
    shown = answer(coach, blood())
    assert shown["status"] == "restricted" and "no exercise" in shown["advice"] and pd.isna(shown["gauge"])


def test_a_referral_earlier_in_the_same_table_stands_until_it_is_lifted(doctor):
    store("Other", "raise", days_ago=9)
    table = pd.concat([blood(0.5, ck=9000), blood(), blood(athlete="Other", sex="male")])
    assert checks.preview(doctor, table).answers["status"].tolist() == ["refer", "refer", "raise"]
    assert checks.preview(doctor, table).answers["advice"][1] == "Stop training and see the doctor today."
    checks.check_and_store(doctor, table)
    decide(doctor, cell_of("Player One").result_id, "raise", "Seen, and well.")
    assert checks.preview(doctor, table).answers["status"].tolist() == ["refer", "raise", "raise"]


def test_a_name_that_may_be_a_referred_athletes_is_referred_until_someone_says_who_it_is(coach):
    store("Player One", "refer")
    shown = answer(coach, blood(athlete="P. One"))
    assert shown["status"] == "refer" and shown["note"].startswith("This may be Player One.")
    assert answer(coach, blood(athlete="P. One"), matches={"P. One": "P. One"})["status"] == "raise"


def test_the_referral_of_an_athlete_who_left_stands_on_their_return(doctor):
    store("Gone Away", "refer", days_ago=30)
    set_left(doctor, id_of("Gone Away"), ago(20))
    table = pd.concat([blood(), blood(athlete="Gone Away")])
    assert checks.preview(doctor, table).answers["status"].tolist() == ["raise", "refer"]


def test_a_table_is_stored_once_and_whole(doctor):
    assert checks.check_and_store(doctor, blood(1, sex="male")).receipt.added == 0
    with refused("empty_cell"):
        checks.check_and_store(doctor, pd.concat([blood(), blood(date=None)]))
    assert len(history(doctor, "load")) == 3


def test_trends_show_the_band_that_the_rules_use(doctor):
    checks.check_and_store(doctor, blood(ck=300))
    trends = checks.marker_trends(doctor, list_athletes(doctor)[0].id)
    latest = trends.groupby("marker").last()
    assert latest.loc["ck", ["value", "baseline", "high"]].tolist() == pytest.approx([300, 123, 123 * 1.89])
    assert latest.loc["haemoglobin", "low"] == pytest.approx(150 * 0.89)
    figures = dict(trend_figures(trends))
    assert list(figures) == ["CK (U/L)", "Urea (mmol/L)", "Haemoglobin (g/L)"]
    assert [list(trace.y) for trace in figures["CK (U/L)"].select_traces({"name": "Worse"})] == [[300]]


def test_a_name_that_the_club_does_not_know_gets_no_raise_until_someone_says_who_it_is(coach):
    add_injuries(CLUB, [Injury("Łukasz Żółć", ago(10), "hamstring", "match", None, "")], ImportSource())
    garbled = blood(athlete="£ukasz ¯ó³æ")
    assert answer(coach, garbled)["status"] == "hold" and "does not know" in answer(coach, garbled)["note"]
    assert answer(coach, garbled.drop(columns="athlete"))["status"] == "hold"
    assert answer(coach, garbled, matches={"£ukasz ¯ó³æ": "Łukasz Żółć"})["status"] == "restricted"
    assert answer(coach, garbled, matches={"£ukasz ¯ó³æ": "£ukasz ¯ó³æ"})["status"] == "raise"


def test_a_club_with_nobody_in_it_has_nobody_to_mistake_a_name_for():
    assert answer(CLUB, blood())["status"] == "raise"


@pytest.mark.parametrize("finding", [{"ferritin": 12}, {"Comments": "odd feeling after the sprints"}])
def test_what_is_for_the_doctor_waits_for_them_whatever_follows(doctor, coach, finding):
    table = pd.concat([blood(0.5, **finding), blood()])
    before = checks.preview(coach, table).answers
    checks.check_and_store(coach, table)
    for answers in (before, checks.preview(coach, table).answers):
        assert answers[["status", "doctor"]].to_numpy().tolist() == [["hold", "soon"]] * 2
    cell = cell_of("Player One")
    assert (cell.status, cell.waiting) == ("hold", True) and "doctor" in cell.advice
    assert any("Not yet seen" in ground for ground in get_dossier(doctor, id_of("Player One")).why("load"))

    decide(doctor, cell.result_id, "raise", "Seen, and well.")
    assert not cell_of("Player One").waiting
    assert checks.check_and_store(coach, table).answers["status"].tolist() == ["hold", "raise"]
    assert not cell_of("Player One").waiting


def test_an_emergency_leads_the_board_until_the_doctor_has_seen_it(doctor):
    store("Another", "refer")
    checks.check_and_store(doctor, blood(0.5, ck=90_000))
    assert checks.check_and_store(doctor, blood()).answers["doctor"][0] == "now"
    first = squad_board(doctor)[0]
    assert first.name == "Player One" and first.cells["load"].is_emergency
    decide(doctor, first.cells["load"].result_id, "refer")
    assert not cell_of("Player One").is_emergency


def test_it_is_said_once_that_a_column_holds_nothing_medical(doctor, coach):
    assert answer(coach, blood(Boots="new"))["status"] == "hold"
    ignore_columns(coach, ["Boots"])
    assert answer(CLUB, blood(boots="old"))["status"] == "raise" and get_ignored(doctor) == {"Boots": "coach"}
    stop_ignoring(doctor, ["Boots"])
    assert answer(coach, blood(Boots="new"))["status"] == "hold"


@pytest.mark.parametrize("header", ["Collection Date", "Date Collected", "Draw Date"])
def test_old_blood_keeps_its_day_of_collection(header):
    rows = [("A", 4, 1400), ("A", 46, 150), ("B", 46, 180)]
    table = pd.DataFrame(
        [{"Patient Name": who, header: ago(days), "CK": ck, "Urea": 5, "Hb": 150} for who, days, ck in rows]
    )
    checks.check_and_store(CLUB, table.assign(**{"Report date": ago(0)}))
    assert (cell_of("A").status, cell_of("A").stale, cell_of("B").stale) == ("reduce", False, True)


@pytest.mark.parametrize(
    ("times", "status"),
    [(["07:30", "16:30"], "raise"), (["16:30", "7:30 am"], "reduce"), ([None, None], "reduce")],
)
def test_of_one_days_samples_the_later_stands_or_else_the_more_cautious(times, status):
    checks.check_and_store(CLUB, pd.concat([blood(ck=2400), blood()]).assign(**{"Collection time": times}))
    assert cell_of("Player One").status == status


def test_a_new_finding_on_the_same_blood_is_no_repeat_but_an_empty_column_is(doctor):
    checks.check_and_store(doctor, blood(0.5, Wellness="dizzy"))
    decide(doctor, cell_of("Player One").result_id, "raise", "Seen, and well.")
    assert checks.check_and_store(doctor, blood(0.5, Wellness="dizzy", Comments=None)).receipt.added == 0
    table = pd.concat([blood(0.5, Wellness="collapsed"), blood()])
    assert checks.preview(doctor, table).answers["doctor"].tolist() == ["now", "now"]
    checks.check_and_store(doctor, table)
    assert cell_of("Player One").is_emergency


def test_a_later_report_of_other_tests_does_not_end_a_reduce(doctor):
    rows = pd.concat([blood(1, ck=2500), blood(ck=None, urea=None, ferritin=90)], ignore_index=True)
    answers = rows[["athlete", "date"]].join(checks.preview(doctor, rows).answers)
    assert standing_rows(answers)["status"].tolist() == ["reduce"]
    checks.check_and_store(doctor, blood(0.5, ck=2500))
    for ferritin in (80, 90):
        checks.check_and_store(doctor, blood(ferritin=ferritin).drop(columns=["ck", "urea", "hb"]))
    assert cell_of("Player One").status == "reduce"
    assert "CK is over" in get_dossier(doctor, id_of("Player One")).why("load")[0]


def test_another_date_about_samples_is_not_the_day_of_this_one():
    checks.check_and_store(CLUB, blood(30, **{"Next sample due": ago(1)}))
    assert cell_of("Player One").stale


def test_once_the_doctor_confirms_a_hold_the_coach_is_no_longer_sent_to_them(doctor):
    checks.check_and_store(doctor, blood(ferritin=12))
    decide(doctor, cell_of("Player One").result_id, "hold")
    assert cell_of("Player One").advice == "Keep the load as it is."


@pytest.mark.parametrize(("more", "stopped"), [({"ferritin": 90}, False), ({"potassium": 6.9}, True)])
def test_tests_that_were_not_read_before_reopen_a_lifted_referral_only_on_their_own_account(more, stopped):
    store("Player One", "refer", inputs={"ck": 9000.0, "urea": 5.0, "haemoglobin": 150.0})
    decide(CLUB, cell_of("Player One").result_id, "hold", "Seen.")
    table = blood(ck=9000, **more)
    assert [checks.check_and_store(CLUB, table).receipt.added for _ in range(2)] == [1, 0]
    assert (cell_of("Player One").status == "refer") is stopped
    assert history(CLUB, "load")["inputs"].iloc[-1].items() >= more.items()


def test_a_club_model_that_cannot_be_opened_withholds_raise_and_hides_no_referral(monkeypatch):
    monkeypatch.setattr(checks, "read_active_model", lambda *_: sportsrisk.load(b"damaged"))
    checked = checks.preview(CLUB, pd.concat([blood(ck=9000), blood().assign(athlete="Bo")]))
    assert checked.answers["status"].tolist() == ["refer", "hold"]
    assert checked.without_model.code == "club_model_unreadable"
