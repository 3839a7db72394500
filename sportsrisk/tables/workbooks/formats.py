"""What a number format makes a number mean. One that only rounds or decorates leaves it as it is stored."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import pairwise

from openpyxl.utils.datetime import from_excel

from sportsrisk.tables.cells import cell_text
from sportsrisk.tables.units import known_unit

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?(?:\d+\.?\d*|\.\d+))\]")
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_DIGITS = ("0", "#", "?", "general")
_FIRST_DATE = 10_000  # Days, which is 1927: anything longer is a date and time, whatever is shown of it.
_LONGEST = 1000  # Excel stops at 255 characters.


@dataclass(frozen=True)
class Plain:
    def show(self, value: float, epoch: datetime) -> str | None:
        """The text that says the same in a CSV file, or None if the number itself does."""
        return None


@dataclass(frozen=True)
class Words(Plain):
    """No digits at all, as in `"Yes";;"No"`."""

    text: str

    def show(self, value: float, epoch: datetime) -> str | None:
        return self.text


@dataclass(frozen=True)
class Quantity(Plain):
    """A number times a power of ten, after any sign of a bound and before any unit."""

    power: int
    bound: str
    unit: str

    def show(self, value: float, epoch: datetime) -> str | None:
        return f"{self.bound}{value * 10.0**self.power + 0.0:.15g}{self.unit}"  # Excel keeps 15 digits.


@dataclass(frozen=True)
class Label(Plain):
    """A whole number with leading zeros or letters, as in `"P"000`. A digit stands between each two `texts`."""

    texts: tuple[str, ...]
    zeros: int

    def show(self, value: float, epoch: datetime) -> str | None:
        if not (0 <= value < 1e18 and value.is_integer()):
            return None
        digits, shown = str(int(value)).zfill(self.zeros), ""
        for text in self.texts[:1:-1]:
            digits, shown = digits[:-1], digits[-1:] + text + shown
        return f"{self.texts[0]}{digits}{self.texts[1]}{shown}".strip()


@dataclass(frozen=True)
class Date(Plain):
    def show(self, value: float, epoch: datetime) -> str | None:
        return cell_text(from_excel(value, epoch)) if 0 <= value < 2_950_000 else None  # To the year 9976.


@dataclass(frozen=True)
class Time(Date):
    """A time of day or a duration. Hours never start again at 24, which would lose a day."""

    seconds: bool
    elapsed: bool

    def show(self, value: float, epoch: datetime) -> str | None:
        if abs(value) >= 1e9 or (value >= _FIRST_DATE and not self.elapsed):
            return super().show(value, epoch)
        sign = "-" if value < 0 else ""
        if not self.seconds:
            hours, minutes = divmod(round(abs(value) * 1440), 60)
            return f"{sign}{hours}:{minutes:02}"
        minutes, milliseconds = divmod(round(abs(value) * 86_400_000), 60_000)
        seconds = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds}"


PLAIN = Plain()


@dataclass(frozen=True)
class Section:
    """A format's meaning for the numbers that pass a test, if no earlier section took them."""

    meaning: Plain
    test: Callable = operator.ge
    limit: float = -float("inf")


@lru_cache(maxsize=1024)
def sections(code: str) -> tuple[Section, ...]:
    """The sections of a format code that apply to numbers, or none if it leaves them all as they are."""
    if len(code) > _LONGEST:
        raise ValueError("an endless number format")
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    # A section with @ is for text, though old files also end a date with one.
    parts = [part for at, part in enumerate(parts[:3]) if not at or "@" not in part]
    meanings = [_meaning(part) for part in parts]
    # A dash for zero, or nothing at all, is a number like its neighbours.
    usual = next((meaning for meaning in meanings if meaning and not isinstance(meaning, Words)), PLAIN)
    found = []
    for position, (part, meaning) in enumerate(zip(parts, meanings, strict=True)):
        section = Section(meaning or usual)
        if condition := next(filter(None, map(_CONDITION.fullmatch, part)), None):
            section = replace(section, test=_TESTS[condition[1]], limit=float(condition[2]))
        elif position < len(parts) - 1:
            test = operator.lt if position else operator.gt if len(parts) == 3 else operator.ge
            section = replace(section, test=test, limit=0)
        found.append(section)
    return () if all(section.meaning == PLAIN for section in found) else tuple(found)


def _meaning(tokens: list[str]) -> Plain | None:
    codes = [token.lower() for token in tokens]
    if moment := _moment(codes):
        return moment
    if "@" in codes:
        return PLAIN
    digits = [at for at, code in enumerate(codes) if code in _DIGITS]
    if not digits:
        text = _literal(tokens).strip()
        return Words(text) if any(map(str.isalnum, text)) else None
    first, end = digits[0], digits[-1] + 1
    while codes[end : end + 1] in ([","], ["."]):
        end += 1
    before, after = _literal(tokens[:first]), _literal(tokens[end:])
    bound = before.strip() if before.strip() in ("<", ">", "<=", ">=", "≤", "≥") else ""
    thousands = codes[digits[-1] : end].count(",")
    if "%" in codes:
        return Quantity(2 * min(codes.count("%"), 9) - 3 * min(thousands, 9), bound, "%")
    unit = _unit(after) or (len(before.strip()) > 1 and _unit(before))
    if thousands and after.strip() and (not unit or (thousands == 2 and unit == "m")):
        return PLAIN  # 12.5k and 1.2M say how they were scaled.
    if unit or thousands or bound:
        return Quantity(-3 * min(thousands, 9), bound, f" {unit}" if unit else "")
    is_whole = {".", ",", "/", "e+", "e-"}.isdisjoint(codes[max(first - 1, 0) : end])
    if is_whole and (codes.count("0") > 1 or (codes[digits[-1]] == "0" and any(map(str.isalpha, before)))):
        between = (_literal(tokens[left + 1 : right]) for left, right in pairwise(digits))
        return Label((before, *between, after), codes.count("0"))
    return PLAIN


def _moment(codes: list[str]) -> Plain | None:
    elapsed = {match[1][0] for match in map(_ELAPSED.fullmatch, codes) if match}
    letters = elapsed | set(codes) & set("ymdhs")
    digits = [at for at, code in enumerate(codes) if code in _DIGITS]
    # Only fractions of a second put digits in a time. In `0.0 cm` the letters are a unit without its quotes.
    if not letters or (
        digits and not ("s" in letters and codes[digits[0] - 1] in (".", ",") and digits[0] > 1)
    ):
        return None
    if letters & {"y", "d"} or (letters == {"m"} and not elapsed):
        return Date()
    return Time(seconds=letters != {"h", "m"}, elapsed=bool(elapsed))


def _unit(text: str) -> str | None:
    return known_unit(text.strip().removeprefix("(").strip(")")) if text.strip() else None


def _literal(tokens: list[str]) -> str:
    """What these tokens print, without colours, currencies in brackets and padding."""
    return "".join(
        token.strip('"') if token[0] == '"' else token[-1] for token in tokens if token[0] not in "[_*"
    )
