import random

import pytest

from sportsrisk.club.blood.training import blood_training_table
from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.injuries.log import Injury, add_injuries
from sportsrisk.club.squad.athletes import set_left
from sportsrisk.club.squad.board import OUT_ADVICE, squad_board
from sportsrisk.club.squad.cells import COLUMNS, STALE_ADVICE
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource, undo_import
from sportsrisk.tasks.exercise.statuses import ClearanceStatus as Clearance
from sportsrisk.tasks.statuses import Urgency
from tests.messages import refused
from tests.squad import CLUB, ago, cell_of, id_of, latest_inputs, store


def decide_on(name, status, reason="Examined", advice="", task="load"):
    decide(CLUB, cell_of(name, task).result_id, status, reason, advice)
    return cell_of(name, task)


def test_the_urgent_come_first_and_leavers_not_at_all():
    statuses = {"Al": "raise", "Bo": "reduce", "Cy": "reduce", "Di": "refer", "Ed": "", "Flo": "refer"}
    for name, status in statuses.items():
        store(name, status)
    decide_on("Bo", "reduce")
    decide_on("Di", "refer")
    set_left(CLUB, id_of("Flo"), ago(0))
    board = squad_board(CLUB)
    assert [row.name for row in board] == ["Di", "Cy", "Bo", "Ed", "Al"]
    assert [row.name for row in board if row.waiting] == ["Cy"]


def test_a_leaver_who_is_tested_again_is_back_on_the_board():
    store("Al", "hold", 30)
    set_left(CLUB, id_of("Al"), ago(20))
    store("Al", "refer")
    assert [row.stopped for row in squad_board(CLUB)] == [True]
    assert latest_inputs(CLUB, "load")["athlete"].tolist() == ["Al"]


def test_the_latest_date_rules_whatever_the_order_of_entry():
    store("Al", "reduce", 1)
    store("Al", "raise", 8)
    cell = cell_of("Al")
    assert (cell.status, cell.previous, cell.age_days) == ("reduce", "Raise", 1)


def test_stale_or_missing_never_looks_normal_and_a_stale_warning_stays_one():
    store("Al", "raise", 15)
    store("Bo", "raise", 14)
    store("Cy", "refer", 400)
    assert (cell_of("Al").urgency, cell_of("Al").advice) == (Urgency.UNKNOWN, STALE_ADVICE)
    assert cell_of("Al", "injury").urgency is Urgency.UNKNOWN
    assert cell_of("Bo").urgency is Urgency.CLEAR
    assert (cell_of("Cy").urgency, cell_of("Cy").stale) == (Urgency.STOP, True)


def test_every_clearance_has_a_place_on_the_board():
    assert set(Clearance) <= {status.code for status in COLUMNS["exercise"].statuses}


def test_an_athlete_is_out_until_they_return():
    add_injuries(
        CLUB, [Injury("Al", ago(9), "knee"), Injury("Bo", ago(9), "knee", returned_on=ago(1))], ImportSource()
    )
    assert [row.out_since for row in squad_board(CLUB)] == [ago(9), None]


def test_good_blood_is_no_leave_to_train_for_someone_stopped_or_injured():
    for name in ("Al", "Bo", "Cy", "Di"):
        store(name, "raise", advice="Do more.")
    store("Al", Clearance.STOP, task="exercise")
    store("Bo", Clearance.NEEDED, task="exercise")
    add_injuries(CLUB, [Injury("Cy", ago(9), "knee")], ImportSource())
    told = [row.advice("load").split()[0] for row in squad_board(CLUB)]
    assert told == ["Stop:", "Wait", "Out", "Do"]


def test_an_override_needs_a_reason_and_sets_what_the_coach_is_told():
    store("Al", "reduce", advice="Go easy.")
    assert cell_of("Al").advice == "Go easy."
    with refused("reason_needed"):
        decide_on("Al", "raise", reason=" ")
    assert decide_on("Al", "raise").advice == COLUMNS["load"].status("raise").advice
    cell = decide_on("Al", "hold", advice="No sprints.")
    assert (cell.status, cell.advice, cell.decided, cell.waiting) == ("hold", "No sprints.", True, False)


def test_a_new_result_needs_a_new_decision():
    store("Al", "raise", 7)
    earlier = decide_on("Al", "reduce")
    store("Al", "raise")
    cell = cell_of("Al")
    assert (cell.status, cell.previous, cell.decided, cell.waiting) == ("raise", "Reduce", False, True)
    with refused("stale_decision"):
        decide(CLUB, earlier.result_id, "hold", "Too late")


def test_good_blood_does_not_lift_a_referral_but_a_reasoned_decision_does():
    store("Al", "refer", 3, note="CK 9,000.")
    store("Al", "raise", advice="Room to do more.")
    cell = cell_of("Al")
    assert (cell.status, cell.stopped_since, cell.waiting) == ("refer", ago(3), True)
    assert cell.advice.startswith("Stop")
    assert "CK 9,000." in get_dossier(CLUB, id_of("Al")).why("load")[0]
    with refused("reason_needed"):
        decide_on("Al", "raise", reason="")
    assert decide_on("Al", "refer", reason="").waiting is False
    assert decide_on("Al", "hold").status == "hold"


def test_undoing_the_result_on_which_a_stop_was_lifted_brings_the_stop_back():
    store("Al", "refer", 3)
    receipt = store("Al", "raise")
    decide_on("Al", "raise")
    undo_import(CLUB, receipt.import_id, with_decisions=True)
    assert cell_of("Al").status == "refer"


def test_a_stop_in_one_check_is_not_lifted_by_a_decision_in_another():
    store("Al", Clearance.STOP, 2, task="exercise")
    store("Al", Clearance.NOT_NEEDED, task="exercise")
    store("Al", "refer")
    decide_on("Al", "hold")
    assert cell_of("Al", "exercise").urgency is Urgency.STOP


def test_a_referral_stands_until_a_doctor_lifts_it_in_any_order_of_events():
    rng, stopped = random.Random(0), False
    store("Al", "hold", 50)
    for step in range(150):
        status = rng.choice(["refer", "reduce", "hold", "raise"])
        if rng.random() < 0.25:
            decide_on("Al", status)
            stopped = status == "refer"
        else:
            store("Al", status, max(0, 40 - step // 3 + rng.randint(-5, 5)), inputs={"ck": step})
            stopped |= status == "refer"
        cell = cell_of("Al")
        assert (cell.status == "refer") == stopped
        assert not stopped or cell.decided or cell.waiting


def test_the_last_decision_on_each_sample_is_its_label_unless_it_is_refer():
    for days, (scored, *decided) in enumerate(
        [("hold",), ("hold", "raise", "reduce"), ("hold", "hold", "refer")]
    ):
        store("Al", scored, 9 - days, inputs={"ck": 100.0 + days})
        for status in decided:
            decide_on("Al", status)
    table = blood_training_table(CLUB)
    assert table.columns[:3].tolist() == ["athlete", "date", "ck"]
    assert table.iloc[:, 2:].to_numpy().tolist() == [[101.0, "reduce"]]


@pytest.mark.parametrize(
    ("words", "hurt_days_ago", "told"),
    [("", 3, OUT_ADVICE), ("Full sprints.", 0, OUT_ADVICE), ("Pool only.", 3, "Pool only.")],
)
def test_only_the_doctors_own_later_words_outrank_an_injury(words, hurt_days_ago, told):
    store("Al", "raise", 5)
    decide(CLUB, cell_of("Al").result_id, "raise", advice=words)
    add_injuries(CLUB, [Injury("Al", ago(hurt_days_ago), "knee")], ImportSource())
    assert squad_board(CLUB)[0].advice("load") == told


def test_a_coach_is_told_each_thing_once_and_an_old_stop_is_not_out_of_date():
    store("Al", Clearance.STOP, 400, task="exercise")
    store("Al", "lower risk", task="injury")
    store("Bo", "raise")
    store("Bo", "high risk", task="injury")
    al, bo = squad_board(CLUB)
    assert al.instructions == ["Stop: no exercise until the doctor has decided."]
    assert al.cells["exercise"].remarks == ["13 months ago"]
    assert [line.split()[0] for line in bo.instructions] == ["There", "Ask"]


@pytest.mark.parametrize(
    ("ruled", "decided", "shown"), [("raise", "reduce", "reduce"), ("reduce", "raise", "")]
)
def test_only_a_reduce_that_stands_outlasts_a_result_with_no_status(ruled, decided, shown):
    store("Ann", "hold", days_ago=4)
    store("Ann", ruled, days_ago=3)
    decide(CLUB, cell_of("Ann").result_id, decided, "Seen in person.")
    store("Ann", "", days_ago=2)
    assert (cell_of("Ann").status, cell_of("Ann").previous) == (shown, "Hold" if shown else "Raise")
    store("Ann", "", days_ago=1)
    assert (cell_of("Ann").status, cell_of("Ann").previous) == (shown, "Hold" if shown else "")
