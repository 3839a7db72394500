"""`sportsrisk check-load`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import sportsrisk
from sportsrisk.cli import options
from sportsrisk.errors import InputError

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
    from sportsrisk.club import scoring
    from sportsrisk.tables import answers_bytes
    from sportsrisk.tasks.blood.advice import tally
    from sportsrisk.tasks.blood.check import Request, require_markers, sex_codes_in, why_not
    from sportsrisk.tasks.blood.statuses import BOARD

    changes = {
        name: _number(name, text) for name, text in options.pairs(limits, "--limit NAME=VALUE").items()
    }
    choices, codes = reading.choices().ignoring(ignore or ()), options.pairs(sex_codes, "--sex-code CODE=SEX")
    fitted = sportsrisk.load(model) if model else None
    table, actor = reading.open(file), None if no_club else scoring.local_actor()
    checked = scoring.check_load(actor, table, Request(choices, codes, fitted, changes))
    require_markers(checked.blood)

    basis = checked.basis + (f" Changed for this check: {', '.join(limits)}." if limits else "")
    notes = list(map(options.in_words, checked.notes))
    if unknown := sex_codes_in(checked.blood.readings):
        notes.append(f"Sex codes are never guessed: give each as --sex-code {unknown[0]}=male (or female).")
    about = fitted.about() if fitted else {}
    if fitted:
        notes.append(
            options.in_words(why_not(fitted) or f"The model takes part. Trained {about['Trained']}.")
        )
    about |= {"Thresholds": basis, "Notes": " ".join(notes)}
    as_bytes = partial(answers_bytes, table, checked.by_row, about=about, colours=BOARD.colours)
    options.emit_table(as_bytes, len(table), out, [file, model or file])
    options.emit_notes([*notes, basis, f"{tally(checked.answers)}."])


def _number(name: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(
            "limit_not_a_number",
            "--limit {name}: '{text}' is not a number. Write it as in 7.5.",
            name=name,
            text=text,
        ) from None
