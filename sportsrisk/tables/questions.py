"""What a file leaves open is put to the user, never guessed."""

from collections.abc import Mapping
from typing import Literal

from sportsrisk.errors import InputError

Option = Literal["sheet", "decimal", "day_first", "year_first", "mapping", "units"]


class ChoiceNeededError(InputError):
    """The file can be read in more than one way.

    Attributes
    ----------
    question : the message without its command-line remedy, for a page to put above a widget.
    option : the argument of `read_sheet` that settles it, or else `mapping` or `units`, for the entry
        `variable` of that part of `Choices`.
    candidates : each value that the option can take, with words for it.
    """

    def __init__(
        self,
        question: str,
        remedy: str = "",
        option: Option = "sheet",
        candidates: Mapping[str | bool, str] | None = None,
        variable: str = "",
    ) -> None:
        super().__init__(f"{question} {remedy}".strip())
        self.question = question
        self.option = option
        self.candidates = dict(candidates or {})
        self.variable = variable


def which_decimal(place: str, text: str) -> ChoiceNeededError:
    return ChoiceNeededError(
        f'{place}: the mark in "{text}" could be a decimal mark or separate thousands, '
        "and the rest of the file does not settle it.",
        'Say which decimal mark the file uses: --decimal "." or --decimal ",".',
        "decimal",
        {".": "Decimal point: 1,234.5", ",": "Decimal comma: 1.234,5"},
    )


def which_date_order(place: str, text: str) -> ChoiceNeededError:
    return ChoiceNeededError(
        f'{place}: "{text}" could have the day or the month first, and the column does not settle it.',
        "Say which with --day-first or --month-first, or write dates as 2024-01-31.",
        "day_first",
        {True: "Day first: 31/01/2024", False: "Month first: 01/31/2024"},
    )


def which_year(place: str, text: str) -> ChoiceNeededError:
    return ChoiceNeededError(
        f'{place}: "{text}" could have the year first or last, and the column does not settle it.',
        "Say which with --year-first or --year-last, or write dates as 2024-01-31.",
        "year_first",
        {True: "Year first: 24-01-31", False: "Year last: 31-01-24"},
    )


def which_unit(file: str, header: str, units: Mapping[str, str]) -> ChoiceNeededError:
    """`units` has each one's name in words."""
    return ChoiceNeededError(
        f'{file}: column "{header}" states no unit, and could be in {" or ".join(units.values())}.',
        f'Add the unit to its header, or say which with --unit "{header}={next(iter(units))}".',
        "units",
        {unit: f"{header} in {words}" for unit, words in units.items()},
        header,
    )


def which_sheet(file: str, sheets: list[str]) -> ChoiceNeededError:
    return ChoiceNeededError(
        f"{file} has several sheets that could hold the table: {quoted(sheets)}.",
        "Say which with --sheet NAME.",
        "sheet",
        {name: name for name in sheets},
    )


def which_column(file: str, variable: str, label: str, headers: list[str]) -> ChoiceNeededError:
    return ChoiceNeededError(
        f"{file}: more than one column could be {label}, and they differ: {quoted(headers)}.",
        f'Rename or remove one, or choose with --map "{variable}={headers[0]}".',
        "mapping",
        {header: header for header in headers},
        variable,
    )


def quoted(names: list[str] | tuple[str, ...], most: int = 12) -> str:
    """Names for a message, cut short when there are many."""
    shown = ", ".join(f'"{name}"' for name in names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown
