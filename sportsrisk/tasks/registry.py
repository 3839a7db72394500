"""The tasks, by the names that commands, stores and model files know them by."""

from importlib import import_module

from sportsrisk.errors import InputError
from sportsrisk.tasks.statuses import BoardColumn
from sportsrisk.tasks.task import Task

# Each name's folder, in the order of the board's columns.
FOLDERS = {"injury": "injury", "load": "blood", "exercise": "exercise", "motivation": "motivation"}


def get_task(name: str) -> Task:
    """The task of that name, imported on first use."""
    if not isinstance(name, str):
        raise InputError(
            "task_not_text", "The first argument is the task's name: {known}.", known=", ".join(FOLDERS)
        )
    if name.casefold() not in FOLDERS:
        raise InputError(
            "unknown_task",
            "There is no task '{task}' to train. Choose from: {known}. A race log needs no training: use `forecast`.",
            task=name,
            known=", ".join(FOLDERS),
        )
    return import_module(f"sportsrisk.tasks.{FOLDERS[name.casefold()]}.definition").TASK


def all_tasks() -> list[Task]:
    return [get_task(name) for name in FOLDERS]


def board_columns() -> dict[str, BoardColumn]:
    """Return the Squad board's columns, by task."""
    return {task.name: task.board for task in all_tasks() if task.board}
