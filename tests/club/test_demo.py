from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from sportsrisk import progress
from sportsrisk.club.blood.training import blood_training_table
from sportsrisk.club.demo import building, season
from sportsrisk.club.demo.calendar import catch_up
from sportsrisk.club.demo.progress import season_day
from sportsrisk.club.injuries.log import get_log
from sportsrisk.club.injuries.outcomes import LEFT, OPEN, follow_up
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.results import Result, add_results
from sportsrisk.club.squad.screenings import unscored_results
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.statuses import Urgency
from tests.squad import CLUB, DEMO, ago, cell_of, contents


def test_a_build_that_stops_midway_leaves_nothing_and_several_tabs_then_build_it_once():
    def stop_late(update):
        if (update.fraction or 0) > 0.5:
            raise progress.Cancelled

    empty = contents()
    with pytest.raises(progress.Cancelled), progress.listening(stop_late):
        building.build("squad")
    assert contents() == empty

    with ThreadPoolExecutor(3) as tabs:
        list(tabs.map(building.build, ["squad"] * 3))
    decided = [decision.result_id for decision in contents()["decisions"]]
    assert len(decided) == len(set(decided)) > 500
    assert list_athletes(CLUB) == []


def test_a_demo_built_weeks_ago_catches_up_and_gives_every_page_something_to_show():
    building.STEPS["squad"](ago(30))
    add_results(
        DEMO, "exercise", [Result("SIM-0001", ago(29), "not screened")], ImportSource("Simulated by me")
    )
    before = contents()
    assert all(row.cells["load"].stale for row in squad_board(DEMO))
    catch_up()
    catch_up()
    assert season_day() == ago(2) and cell_of("SIM-0001", "exercise", DEMO).taken_on == ago(29)
    for table, column in (("exposure", "day"), ("injuries", "injured_on"), ("decisions", "decided_at")):
        old, new = ([getattr(row, column) for row in rows[table][:100]] for rows in (before, contents()))
        assert new == [day + timedelta(weeks=4) for day in old]

    board = squad_board(DEMO)
    assert len(board) == season.SQUAD
    assert {row.cells["load"].status for row in board} == {"refer", "reduce", "hold", "raise"}
    assert {row.cells["exercise"].urgency for row in board} >= {
        Urgency.STOP,
        Urgency.ATTENTION,
        Urgency.UNKNOWN,
    }
    assert any(row.cells["load"].stale for row in board)
    assert len(get_log(DEMO).injuries) > 50
    assert blood_training_table(DEMO).iloc[:, -1].value_counts().min() > 50


def test_the_injury_log_gives_back_the_outcomes_that_it_was_drawn_from():
    building.build("squad")
    club = season.screenings(ago(0))
    assert club.earlier["date"].max() < club.last["date"].min()
    for table in (club.last, club.squad):
        add_results(DEMO, "injury", unscored_results("injury", as_sheet(table), Choices()), ImportSource())
    screened = follow_up(DEMO)
    assert screened.screenings["outcome"].value_counts()[[OPEN, LEFT]].tolist() == [len(club.squad), 3]
    labels = screened.training_table().set_index("athlete")["injured"]
    assert labels.to_dict() == club.last.set_index("athlete")["injured"][labels.index].to_dict()
