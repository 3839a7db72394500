"""What a file leaves open is put to the user, never guessed."""

from collections.abc import Mapping
from typing import Any

from sportsrisk.errors import InputError
from sportsrisk.messages import Option


class ChoiceNeededError(InputError):
    """The file can be read in more than one way."""

    @property
    def option(self) -> str:
        """The argument of `read_sheet` that settles it, or else `mapping`, `units` or `missing`, of `Choices`."""
        return self.fields["option"].name

    @property
    def variable(self) -> str:
        """The entry of that part of `Choices` that settles it."""
        return self.fields.get("variable", "")

    @property
    def candidates(self) -> dict[Any, str]:
        """Each value that the option can take, with words for it."""
        return self.fields["candidates"]


def which_decimal(place: str, text: str) -> ChoiceNeededError:
    return ChoiceNeededError(
        "which_decimal",
        '{place}: the mark in "{text}" could be a decimal mark or separate thousands, '
        "and the rest of the file does not settle it.",
        "Say which decimal mark the file uses: {option} or {other}.",
        place=place,
        text=text,
        option=Option("decimal", "."),
        other=Option("decimal", ","),
        candidates={".": "Decimal point: 1,234.5", ",": "Decimal comma: 1.234,5"},
    )


def which_date_order(place: str, text: str) -> ChoiceNeededError:
    return ChoiceNeededError(
        "which_date_order",
        '{place}: "{text}" could have the day or the month first, and the column does not settle it.',
        "Say which with {option} or {other}, or write dates as 2024-01-31.",
        place=place,
        text=text,
        option=Option("day_first", True),
        other=Option("day_first", False),
        candidates={True: "Day first: 31/01/2024", False: "Month first: 01/31/2024"},
    )


def which_year(place: str, text: str) -> ChoiceNeededError:
    return ChoiceNeededError(
        "which_year",
        '{place}: "{text}" could have the year first or last, and the column does not settle it.',
        "Say which with {option} or {other}, or write dates as 2024-01-31.",
        place=place,
        text=text,
        option=Option("year_first", True),
        other=Option("year_first", False),
        candidates={True: "Year first: 24-01-31", False: "Year last: 31-01-24"},
    )


def which_unit(file: str, header: str, units: Mapping[str, str]) -> ChoiceNeededError:
    """Ask for a column's unit. `units` has each one's name in words."""
    return ChoiceNeededError(
        "which_unit",
        '{file}: column "{variable}" states no unit, and could be in {units}.',
        "Add the unit to its header, or say which with {option}.",
        file=file,
        variable=header,
        units=" or ".join(units.values()),
        option=Option("units", {header: next(iter(units))}),
        candidates={unit: f"{header} in {words}" for unit, words in units.items()},
    )


def which_nine(file: str, header: str, codes: tuple[float, ...]) -> ChoiceNeededError:
    """Ask whether 9 is a code for missing. `codes` are the column's other ones."""
    without, with_nine = (",".join(f"{code:g}" for code in some) or "none" for some in (codes, (9, *codes)))
    return ChoiceNeededError(
        "which_nine",
        '{file}: in column "{variable}", 9 stands apart from the other answers, and may be a code for missing.',
        "Say that it is with {option}, or put the scale's range in the header, as in (0-10).",
        file=file,
        variable=header,
        option=Option("missing", {header: with_nine}),
        candidates={with_nine: f"9 in {header} means missing", without: f"9 in {header} is a real answer"},
    )


def which_sheet(file: str, sheets: list[str]) -> ChoiceNeededError:
    return ChoiceNeededError(
        "which_sheet",
        "{file} has several sheets that could hold the table: {sheets}.",
        "Say which with {option}.",
        file=file,
        sheets=quoted(sheets),
        option=Option("sheet", "NAME"),
        candidates={name: name for name in sheets},
    )


def which_column(file: str, variable: str, label: str, headers: list[str]) -> ChoiceNeededError:
    return ChoiceNeededError(
        "which_column",
        "{file}: more than one column could be {label}, and they differ: {headers}.",
        "Rename or remove one, or choose with {option}.",
        file=file,
        variable=variable,
        label=label,
        headers=quoted(headers),
        option=Option("mapping", {variable: headers[0]}),
        candidates={header: header for header in headers},
    )


def quoted(names: list[str] | tuple[str, ...], most: int = 12) -> str:
    """Names for a message, cut short when there are many."""
    shown = ", ".join(f'"{name}"' for name in names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown
