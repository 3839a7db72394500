"""The sports-medicine tasks, and the one path that trains, saves, scores and explains them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from sportsrisk.errors import InputError
from sportsrisk.tasks.task import Task

if TYPE_CHECKING:
    import pandas as pd

TASK_NAMES = ("injury", "exercise", "load", "motivation")
MOST_EXAMPLE_ROWS = 2_000_000


def get_task(name: str) -> Task:
    """The task of that name, imported on first use."""
    if name.casefold() not in TASK_NAMES:
        raise InputError(f"There is no task '{name}'. Choose from: {', '.join(TASK_NAMES)}.")
    return import_module(f"{__name__}.{name.casefold()}").TASK


def example(task: str, rows: int | None = None, seed: int = 0) -> pd.DataFrame:
    """Simulated rows, marked as such, with the outcome last. They say nothing about real people."""
    definition = get_task(task)
    if rows is not None and not 1 <= rows <= MOST_EXAMPLE_ROWS:
        raise InputError(f"An example has from 1 to {MOST_EXAMPLE_ROWS:,} rows, not {rows:,}.")
    return definition.simulate(rows or definition.example_rows, seed)


def template(task: str) -> bytes:
    """A workbook with a task's columns, units and drop-down lists."""
    from sportsrisk.tables import template_bytes
    from sportsrisk.tasks.identity import ATHLETE, DATE

    definition = get_task(task)
    return template_bytes((ATHLETE, DATE, *definition.variables, definition.outcome))
