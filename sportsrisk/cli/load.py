"""`sportsrisk check-load`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import sportsrisk
from sportsrisk.cli import options
from sportsrisk.errors import InputError

ModelFile = Annotated[
    Path | None,
    Option("--model", help="A load model. It takes part only if supported, and only adds caution."),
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


def check_load(
    file: options.TableFile,
    model: ModelFile = None,
    out: options.SheetOut = None,
    limits: LimitChanges = None,
    maps: options.Maps = None,
    units: options.Units = None,
    sex_codes: SexCodes = None,
    sheet: options.SheetName = None,
    decimal: options.Decimal = None,
    day_first: options.DayFirst = None,
) -> None:
    """Add raise, hold, reduce or refer to each row of blood markers. It needs no model."""
    from sportsrisk.tasks.load.advice import tally
    from sportsrisk.tasks.load.check import assumptions, check_sheet, sex_codes_in, why_not

    changes = {name: _number(name, text) for name, text in _pairs(limits, "--limit NAME=VALUE").items()}
    choices, codes = options.parse_choices(maps, units), _pairs(sex_codes, "--sex-code CODE=SEX")
    fitted = sportsrisk.load(model) if model else None
    table = options.open_sheet(file, sheet, decimal, day_first)
    answers, readings = check_sheet(table, fitted, choices, changes, codes)

    notes = list(assumptions(table, readings))
    if unknown := sex_codes_in(readings):
        notes.append(f"Sex codes are never guessed: give each as --sex-code {unknown[0]}=male (or female).")
    about = fitted.about() if fitted else {}
    if fitted:
        notes.append(why_not(fitted) or f"The model takes part. Trained {about['Trained']}.")
    if limits:
        notes.append(f"Changed thresholds: {', '.join(limits)}.")
    options.emit_sheet(table, answers, out, about | {"Notes": " ".join(notes)}, [file, model or file])
    options.emit_notes([*notes, tally(answers)])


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
