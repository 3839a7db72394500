"""Commands that give a table to start from."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sportsrisk.cli.options import Seed, TaskName, emit_notes
from sportsrisk.errors import InputError


def template(
    task: TaskName, out: Annotated[Path, Option(metavar="FILE", help="The .xlsx file to write.")]
) -> None:
    """Write an empty workbook with a task's columns, units and drop-down lists."""
    from sportsrisk import tables
    from sportsrisk.tasks import samples

    if out.suffix.lower() != ".xlsx":
        raise InputError(
            "template_not_xlsx", "{out} cannot hold drop-down lists. End the name in .xlsx.", out=out
        )
    _spare_records(out)
    tables.write_whole(out, samples.template(task))
    emit_notes([f"Wrote {out}."])


def example(
    task: Annotated[
        str, Argument(metavar="TASK", help="A task, such as injury, load, exercise or motivation, or race.")
    ],
    out: Annotated[Path, Option(metavar="FILE", help="The .csv or .xlsx file to write.")],
    rows: Annotated[
        int | None, Option(metavar="N", help="By default, as many as the task's paper had.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Write simulated rows to practise on. The outcome is the last column."""
    from sportsrisk import tables
    from sportsrisk.tasks import samples

    _spare_records(out)
    table = samples.example(task, rows, seed)
    tables.write_whole(out, tables.table_bytes(table, out.suffix))
    outcome = "" if task.casefold() == samples.RACE else f" The outcome is '{table.columns[-1]}'."
    emit_notes([f"Wrote {len(table):,} simulated rows to {out}.{outcome}"])


def _spare_records(out: Path) -> None:
    """Refuse to replace a user's own table, which may well have a name from the manual, such as squad.csv."""
    from sportsrisk.modelling.prepare.identity import ORIGIN, SIMULATED
    from sportsrisk.tables import read_sheet
    from sportsrisk.tables.read.layout import NoRowsError

    if not out.is_file():
        return
    try:
        origins = set(read_sheet(out).cells.get(ORIGIN.name, ()))
    except NoRowsError:
        return
    except InputError:
        origins = set()
    if origins != {SIMULATED}:
        raise InputError(
            "would_replace_records",
            "{out} is not an example or an empty template, and would be lost. Choose another name, or delete "
            "it first.",
            out=out,
        )
