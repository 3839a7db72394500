"""Commands that learn from a labelled table."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sportsrisk.cli import options
from sportsrisk.cli.options import (
    AsJson,
    DayFirst,
    Decimal,
    Maps,
    Seed,
    SheetName,
    TableFile,
    TaskName,
    Units,
)

Label = Annotated[str, Option(metavar="COL", help="The column that holds the outcome.")]
Positive = Annotated[str | None, Option(metavar="VALUE", help="The outcome that means the event.")]
Id = Annotated[str | None, Option("--id", metavar="COL", help="The column that says whose row it is.")]
Date = Annotated[str | None, Option(metavar="COL", help="The column of dates, to test on the latest season.")]
Ignore = Annotated[list[str] | None, Option(metavar="COL", help="A column to leave out. Repeatable.")]
Keep = Annotated[
    list[str] | None, Option(metavar="COL", help="A column that looks like a leak but is known beforehand.")
]


def train(
    task: TaskName,
    file: TableFile,
    label: Label,
    out: Annotated[Path, Option(metavar="MODEL", help="The model file to write.")],
    positive: Positive = None,
    id: Id = None,
    date: Date = None,
    ignore: Ignore = None,
    keep: Keep = None,
    method: Annotated[str, Option(help="recommended, paper, or any that compare lists.")] = "recommended",
    seed: Seed = 0,
    as_json: AsJson = False,
    maps: Maps = None,
    units: Units = None,
    sheet: SheetName = None,
    decimal: Decimal = None,
    day_first: DayFirst = None,
) -> None:
    """Train a model, test it on rows that it has not seen, and say whether it deserves belief."""
    from sportsrisk.cli.summaries import model_as_json, model_in_words
    from sportsrisk.tables.writing import check_writable
    from sportsrisk.tasks.dataset import prepare
    from sportsrisk.tasks.training import fit_model

    check_writable(out, inputs=[file])
    table, choices = options.open_sheet(file, sheet, decimal, day_first), options.parse_choices(maps, units)
    dataset = prepare(
        task,
        table,
        label,
        positive=positive,
        id=id,
        date=date,
        ignore=ignore,
        keep=keep,
        choices=choices,
    )
    options.emit_notes(dataset.remarks())
    with options.showing_progress():
        model = fit_model(dataset, method, seed)
    model.save(out)
    if as_json:
        options.emit_json(model_as_json(model))
    else:
        print(model_in_words(model))
    options.emit_notes(
        [f"Wrote {out}." + (" It holds personal data: guard it as such." if model.personal else "")]
    )


def compare(
    task: TaskName,
    file: TableFile,
    label: Label,
    positive: Positive = None,
    id: Id = None,
    date: Date = None,
    ignore: Ignore = None,
    keep: Keep = None,
    methods: Annotated[list[str] | None, Option("--method", help="Only this method. Repeatable.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    maps: Maps = None,
    units: Units = None,
    sheet: SheetName = None,
    decimal: Decimal = None,
    day_first: DayFirst = None,
) -> None:
    """Judge every method of a task on the same folds."""
    from sportsrisk.cli.summaries import comparison_as_json, comparison_in_words
    from sportsrisk.tasks.dataset import prepare
    from sportsrisk.tasks.training import compare_methods

    table, choices = options.open_sheet(file, sheet, decimal, day_first), options.parse_choices(maps, units)
    dataset = prepare(
        task,
        table,
        label,
        positive=positive,
        id=id,
        date=date,
        ignore=ignore,
        keep=keep,
        choices=choices,
    )
    options.emit_notes(dataset.remarks())
    with options.showing_progress():
        comparison = compare_methods(dataset, methods, seed)
    if as_json:
        options.emit_json(comparison_as_json(dataset, comparison))
    else:
        print(comparison_in_words(dataset, comparison))
