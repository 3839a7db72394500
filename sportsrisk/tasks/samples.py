"""Tables to start from: a task's simulated example and its empty template."""

import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import template_bytes
from sportsrisk.tasks.race.simulator import simulate
from sportsrisk.tasks.registry import get_task

RACE, RACE_SECONDS = "race", 1800
MOST_EXAMPLE_ROWS = 2_000_000


def example(task: str, rows: int | None = None, seed: int = 0) -> pd.DataFrame:
    """Simulated rows, marked as such, with the outcome last. They say nothing about real people.

    `task` is "injury", "exercise", "load", "motivation", or "race" for a boat's log, which has no outcome.
    """
    if rows is not None and not 1 <= rows <= MOST_EXAMPLE_ROWS:
        raise InputError(
            "bad_example_size",
            "An example has from 1 to {most:,} rows, not {rows:,}.",
            most=MOST_EXAMPLE_ROWS,
            rows=rows,
        )
    if task.casefold() == RACE:
        return simulate(rows or RACE_SECONDS, seed)
    definition = get_task(task)
    return definition.simulate(rows or definition.example_rows, seed)


def template(task: str) -> bytes:
    """A workbook with a task's columns, units and drop-down lists."""
    definition = get_task(task)
    return template_bytes((ATHLETE, DATE, *definition.variables, definition.outcome))
