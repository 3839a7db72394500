"""Commands that learn from a labelled table."""

from __future__ import annotations

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sportsrisk.cli.options import (
    AsJson,
    Reading,
    Seed,
    TableFile,
    TaskName,
    check_model_path,
    emit_json,
    emit_notes,
    showing_progress,
)

if TYPE_CHECKING:
    from sportsrisk.modelling.prepare.dataset import Dataset


@dataclass(frozen=True)
class Roles:
    """What the columns of a labelled table are for."""

    label: Annotated[str, Option(metavar="COL", help="The column that holds the outcome.")]
    positive: Annotated[str | None, Option(metavar="VALUE", help="The outcome that means the event.")] = None
    id: Annotated[str | None, Option("--id", metavar="COL", help="The column that names the athlete.")] = None
    date: Annotated[str | None, Option(metavar="COL", help="The dates, to test on the latest season.")] = None
    ignore: Annotated[list[str] | None, Option(metavar="COL", help="Leave a column out. Repeatable.")] = None
    keep: Annotated[
        list[str] | None,
        Option(metavar="COL", help="A column that looks like a leak but is known beforehand."),
    ] = None


def train(
    task: TaskName,
    file: TableFile,
    out: Annotated[Path, Option(metavar="MODEL", help="The model file to write.")],
    roles: Roles,
    reading: Reading,
    method: Annotated[
        str, Option(metavar="NAME", help="recommended, paper, or any that compare lists.")
    ] = "recommended",
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Train a model, test it on rows that it has not seen, and say whether it deserves belief."""
    from sportsrisk.cli.summaries import model_as_json
    from sportsrisk.tasks.training import train_model

    check_model_path(out, file)
    dataset = _dataset(task, file, roles, reading)
    with showing_progress():
        model = train_model(dataset, method, seed)
    model.save(out)
    if as_json:
        emit_json(model_as_json(model))
    else:
        print(model)
    if dataset.leaks:
        ignore = shlex.join(
            part for header in (*dataset.leaks, *dataset.leak_parts) for part in ("--ignore", header)
        )
        emit_notes([f"To train without them, add {ignore}. To vouch for one, add --keep COL."])
    emit_notes([f"Wrote {out}." + (" It holds personal data: guard it as such." if model.personal else "")])


def compare(
    task: TaskName,
    file: TableFile,
    roles: Roles,
    reading: Reading,
    methods: Annotated[
        list[str] | None, Option("--method", metavar="NAME", help="Only this method. Repeatable.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Judge every method of a task on the same folds."""
    from sportsrisk.cli.summaries import comparison_as_json
    from sportsrisk.modelling.train.training import compare_methods

    dataset = _dataset(task, file, roles, reading)
    with showing_progress():
        comparison = compare_methods(dataset, methods, seed)
    if as_json:
        emit_json(comparison_as_json(dataset, comparison))
    else:
        print(comparison)


def _dataset(task: str, file: Path, roles: Roles, reading: Reading) -> Dataset:
    from sportsrisk.modelling.prepare.dataset import prepare
    from sportsrisk.tasks.registry import get_task

    dataset = prepare(get_task(task), reading.open(file), choices=reading.choices(), **vars(roles))
    emit_notes(dataset.remarks())
    return dataset
