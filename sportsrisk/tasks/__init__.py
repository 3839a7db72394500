"""The sports-medicine tasks, and the one path that trains, saves, scores and explains them."""

from importlib import import_module

from sportsrisk.errors import InputError
from sportsrisk.tasks.task import Task

TASK_NAMES = ("injury", "exercise", "load", "motivation")


def get_task(name: str) -> Task:
    """The task of that name, imported on first use."""
    if name.casefold() not in TASK_NAMES:
        raise InputError(f"There is no task '{name}'. Choose from: {', '.join(TASK_NAMES)}.")
    return import_module(f"{__name__}.{name.casefold()}").TASK
