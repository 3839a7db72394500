"""The Squad board of a large club with a long memory, beside that of a small one."""

import os
from collections.abc import Iterator
from datetime import date, timedelta
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from streamlit.testing.v1 import AppTest

from benchmarks.timing import Ratio, best_of
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.results import Result, add_results
from sportsrisk.club.store.access import Actor
from sportsrisk.dashboard.navigation import SCREENS

SEASONS = 5
CLUB = Actor("club", owner=True)
EVERY_WEEKS = {"load": 1, "injury": 52, "exercise": 52}
INPUTS = {"load": 10, "injury": 110, "exercise": 30}


def run() -> Iterator[Ratio]:
    job = f"Squad board, 500 athletes with {SEASONS} seasons of weekly results"
    yield Ratio(job, "the same with 30 athletes", _page_seconds(500), _page_seconds(30), target=0.5)


def _page_seconds(athletes: int) -> float:
    """One run of the page on the server: reading, ranking and drawing. Nothing is cached between runs."""
    with TemporaryDirectory() as home, patch.dict(os.environ, SPORTSRISK_HOME=home):
        _fill(athletes)
        page = AppTest.from_file(SCREENS["squad"].path, default_timeout=60)
        page.session_state["session.actor"] = CLUB
        seconds = best_of(page.run, runs=15)
        if f"{athletes} in the squad" not in page.markdown[0].value:
            raise RuntimeError("The board did not draw")
        return seconds


def _fill(athletes: int) -> None:
    rng = np.random.default_rng(0)
    for task, step in EVERY_WEEKS.items():
        stop = COLUMNS[task].stop
        statuses = [
            status.code for status in COLUMNS[task].statuses if status.decidable and status.code != stop
        ]
        names = [f"measure_{number}" for number in range(INPUTS[task])]
        results = [
            Result(
                f"Player {athlete}",
                date.today() - timedelta(weeks=week),
                stop if stop and rng.random() < 0.001 else statuses[rng.integers(len(statuses))],
                inputs=dict(zip(names, rng.random(len(names)).round(3).tolist(), strict=True)),
            )
            for week in range(52 * SEASONS - step, -1, -step)
            for athlete in range(athletes)
        ]
        add_results(CLUB, task, results, ImportSource())
