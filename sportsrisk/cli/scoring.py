"""Commands that use a saved model."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import sportsrisk
from sportsrisk.cli.blood import NoClub, NothingMedical
from sportsrisk.cli.options import (
    READING,
    AsJson,
    Reading,
    SheetOut,
    TableFile,
    as_flag,
    check_model_path,
    emit_json,
    emit_notes,
    emit_table,
)
from sportsrisk.errors import InputError

if TYPE_CHECKING:
    from sportsrisk.tables import Choices, Sheet
    from sportsrisk.tasks.model import Model

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A file that `train` wrote.")]


@dataclass(frozen=True)
class ModelAndTable:
    """A saved model and a table for it."""

    model_file: ModelFile
    file: TableFile
    allow_absent: Annotated[
        bool, Option("--allow-absent", help="Treat absent columns as not measured.", rich_help_panel=READING)
    ] = False

    def open(self, reading: Reading) -> tuple[Model, Sheet, Choices]:
        model, table = sportsrisk.load(self.model_file), reading.open(self.file)
        return model, table, replace(reading.choices(), allow_absent=self.allow_absent)


def score(
    inputs: ModelAndTable,
    reading: Reading,
    out: SheetOut = None,
    cost_ratio: Annotated[
        float | None, Option(metavar="R", help="Flag as if one miss were worth R false alarms.")
    ] = None,
    follow_up: Annotated[int | None, Option(metavar="N", help="Flag the N athletes at highest risk.")] = None,
    no_club: NoClub = False,
    ignore: NothingMedical = None,
) -> None:
    """Give back every row and column of a table, with the model's answers added."""
    from sportsrisk.club.scoring import local_actor, score_sheet

    policy = sportsrisk.Policy(cost_ratio, follow_up)
    model, table, choices = inputs.open(reading)
    actor = None if no_club else local_actor()
    scored = score_sheet(actor, model, table, choices.ignoring(ignore or ()), policy, as_flag)
    emit_notes(filter(None, [model.caveat(), *scored.notes(), scored.thresholds]))
    emit_table(scored.to_bytes, len(table), out, [inputs.file, inputs.model_file])


def explain(
    inputs: ModelAndTable,
    reading: Reading,
    row: Annotated[int, Option(metavar="N", help="The data row, counted from 1.")],
    as_json: AsJson = False,
) -> None:
    """Say why one row got its answer: the ten trees' votes for the paper's model, else its reasons."""
    model, table, choices = inputs.open(reading)
    explanation = model.explain(table, row, choices)
    emit_notes([model.caveat()])
    if as_json:
        emit_json({"verdict": model.verdict.code, "simulated": model.simulated, **asdict(explanation)})
    else:
        print(explanation)


def check(
    inputs: ModelAndTable,
    reading: Reading,
    label: Annotated[
        str | None, Option(metavar="COL", help="The outcome, if its header has changed.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="MODEL", help="Save the model with this check on record.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Test a saved model on a new season's outcomes."""
    from sportsrisk.cli.summaries import model_as_json
    from sportsrisk.modelling.summary import model_in_words

    model, table, choices = inputs.open(reading)
    checked = model.check(table, label, choices)
    if out:
        check_model_path(out, inputs.file)
        checked.save(out)
    if as_json:
        emit_json(model_as_json(checked))
    else:
        print(model_in_words(checked, later=True))


def card(
    model_file: ModelFile, out: Annotated[Path, Option(metavar="FILE", help="The .html file to write.")]
) -> None:
    """Write a model card: one printable page of what the model is and how it was tested."""
    from sportsrisk.charts.model_card import model_card
    from sportsrisk.tables import write_whole

    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            "card_not_html",
            "A card is a web page, which a browser can print as a PDF. End {out}'s name in .html.",
            out=out,
        )
    write_whole(out, model_card(sportsrisk.load(model_file)), inputs=[model_file])
    emit_notes([f"Wrote {out}."])
