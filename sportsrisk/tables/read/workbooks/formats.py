"""What a number format makes a number mean. One that only rounds or decorates leaves it as it is stored."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from itertools import pairwise
from operator import eq, ge, gt, le, lt, ne

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import from_excel

from sportsrisk.tables.parse.cells import cell_text
from sportsrisk.tables.parse.units import known_unit

# From a number and the workbook's epoch to the text that says the same in a CSV file, or None if it does itself.
Meaning = Callable[[float, datetime], str | None]

# Excel's own formats go by number alone. Those that depend on the language are East Asian dates and times.
_NUMBERED = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd") | {32: "h:mm", 33: "h:mm:ss"}
_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?(?:\d+\.?\d*|\.\d+))\]")
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]")
_TESTS = {"<": lt, "<=": le, "=": eq, "<>": ne, ">=": ge, ">": gt}
_DIGITS = ("0", "#", "?", "general")
_FIRST_DATE = 10_000  # Days, which is 1927: anything longer is a date and time, whatever is shown of it.


def sections(code: str | int) -> list[tuple[Meaning, Callable, float]]:
    """Each meaning of a format, with the test and limit for the numbers that no earlier one took."""
    code = code if isinstance(code, str) else _NUMBERED.get(code) or BUILTIN_FORMATS.get(code, "")
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):  # Excel allows no more.
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    # A section with @ is for text, though old files also end a date with one.
    parts = [part for at, part in enumerate(parts[:3]) if not at or "@" not in part]
    # A dash for zero, or nothing at all, is a number like its neighbours.
    usual = next(filter(None, map(_number, parts)), _plain)
    found = []
    for position, part in enumerate(parts):
        test, limit = ge, -float("inf")
        if condition := next(filter(None, map(_CONDITION.fullmatch, part)), None):
            test, limit = _TESTS[condition[1]], float(condition[2])
        elif position < len(parts) - 1:
            test, limit = lt if position else gt if len(parts) == 3 else ge, 0
        found.append((_number(part) or _words(_literal(part).strip()) or usual, test, limit))
    return [] if all(meaning is _plain for meaning, _, _ in found) else found


def _number(tokens: list[str]) -> Meaning | None:
    codes = [token.lower() for token in tokens]
    digits = [at for at, code in enumerate(codes) if code in _DIGITS]
    elapsed = {match[1][0] for match in map(_ELAPSED.fullmatch, codes) if match}
    letters = elapsed | set(codes) & set("ymdhs")
    # Only fractions of a second put digits in a time. In `0.0 cm` the letters are a unit without its quotes.
    if letters and (not digits or ("s" in letters and digits[0] > 1 and codes[digits[0] - 1] in (".", ","))):
        if letters & {"y", "d"} or (letters == {"m"} and not elapsed):
            return _date
        return hours_and_minutes if letters == {"h", "m"} else clock
    if "@" in codes or not digits:
        return _plain if "@" in codes else None
    first, end = digits[0], digits[-1] + 1
    while codes[end : end + 1] in ([","], ["."]):
        end += 1
    before, after = _literal(tokens[:first]), _literal(tokens[end:])
    bound = before.strip() if before.strip() in ("<", ">", "<=", ">=", "≤", "≥") else ""
    thousands = codes[digits[-1] : end].count(",")
    unit = _unit(after) or (len(before.strip()) > 1 and _unit(before))
    if not unit or (thousands == 2 and unit == "m"):
        unit, thousands = "", 0  # 24.5 and 24.5k only shorten 24,500.
    if unit or bound or "%" in codes:
        scale, unit = (100.0, "%") if "%" in codes else (1.0, f" {unit}" if unit else "")
        scale *= 0.001**thousands
        return lambda value, _: f"{bound}{value * scale + 0.0:.15g}{unit}"  # Excel keeps 15 digits.
    is_whole = {".", ",", "/", "e+", "e-"}.isdisjoint(codes[max(first - 1, 0) : end])
    if is_whole and (codes.count("0") > 1 or (codes[digits[-1]] == "0" and any(map(str.isalpha, before)))):
        between = (_literal(tokens[left + 1 : right]) for left, right in pairwise(digits))
        return partial(_label, (before, *between, after), codes.count("0"))
    return _plain


def _plain(value: float, epoch: datetime) -> None:
    return None


def _words(text: str) -> Meaning | None:
    """Return the meaning of a format with no digits, such as `"Yes";;"No"`."""
    return (lambda value, epoch: text) if any(map(str.isalnum, text)) else None


def _label(texts: tuple[str, ...], zeros: int, value: float, epoch: datetime) -> str | None:
    """A whole number with leading zeros or letters, as in `"P"000`. A digit stands between each two `texts`."""
    if not (0 <= value < 1e18 and value.is_integer()):
        return None
    digits, shown = str(int(value)).zfill(zeros), ""
    for text in texts[:1:-1]:
        digits, shown = digits[:-1], digits[-1:] + text + shown
    return f"{texts[0]}{digits}{texts[1]}{shown}".strip()


def _date(value: float, epoch: datetime) -> str | None:
    return cell_text(from_excel(value, epoch)) if 0 <= value < 2_950_000 else None  # To the year 9976.


def clock(value: float, epoch: datetime) -> str | None:
    """A time of day or a duration. Hours never start again at 24, which would lose a day."""
    if abs(value) >= _FIRST_DATE:
        return _date(value, epoch)
    minutes, milliseconds = divmod(round(abs(value) * 86_400_000), 60_000)
    seconds = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"{'-' if value < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds}"


def hours_and_minutes(value: float, epoch: datetime) -> str | None:
    if abs(value) >= _FIRST_DATE:
        return _date(value, epoch)
    hours, minutes = divmod(round(abs(value) * 1440), 60)
    return f"{'-' if value < 0 else ''}{hours}:{minutes:02}"


def _unit(text: str) -> str | None:
    return known_unit(text.strip().removeprefix("(").strip(")")) if text.strip() else None


def _literal(tokens: list[str]) -> str:
    """What these tokens print, without colours, currencies in brackets and padding."""
    return "".join(
        token.strip('"') if token[0] == '"' else token[-1] for token in tokens if token[0] not in "[_*"
    )
