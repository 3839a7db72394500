"""`sportsrisk check-load`, and the part that the load check has in `sportsrisk score`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import sportsrisk
from sportsrisk.cli import options
from sportsrisk.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from sportsrisk.tables import Sheet
    from sportsrisk.tasks.answers import Policy
    from sportsrisk.tasks.intake import Intake
    from sportsrisk.tasks.load.check import Checked, Request
    from sportsrisk.tasks.model import Model

ModelFile = Annotated[
    Path | None,
    Option(
        "--model",
        metavar="MODEL",
        help="A load model. It takes part only if supported, and only adds caution.",
    ),
]
SexCodes = Annotated[
    list[str] | None,
    Option(
        "--sex-code",
        metavar="CODE=SEX",
        help="What a coded sex means, as in 1=male.",
        rich_help_panel=options.READING,
    ),
]
LimitChanges = Annotated[
    list[str] | None, Option("--limit", metavar="NAME=VALUE", help="Change a threshold, as in ck_refer=4000.")
]
NothingMedical = Annotated[
    list[str] | None,
    Option(
        "--ignore",
        metavar="COL",
        help="A column that holds nothing medical.",
        rich_help_panel=options.READING,
    ),
]
NoClub = Annotated[
    bool, Option("--no-club", help="Judge load without this computer's club: its thresholds and referrals.")
]


def check_load(
    file: options.TableFile,
    reading: options.Reading,
    model: ModelFile = None,
    out: options.SheetOut = None,
    limits: LimitChanges = None,
    no_club: NoClub = False,
    sex_codes: SexCodes = None,
    ignore: NothingMedical = None,
) -> None:
    """Add raise, hold, reduce or refer to each row of blood results, and when the doctor must know."""
    from sportsrisk.tasks.load.advice import tally
    from sportsrisk.tasks.load.check import Request, require_markers, sex_codes_in, why_not
    from sportsrisk.tasks.spare_columns import how_to_ignore

    changes = {name: _number(name, text) for name, text in _pairs(limits, "--limit NAME=VALUE").items()}
    choices, codes = reading.choices().ignoring(ignore or ()), _pairs(sex_codes, "--sex-code CODE=SEX")
    fitted = sportsrisk.load(model) if model else None
    table = reading.open(file)
    checked = _check(table, Request(choices, codes, fitted, changes), no_club)
    require_markers(checked.blood)

    basis = checked.basis + (f" Changed for this check: {', '.join(limits)}." if limits else "")
    notes = list(filter(None, [*checked.assumptions, how_to_ignore(checked.blood.unread)]))
    if unknown := sex_codes_in(checked.blood.readings):
        notes.append(f"Sex codes are never guessed: give each as --sex-code {unknown[0]}=male (or female).")
    about = fitted.about() if fitted else {}
    if fitted:
        notes.append(why_not(fitted) or f"The model takes part. Trained {about['Trained']}.")
    about |= {"Thresholds": basis, "Notes": " ".join(notes)}
    options.emit_sheet(table, checked.by_row, out, about, [file, model or file])
    options.emit_notes([*notes, basis, tally(checked.answers)])


def score_load(model: Model, intake: Intake, policy: Policy, no_club: bool) -> tuple[pd.DataFrame, str]:
    """A load model's answers, and a sentence on whose thresholds judged them."""
    from sportsrisk.tasks.answers import model_answers
    from sportsrisk.tasks.load.check import Request
    from sportsrisk.tasks.load.scoring import overrule
    from sportsrisk.tasks.spare_columns import how_to_ignore

    checked = _check(intake.sheet, Request(intake.choices, model=model), no_club)
    options.emit_notes(filter(None, [how_to_ignore(checked.blood.unread)]))
    return overrule(model_answers(model, intake, policy), checked.by_row), checked.basis


def _check(table: Sheet, request: Request, no_club: bool) -> Checked:
    from sportsrisk.tasks.load.check import check_sheet

    if no_club or not _has_store():
        return check_sheet(table, request)
    from sportsrisk.club import load
    from sportsrisk.club.access import OWNER

    return load.preview(OWNER, table, load.Reading(**vars(request)))


def _has_store() -> bool:
    from sportsrisk.club.folder import store_path

    return store_path().exists()


def _pairs(given: list[str] | None, usage: str) -> dict[str, str]:
    for pair in given or []:
        if "=" not in pair:
            raise InputError(f"'{pair}' needs an equals sign: {usage}.")
    return dict(pair.split("=", 1) for pair in given or [])


def _number(name: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"--limit {name}: '{text}' is not a number. Write it as in 7.5.") from None
