"""Commands that use a saved model."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sportsrisk.cli import options
from sportsrisk.cli.options import AsJson, DayFirst, Decimal, Maps, SheetName, SheetOut, TableFile, Units

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A file that `train` wrote.")]
AllowAbsent = Annotated[
    bool,
    Option("--allow-absent", help="Treat absent columns as not measured.", rich_help_panel=options.READING),
]


def score(
    model_file: ModelFile,
    file: TableFile,
    out: SheetOut = None,
    cost_ratio: Annotated[
        float | None, Option(help="Flag as if one miss were worth this many false alarms.")
    ] = None,
    follow_up: Annotated[int | None, Option(metavar="N", help="Flag the N athletes at highest risk.")] = None,
    allow_absent: AllowAbsent = False,
    maps: Maps = None,
    units: Units = None,
    sheet: SheetName = None,
    decimal: Decimal = None,
    day_first: DayFirst = None,
) -> None:
    """Give back every row and column of a table, with the model's answers added."""
    from sportsrisk.tasks.answers import IN_SAMPLE, Policy, answer_rows
    from sportsrisk.tasks.model_file import load

    policy = Policy(cost_ratio, follow_up)
    with ThreadPoolExecutor(1) as pool:  # Loading a model is mostly imports, and Arrow reads without the GIL.
        reading = pool.submit(options.open_sheet, file, sheet, decimal, day_first)
        model, table = load(model_file), reading.result()
    intake = model.intake(table, replace(options.parse_choices(maps, units), allow_absent=allow_absent))
    options.emit_notes([model.caveat(), *(f"{table.name}: {doubt.message}" for doubt in intake.doubts)])
    if model.was_trained_on(intake.X):
        options.emit_notes([IN_SAMPLE])
    if unscored := len(table) - int(intake.scoreable.sum()):
        options.emit_notes([f"{unscored:,} of {len(table):,} rows could not be scored: see their note."])
    options.emit_sheet(
        table, answer_rows(model, intake, policy), out, model.about(policy), [file, model_file]
    )


def explain(
    model_file: ModelFile,
    file: TableFile,
    row: Annotated[int, Option(metavar="N", help="The data row, counted from 1.")],
    as_json: AsJson = False,
    allow_absent: AllowAbsent = False,
    maps: Maps = None,
    units: Units = None,
    sheet: SheetName = None,
    decimal: Decimal = None,
    day_first: DayFirst = None,
) -> None:
    """Say why one row got its answer: the ten trees' votes for the paper's model, else its reasons."""
    from sportsrisk.tasks.model_file import load

    model, table = load(model_file), options.open_sheet(file, sheet, decimal, day_first)
    explanation = model.explain(
        table, row, replace(options.parse_choices(maps, units), allow_absent=allow_absent)
    )
    options.emit_notes([model.caveat()])
    if as_json:
        options.emit_json(
            {"verdict": model.verdict.code, "simulated": model.simulated, **asdict(explanation)}
        )
    else:
        print(explanation)


def check(
    model_file: ModelFile,
    file: TableFile,
    label: Annotated[
        str | None, Option(metavar="COL", help="The outcome, if its header has changed.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="MODEL", help="Save the model with this check on record.")
    ] = None,
    as_json: AsJson = False,
    allow_absent: AllowAbsent = False,
    maps: Maps = None,
    units: Units = None,
    sheet: SheetName = None,
    decimal: Decimal = None,
    day_first: DayFirst = None,
) -> None:
    """Test a saved model on a new season's outcomes."""
    from sportsrisk.cli.summaries import model_as_json, model_in_words
    from sportsrisk.tables import write_whole
    from sportsrisk.tasks.model_file import load

    model, table = load(model_file), options.open_sheet(file, sheet, decimal, day_first)
    checked = model.check(
        table, label, replace(options.parse_choices(maps, units), allow_absent=allow_absent)
    )
    if out:
        write_whole(out, checked.to_bytes(), inputs=[file])
    if as_json:
        options.emit_json(model_as_json(checked))
    else:
        print(model_in_words(checked, later=True))


def card(model_file: ModelFile, out: Annotated[Path, Option(help="The .html file to write.")]) -> None:
    """Write a model card: one printable page of what the model is and how it was tested."""
    from sportsrisk.charts.model_card import model_card
    from sportsrisk.tables import write_whole
    from sportsrisk.tasks.model_file import load

    write_whole(out, model_card(load(model_file)), inputs=[model_file])
    options.emit_notes([f"Wrote {out}."])
