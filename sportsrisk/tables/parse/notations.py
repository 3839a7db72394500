"""Numbers that are written another way: durations, times of day, and a difference with its side."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa

from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.numbers import Numbers, parse_number
from sportsrisk.tables.parse.units import factor, split_unit
from sportsrisk.tables.parse.words import SIDES, header_words
from sportsrisk.tables.variables import Notation, Variable

_CLEAN_SHARE = 0.8
_MOST_CODES = 12
_HOUR = 3600
_DECIMAL = r"\d{1,6}(?:[.,]\d+)?"
_CLOCK = re.compile(
    r"(?:(?P<days>\d{1,4}) days?,? )?(?P<first>\d{1,4}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?"
    r"(?P<fraction>[.,]\d+)? ?(?:(?P<half>[ap])\.? ?m\.?|(?P<unit>h|hrs?|mins?))?",
    re.IGNORECASE,
)
_SPELT_OUT = (
    (
        re.compile(
            rf"(\d{{1,4}}) ?h(?:ours?|rs?)? ?(\d\d?) ?(?:m|min(?:ute)?s?)?(?: ?({_DECIMAL}) ?s(?:ecs?)?)?"
        ),
        _HOUR,
    ),
    (
        re.compile(rf"(\d{{1,4}}) ?(?:m|min(?:ute)?s?|['’′]) ?({_DECIMAL}) ?(?:s|sec(?:ond)?s?|[\"”″]|'')()"),
        60,
    ),
)
_SIDE = "|".join(SIDES)
_SIDED = re.compile(
    rf"(?P<before>{_SIDE})[ :]*(\d[\d.,]* ?%?)|(\d[\d.,]*.{{0,6}}?) ?\(?(?<![a-z])({_SIDE})\)?"
)
_IN_HOURS = re.compile(r"\b(hh? mm(?! ss)|hours?|hrs|sleep|slept|wake|woke|waking|kick ?off|time of day)\b")
_AT_NIGHT = re.compile(r"\b(bed ?time|to bed|lights out|sleep onset|f[ae]ll asleep)\b")
_OF_A_SIDE = re.compile(r"asym|imbalance|difference")


def notation_of(header: str, counts: Counter[str]) -> Notation:
    """How a column writes its numbers, if not plainly. `counts` has its answers."""
    words, most = " ".join(header_words(header)), _CLEAN_SHARE * counts.total()
    plain = sum(count for text, count in counts.items() if (number := parse_number(text)) and not number[2])
    times = {text: count for text, count in counts.items() if _seconds(text, 60) is not None}
    if sum(times.values()) > max(most - plain, plain):
        return "night" if _AT_NIGHT.search(words) else _two_fields(header, words, list(times))
    sided = {text: found for text in counts if (found := _split_side(text))}
    if not sided or sum(counts[text] for text in sided) + plain <= most:
        return ""
    # Alone, L may be litres or a laboratory's flag, and L4 and R1 are names.
    are_measured = len(sided) > _MOST_CODES or any(re.search(r"[.,%]", text) for text in sided)
    both = len({side for _, side in sided.values()}) == 2
    return "side" if _OF_A_SIDE.search(words) or (both and are_measured) else ""


def unit_of(notation: Notation, counts: Counter[str]) -> str:
    """The unit of a column in this notation, where its header states none."""
    if notation != "side":
        return "s" if notation == "m:ss" else "h"
    amounts = (parse_number(found[0]) for text, _ in counts.most_common(50) if (found := _split_side(text)))
    return Counter(amount[2] for amount in amounts if amount).most_common(1)[0][0]


def read_numbers(variable: Variable, cells: Cells, unit: str) -> Numbers:
    """The column as numbers, with whatever notation this variable can have. `unit` is the column's."""
    numbers = cells.numbers
    if not len(numbers.unreadable) and not numbers.suffixes:
        return numbers
    if variable.notation == "side":
        return _signed(cells)
    is_open = not (variable.unit or variable.possible)
    return _with_times(variable, cells, unit) if is_open or factor(variable, "s") else numbers


def in_notation(variable: Variable, value: float) -> str:
    """A value as the variable's column wrote it."""
    if variable.notation == "side":
        gap = "" if variable.unit in ("", "%", "°") else " "
        amount = f"{abs(value):.4g}{gap}{variable.unit}"
        return f"{amount} {'left' if value < 0 else 'right'}" if value else amount
    minutes, seconds = divmod(round(value / (factor(variable, "s") or 1.0), 2), 60)
    hours, minutes = divmod(int(minutes), 60)
    if variable.notation != "m:ss":
        return f"{hours % 24 if variable.notation == 'night' else hours}:{minutes:02}"
    start = f"{hours}:{minutes:02}" if hours else minutes
    return f"{start}:{seconds:05.2f}".rstrip("0").removesuffix(".")


def _two_fields(header: str, words: str, times: list[str]) -> Notation:
    """Whether `7:30` is hours or minutes. Times that leave no doubt outrank the header."""
    small, large = (np.array([_seconds(text, size) for text in times], float) for size in (60, _HOUR))
    is_open = small != large
    if any((found := _CLOCK.fullmatch(text)) and found["half"] for text in times):
        return "h:mm"
    if is_open.any() and not is_open.all():
        return "h:mm" if np.median(small[~is_open]) > np.sqrt(60) * np.median(small[is_open]) else "m:ss"
    unit = split_unit(header)[1]
    return "h:mm" if unit == "h" or (not unit and _IN_HOURS.search(words)) else "m:ss"


def _with_times(variable: Variable, cells: Cells, unit: str) -> Numbers:
    numbers, own = cells.numbers, variable.unit or "s"
    bare = np.setdiff1d(
        np.flatnonzero(~np.isnan(numbers.values)), np.concatenate([[], *numbers.suffixes.values()])
    )
    if len(bare) and not (variable.unit or unit):
        return numbers  # Nothing says in what unit the numbers are, so the times cannot join them.
    in_hours = variable.notation != "m:ss" if variable.notation else (unit or variable.unit) == "h"
    if len(bare) and (unit or variable.unit) == "min":  # Beside 140, 2:20 is hours.
        usual, small = np.median(numbers.values[bare]) * 60, cells.map(lambda text: _seconds(text, 60), float)
        in_hours = in_hours or bool((small * np.sqrt(60) < usual).sum() > (~np.isnan(small)).sum() / 2)
    seconds = cells.map(lambda text: _seconds(text, _HOUR if in_hours else 60), float)
    if not len(rows := np.flatnonzero(~np.isnan(seconds))):
        return numbers
    if variable.notation == "night":  # From 18:00 to 30:00, so that 0:30 is later than 23:30, and than 11:30.
        seconds = (seconds - 6 * _HOUR) % (12 * _HOUR) + 18 * _HOUR
    values, unreadable = numbers.values.copy(), np.setdiff1d(numbers.unreadable, rows)
    values[rows] = np.round(seconds[rows] * (factor(variable, "s") if variable.unit else 1.0), 10)
    suffixes = {
        suffix: rest for suffix, at in numbers.suffixes.items() if len(rest := np.setdiff1d(at, rows))
    }
    suffixes[own] = np.union1d(suffixes.get(own, rows), rows)
    if own == "s" and not unit:  # Beside 11:42, a bare 12 is more likely minutes than seconds.
        bare = np.setdiff1d(bare, rows)
        values[bare], unreadable = np.nan, np.union1d(unreadable, bare)
    return replace(numbers, values=values, suffixes=suffixes, unreadable=unreadable)


def _seconds(text: str, first_of_two: int) -> float | None:
    """Return a time in seconds. `first_of_two` is the size of the first field in the likes of `7:30`."""
    if clock := _CLOCK.fullmatch(text):
        first, fraction = int(clock["first"]), float((clock["fraction"] or "0").replace(",", "."))
        if clock["half"]:
            first = first % 12 + 12 * (clock["half"].lower() == "p")
        if clock["third"] or clock["half"] or (clock["unit"] or "").lower().startswith("h"):
            size = _HOUR
        else:
            size = 60 if clock["fraction"] or clock["unit"] else first_of_two
        whole = int(clock["days"] or 0) * 24 * _HOUR + (first + int(clock["second"]) / 60) * size
        return round(whole) + int(clock["third"] or 0) + fraction
    for pattern, size in _SPELT_OUT:
        if parts := pattern.fullmatch(text.casefold()):
            large, middle, small = (float((part or "0").replace(",", ".")) for part in parts.groups())
            return large * size + middle * size / 60 + small
    return None


def _split_side(text: str) -> tuple[str, str] | None:
    found = _SIDED.fullmatch(text.casefold())
    return (found[2] or text[: found.end(3)], SIDES[found[1] or found[4]]) if found else None


def _signed(cells: Cells) -> Numbers:
    """Read values with a side, left as negative. Among them, a number other than 0 with no side is unreadable."""
    texts, codes = cells.distinct
    signed = [found and f"{'-' if found[1] == 'left' else ''}{found[0]}" for found in map(_split_side, texts)]
    numbers = cells.rewritten(pa.array(signed, pa.string()).take(codes)).numbers
    sideless = np.array([text is None for text in signed])[codes] & (np.abs(numbers.values) > 0)
    rows = np.flatnonzero(sideless & any(signed))
    values = numbers.values.copy()
    values[rows] = np.nan
    suffixes = {suffix: np.setdiff1d(at, rows) for suffix, at in numbers.suffixes.items()}
    return replace(numbers, values=values, suffixes=suffixes, unreadable=np.union1d(numbers.unreadable, rows))
