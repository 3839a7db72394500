"""Dates in their usual spellings. The order of day, month and year is never a guess."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser

from sportsrisk.tables.parse.words import MISSING, header_words, is_placeholder

ISO_DATE = r"^(19|20)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?$"
_EXCEL_EPOCH = datetime(1899, 12, 30)
_SERIALS = (10_000, 80_000)  # From 1927 to 2119; smaller numbers are years or counts.
_YEAR = timedelta(days=366)
_YEARS = range(1900, 2200)
_LONGEST = 80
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
    r"(?:[T\s,]+|\s+at\s+)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.? ?m\.?)?"
    r"\s*(?:Z|UTC|GMT|[A-Z]{1,3}[SD]?T)?\s*(?:[+-]\d{1,2}(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年]\s?(\d{1,2})[-/.月]\s?(\d{1,2})[.日]?|((?:19|20)\d\d)(\d\d)(\d\d)")
_ANY_ORDER = re.compile(r"(\d{1,2})([-/.])\s?(\d{1,2})\2\s?(\d{4}|\d\d)\.?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+", re.IGNORECASE)


class Candidates(NamedTuple):
    """What a cell means in each order. Most spellings mean the same in the first two.

    Only the likes of `25-03-14` have a reading under `year_first`.
    """

    day_first: datetime | None = None
    month_first: datetime | None = None
    year_first: datetime | None = None


@dataclass(frozen=True)
class Dates:
    """A column read as dates, NaT where there is none.

    `unsettled` rows could have the day or the month first; with `open_year`, the year first or last.
    """

    values: np.ndarray
    unreadable: np.ndarray
    unsettled: np.ndarray
    open_year: bool = False


class _Calendar(parser.parserinfo):
    def jump(self, name: str) -> bool:
        return name in ("de", "er") or super().jump(name)

    def month(self, name: str) -> int | None:
        """Find the month by any beginning of three letters or more that only one has."""
        months = [n for n, names in enumerate(_MONTH_NAMES, 1) if len(name) > 2 and f" {name}" in f" {names}"]
        return months[0] if len(months) == 1 else None

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """Give a two-digit year the latest century that is not well in the future, since it may be one of birth."""
        if year >= 100 or century_specified:
            return year
        return year + (2000 if 2000 + year <= date.today().year + 5 else 1900)


_CALENDAR = _Calendar(dayfirst=True)


def parse_date(text: str) -> Candidates:
    """Every reading of one cell. A time of day is kept as the clock showed it, whatever its zone."""
    if len(text) > _LONGEST:
        return Candidates()
    text = _WEEKDAY.sub("", text.strip())
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _EXCEL_EPOCH + timedelta(seconds=round(days * 86400))
        return Candidates(moment, moment) if _SERIALS[0] <= days < _SERIALS[1] else Candidates()
    if not (time := _TIME.search(text)):
        return _days(text)
    if (clock := _clock(*time.groups())) is None:
        return Candidates()
    return Candidates._make(day and day + clock for day in _days(text[: time.start()]))


def machine_dates(text: pa.Array) -> np.ndarray | None:
    """The values, if every cell is empty or a date in ISO order. This is the quick way."""
    if not pc.all(pc.match_substring_regex(text, ISO_DATE), min_count=0).as_py():
        return None
    try:
        return text.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:  # Such as the 30th of February.
        return None


def column_order(texts: Iterable[str]) -> tuple[bool | None, bool | None]:
    """Whether the day comes before the month, and whether the year comes first, as far as the column shows.

    Dates with dots have the day before the month everywhere.
    """
    readings = {text: parse_date(text) for text in texts if _ANY_ORDER.search(text)}
    shown = {bool(day) for day, month, _ in readings.values() if bool(day) != bool(month)}
    dotted = all(re.match(r"\s*\d+\.", text) for text, (day, month, _) in readings.items() if day != month)
    day_first = next(iter(shown)) if len(shown) == 1 else True if dotted and not shown else None
    return day_first, _has_year_first([one for one in readings.values() if any(one)])


def parse_dates(
    texts: list[str], codes: np.ndarray, day_first: bool | None, year_first: bool | None
) -> Dates:
    """Read a column, given as its distinct texts and each row's index into them."""
    moments, unreadable, unsettled = [], [], []
    for text in texts:
        day, month, year = parse_date(text)
        if year and year_first is not False:
            moment, is_open = (year, False) if year_first else (None, True)
        else:
            is_open = day_first is None and bool(day and month) and day != month
            moment = None if is_open else (day or month) if day_first is None else day if day_first else month
        moments.append(moment)
        unsettled.append(is_open)
        unreadable.append(not (moment or is_open or text.casefold() in MISSING or is_placeholder(text)))
    return Dates(
        np.array(moments, "datetime64[us]")[codes],
        np.flatnonzero(np.array(unreadable, bool)[codes]),
        np.flatnonzero(np.array(unsettled, bool)[codes]),
        open_year=year_first is None,
    )


def _has_year_first(readings: Sequence[Candidates]) -> bool | None:
    """Whether the year comes first: True if no other order gives dates, False if this one's are unlikely, else
    None.

    Days taken for years scatter a season over decades, or move one day far into the past.
    """
    if not readings:
        return False
    *others, ours = (_extent(moments) for moments in zip(*readings, strict=True))
    rivals = [extent for extent in others if extent]
    if not ours or not rivals:
        return bool(ours)
    span, latest = min(last - first for first, last in rivals), max(last for _, last in rivals)
    is_scattered = ours[1] - ours[0] > 3 * span + _YEAR
    is_remote = ours[1] < latest - 3 * _YEAR and latest < datetime.now() + _YEAR and ours[1] - ours[0] >= span
    is_ahead = ours[1] > max(datetime.now() + _YEAR / 12, latest)
    return (
        False
        if is_scattered or is_remote or is_ahead or all(len(set(one)) == 1 for one in readings)
        else None
    )


def _extent(moments: Sequence[datetime | None]) -> tuple[datetime, datetime] | None:
    """Return the first and last date, if nearly all cells have one. One slip must not decide the order."""
    known = [moment for moment in moments if moment]
    return (min(known), max(known)) if len(known) >= 0.9 * len(moments) else None


def _clock(hours: str, minutes: str, seconds: str | None, half: str | None) -> timedelta | None:
    hour = int(hours) % 12 + 12 * (half.lower() == "p") if half and int(hours) <= 12 else int(hours)
    if hour > 23 or int(minutes) > 59:
        return None
    return timedelta(hours=hour, minutes=int(minutes), seconds=float((seconds or "0").replace(",", ".")))


@lru_cache(maxsize=65536)
def _days(text: str) -> Candidates:
    """Return a date's reading in each order.

    dateutil swaps numbers that do not fit the order asked for, so it is given only dates with a month's name.
    """
    if parts := _ANY_ORDER.fullmatch(text):
        first, _, second, third = parts.groups()
        year_first = _day(first, second, third) if len(first) == len(third) == 2 else None
        return Candidates(_day(third, second, first), _day(third, first, second), year_first)
    parts = _YEAR_FIRST.fullmatch(text)
    only = _day(*filter(None, parts.groups())) if parts else _worded_day(header_words(text))
    return Candidates(only, only)


def _day(year: str, month: str, day: str) -> datetime | None:
    try:
        found = datetime(_CALENDAR.convertyear(int(year), len(year) > 2), int(month), int(day))
    except ValueError:
        return None
    return found if found.year in _YEARS else None


def _worded_day(words: Sequence[str]) -> datetime | None:
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) != 2 or not any(map(_CALENDAR.month, words)):
        return None
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    try:
        found = parser.parse(" ".join(words), _CALENDAR, ignoretz=True)
    except (ValueError, OverflowError):
        return None
    return found if found.day == int(day) and len(year) in (2, 4) and found.year in _YEARS else None
