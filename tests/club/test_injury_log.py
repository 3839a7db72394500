from datetime import date, datetime, timedelta

import pytest

from sportsrisk.club.injuries import outcomes
from sportsrisk.club.injuries.log import Exposure, Injury, add_exposure, add_injuries, get_log, set_return
from sportsrisk.club.injuries.outcomes import (
    OutcomeDefinition,
    define_outcome,
    follow_up,
    injury_training_table,
)
from sportsrisk.club.squad import imports
from sportsrisk.club.squad.athletes import set_left
from sportsrisk.club.squad.imports import ImportSource, undo_import
from sportsrisk.club.squad.results import Result, add_results
from tests.messages import refused
from tests.squad import CLUB, ago, contents, id_of, store

SCREENED, WINDOW_END = date(2023, 7, 10), date(2024, 4, 10)


def hurt(name, day, days_lost, region="hamstring"):
    return Injury(name, day, region, returned_on=day + timedelta(days_lost + 1))


def screen(statuses, day=SCREENED, age=20.0):
    rows = [Result(name, day, status, inputs={"age": age}) for name, status in statuses.items()]
    add_results(CLUB, "injury", rows, ImportSource())


def outcome_by_name():
    return dict(follow_up(CLUB).screenings[["athlete", "outcome"]].to_numpy())


def test_a_later_file_closes_an_open_injury_and_its_undo_reopens_it():
    add_injuries(CLUB, [Injury("Al", ago(9), "knee")], ImportSource())
    before = contents()
    back = [Injury("Al", ago(9), "knee", returned_on=ago(2))]
    receipt = add_injuries(CLUB, back, ImportSource())
    assert get_log(CLUB).injuries["days_lost"].tolist() == [6]
    assert add_injuries(CLUB, back, ImportSource()).added == 0
    with refused("two_days_of_return"):
        add_injuries(CLUB, [Injury("Al", ago(9), "knee", returned_on=ago(1))], ImportSource())
    undo_import(CLUB, receipt.import_id)
    assert contents() == before


@pytest.mark.parametrize("returned_on", [ago(10), ago(-1)])
def test_a_return_lies_between_the_injury_and_today(returned_on):
    add_injuries(CLUB, [Injury("Al", ago(9), "knee")], ImportSource())
    with refused("impossible_return"):
        set_return(CLUB, 1, returned_on)


def test_two_sessions_of_a_day_add_up_but_a_repeated_file_does_not():
    day = [Exposure("Al", ago(1), 1.5, "training"), Exposure("Al", ago(1), 1.5, "training")]
    add_exposure(CLUB, day, ImportSource())
    assert add_exposure(CLUB, day, ImportSource()).added == 0
    with refused("hours_contradict_log", "the log has 3 hours"):
        add_exposure(CLUB, [Exposure("Bo", ago(1), 1, "match"), day[0]], ImportSource())
    assert get_log(CLUB).exposure["hours"].tolist() == [3]


def test_labels_follow_the_papers_outcome():
    injuries = {
        "five days": (hurt("five days", date(2023, 9, 1), 5), "injured"),
        "four days": (hurt("four days", date(2023, 9, 1), 4), "uninjured"),
        "calf": (hurt("calf", WINDOW_END, 30, "calf"), "injured"),
        "too late": (hurt("too late", WINDOW_END + timedelta(1), 30), "uninjured"),
        "before": (hurt("before", SCREENED - timedelta(1), 30), "uninjured"),
        "knee": (hurt("knee", date(2023, 9, 1), 90, "knee"), "uninjured"),
        "hurt then gone": (hurt("hurt then gone", date(2023, 9, 1), 9, "adductor"), "injured"),
    }
    screen(dict.fromkeys([*injuries, "left", "stayed on"], ""))
    screen({"newcomer": ""}, ago(60))
    add_injuries(
        CLUB, [*(injury for injury, _ in injuries.values()), hurt("newcomer", ago(50), 9)], ImportSource()
    )
    for name, day in {
        "left": date(2024, 1, 1),
        "hurt then gone": date(2024, 1, 1),
        "stayed on": WINDOW_END,
    }.items():
        set_left(CLUB, id_of(name), day)

    expected = {name: outcome for name, (_, outcome) in injuries.items()} | {"stayed on": "uninjured"}
    assert outcome_by_name() == expected | {"left": outcomes.LEFT, "newcomer": outcomes.OPEN}
    table = injury_training_table(CLUB)
    assert table.columns.tolist() == ["athlete", "date", "age", "injured"]
    assert dict(table[["athlete", "injured"]].to_numpy()) == {
        name: "yes" if outcome == "injured" else "no" for name, outcome in expected.items()
    }

    define_outcome(CLUB, OutcomeDefinition(regions=["knee"], over_days=28, months=12))
    assert [name for name, outcome in outcome_by_name().items() if outcome == "injured"] == ["knee"]


def test_a_season_without_a_log_makes_nobody_uninjured():
    screen({"Al": ""})
    assert outcome_by_name() == {"Al": outcomes.UNWATCHED}
    assert injury_training_table(CLUB).empty


def test_only_flags_given_before_the_outcome_was_known_are_judged(monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(imports, "now", lambda: datetime(2022, 7, 11))
        screen({"Al": "lower risk"}, date(2022, 7, 10))
        then.setattr(imports, "now", lambda: datetime(2023, 7, 11))
        screen({"Al": "high risk", "Bo": "high risk", "Cy": "lower risk"})
    screen({"Al": "high risk", "Bo": "lower risk", "Di": "high risk"})
    add_injuries(CLUB, [hurt("Al", date(2022, 9, 1), 9), hurt("Al", date(2023, 9, 1), 9)], ImportSource())
    flags = follow_up(CLUB).flags().set_index("flag")
    assert flags[["athletes", "injured"]].to_numpy().tolist() == [[2, 1], [1, 0]]
    assert flags.loc["lower risk", "ci_high"] == pytest.approx(0.975)


def test_a_season_counts_each_athlete_once_by_their_last_flag(monkeypatch):
    monkeypatch.setattr(imports, "now", lambda: datetime(2024, 1, 11))
    screen({"Al": "lower risk", "Bo": "lower risk"})
    screen({"Al": "high risk"}, date(2024, 1, 10))
    screen({"Al": "", "Bo": ""}, age=21.0)
    add_injuries(CLUB, [hurt("Al", date(2024, 2, 1), 9)], ImportSource())
    flags = follow_up(CLUB).flags()
    assert flags[["flag", "athletes", "injured"]].to_numpy().tolist() == [
        ["high risk", 1, 1],
        ["lower risk", 1, 0],
    ]


def test_an_open_injury_costs_no_days_once_the_athlete_has_left():
    add_injuries(
        CLUB, [Injury("Gone", ago(400), "knee"), Injury("Back again", ago(10), "knee")], ImportSource()
    )
    for name in ("Gone", "Back again"):
        set_left(CLUB, id_of(name), ago(380))
    assert dict(get_log(CLUB).injuries[["athlete", "days_lost"]].to_numpy()) == {"Gone": 19, "Back again": 9}


def test_an_empty_store_has_no_labels_and_no_flags():
    store("Al", "hold")
    assert injury_training_table(CLUB).empty and follow_up(CLUB).flags().empty
