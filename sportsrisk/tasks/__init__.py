"""The sports-medicine tasks, and the one path that trains, saves, scores and explains them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from sportsrisk.errors import InputError
from sportsrisk.tasks.task import Task

if TYPE_CHECKING:
    import pandas as pd

TASK_NAMES = ("injury", "exercise", "load", "motivation")
RACE, RACE_SECONDS = "race", 1800
MOST_EXAMPLE_ROWS = 2_000_000


def get_task(name: str) -> Task:
    """The task of that name, imported on first use."""
    if not isinstance(name, str):
        raise InputError(f"The first argument is the task's name: {', '.join(TASK_NAMES)}.")
    if name.casefold() not in TASK_NAMES:
        raise InputError(
            f"There is no task '{name}' to train. Choose from: {', '.join(TASK_NAMES)}. A race log needs no "
            "training: use `forecast`."
        )
    return import_module(f"{__name__}.{name.casefold()}.definition").TASK


def example(task: str, rows: int | None = None, seed: int = 0) -> pd.DataFrame:
    """Simulated rows, marked as such, with the outcome last. They say nothing about real people.

    `task` is "injury", "exercise", "load", "motivation", or "race" for a boat's log, which has no outcome.
    """
    if rows is not None and not 1 <= rows <= MOST_EXAMPLE_ROWS:
        raise InputError(f"An example has from 1 to {MOST_EXAMPLE_ROWS:,} rows, not {rows:,}.")
    if task.casefold() == RACE:
        from sportsrisk.tasks.race.simulate import simulate

        return simulate(rows or RACE_SECONDS, seed)
    definition = get_task(task)
    return definition.simulate(rows or definition.example_rows, seed)


def template(task: str) -> bytes:
    """A workbook with a task's columns, units and drop-down lists."""
    from sportsrisk.tables import template_bytes
    from sportsrisk.tasks.identity import ATHLETE, DATE

    definition = get_task(task)
    return template_bytes((ATHLETE, DATE, *definition.variables, definition.outcome))
