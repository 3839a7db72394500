"""Dates in their usual spellings. The day and the month are never told apart by a guess."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.tables.words import MISSING, header_words

ISO_DATE = r"^(19|20)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?$"
_EXCEL_EPOCH = datetime(1899, 12, 30)
_SERIALS = (10_000, 80_000)  # From 1927 to 2119; smaller numbers are years or counts.
_MONTH_NAMES = (
    "january januar janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro desember",
)
_TIME = re.compile(
    r"(?:[T\s,]+|\s+at\s+)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:Z|UTC|GMT|[A-Z]{1,3}[SD]?T)?\s*(?:[+-]\d{1,2}(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年]\s?(\d{1,2})[-/.月]\s?(\d{1,2})[.日]?|((?:19|20)\d\d)(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.])\s?(\d{1,2})\2\s?(\d{4}|\d\d)\.?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+", re.IGNORECASE)
_FILLERS = frozenset({"st", "nd", "rd", "th", "of", "de", "er"})


class Candidates(NamedTuple):
    """What a cell means with the day first and with the month first. Most spellings give both alike."""

    day_first: datetime | None
    month_first: datetime | None


@dataclass(frozen=True)
class Dates:
    """A column read as dates, NaT where there is none. `unsettled` rows could have either order."""

    values: np.ndarray
    unreadable: np.ndarray
    unsettled: np.ndarray


def parse_date(text: str) -> Candidates:
    """Both readings of one cell. A time of day is kept as the clock showed it, whatever its zone."""
    text = _WEEKDAY.sub("", text.strip())
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _EXCEL_EPOCH + timedelta(seconds=round(days * 86400))
        return Candidates(moment, moment) if _SERIALS[0] <= days < _SERIALS[1] else Candidates(None, None)
    clock: timedelta | None = timedelta()
    if time := _TIME.search(text):
        text, clock = text[: time.start()], _clock(*time.groups())
    if clock is None:
        return Candidates(None, None)
    if parts := _YEAR_LAST.fullmatch(text):
        first, _, second, year = parts.groups()
        return Candidates(_moment(year, second, first, clock), _moment(year, first, second, clock))
    parts = _YEAR_FIRST.fullmatch(text)
    fields = [part for part in parts.groups() if part] if parts else _worded(text)
    only = _moment(fields[0], fields[1], fields[2], clock) if fields else None
    return Candidates(only, only)


def machine_dates(text: pa.Array) -> np.ndarray | None:
    """The values, if every cell is empty or a date in ISO order. This is the quick way."""
    if not pc.all(pc.match_substring_regex(text, ISO_DATE), min_count=0).as_py():
        return None
    try:
        return text.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:  # Such as the 30th of February.
        return None


def column_order(texts: list[str]) -> bool | None:
    """Whether the day comes first, if the column shows it. Dates with dots have it first everywhere."""
    readings = [(text, parse_date(text)) for text in texts if _YEAR_LAST.search(text)]
    shown = {bool(day) for _, (day, month) in readings if bool(day) != bool(month)}
    if len(shown) == 1:
        return shown.pop()
    dotted = all(re.match(r"\s*\d+\.", text) for text, (day, month) in readings if day != month)
    return True if dotted and not shown else None


def parse_dates(texts: list[str], codes: np.ndarray, day_first: bool | None) -> Dates:
    """Read a column, given as its distinct texts and each row's index into them."""
    moments, unreadable, unsettled = [], [], []
    for text in texts:
        day, month = parse_date(text)
        is_open = day_first is None and bool(day and month) and day != month
        moment = None if is_open else (day or month) if day_first is None else day if day_first else month
        moments.append(moment)
        unsettled.append(is_open)
        unreadable.append(not moment and not is_open and text.casefold() not in MISSING)
    return Dates(
        np.array(moments, "datetime64[us]")[codes],
        np.flatnonzero(np.array(unreadable, bool)[codes]),
        np.flatnonzero(np.array(unsettled, bool)[codes]),
    )


def _clock(hours: str, minutes: str, seconds: str | None, half: str | None) -> timedelta | None:
    hour = int(hours) % 12 + 12 * (half.lower() == "p") if half and int(hours) <= 12 else int(hours)
    if hour > 23 or int(minutes) > 59:
        return None
    return timedelta(hours=hour, minutes=int(minutes), seconds=float((seconds or "0").replace(",", ".")))


def _worded(text: str) -> list[str]:
    """Year, month and day of `31 Jan 2024`, `January 31st, 2024` and their like."""
    words = [word for word in header_words(text) if word not in _FILLERS] if len(text) < 40 else []
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != 3 or len(numbers) != 2:
        return []
    (name,) = set(words) - set(numbers)
    months = [n for n, names in enumerate(_MONTH_NAMES, 1) if len(name) > 2 and f" {name}" in f" {names}"]
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return [year, str(months[0]), day] if len(months) == 1 and len(year) in (2, 4) else []


def _moment(year: str, month: str, day: str, clock: timedelta) -> datetime | None:
    full_year = int(year)
    if len(year) == 2:  # The latest such year that is not well in the future.
        full_year += 2000 if 2000 + full_year <= date.today().year + 5 else 1900
    try:
        return datetime(full_year, int(month), int(day)) + clock if 1900 <= full_year < 2200 else None
    except (ValueError, OverflowError):
        return None
