"""When a sample was taken, of the several dates that a report may give."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from sportsrisk.tables import Choices, Readings, Sheet, match_columns
from sportsrisk.tables.dates import parse_date
from sportsrisk.tables.matching import mapped_headers
from sportsrisk.tasks.identity import DATE
from sportsrisk.tasks.spare_columns import words_of

_WHEN = r"(date|time|date ?(and )?time|day|on|at|of)"
_COLLECTED = re.compile(
    rf"({_WHEN} )*((sample|specimen|blood) )?(collect(ion|ed)|drawn?|sampl(e|ed|ing)|specimen|taken)( {_WHEN})*"
)
_LATER = re.compile(
    rf"timestamp|datum|fecha|obx 14|date ?time|({_WHEN} )*(observation|received|report(ed)?|result(ed)?)( {_WHEN})*"
)
_CLOCK = re.compile(
    r"((collection|collected|sample|specimen|draw) )?time( (collected|drawn|of (collection|sample)))?"
)


def with_date_column(sheet: Sheet, choices: Choices) -> Choices:
    """The day of collection outranks a plain date, which outranks the day of the report."""
    if mapped_headers(sheet, [DATE], choices):
        return choices
    header = (
        _dates_headed(sheet, _COLLECTED)
        or match_columns(sheet, [DATE]).get(DATE.name)
        or _dates_headed(sheet, _LATER)
    )
    return replace(choices, mapping={**choices.mapping, DATE.name: header}) if header else choices


def clock_header(sheet: Sheet) -> str | None:
    """The column of times of day."""
    return next((header for header in sheet.headers if _CLOCK.fullmatch(words_of(sheet, header))), None)


def collected_at(sheet: Sheet, readings: Readings) -> pd.Series:
    """Each row's date, with its time of day where a column of its own has that."""
    dates, header = readings.values[DATE.name], clock_header(sheet)
    if header is None:
        return dates
    clocks = sheet.columns[header].map(
        lambda text: parse_date(f"1970-01-01 {text}").day_first, "datetime64[us]"
    )
    return (dates.dt.normalize() + (clocks - np.datetime64(0, "us"))).fillna(dates)


def _dates_headed(sheet: Sheet, pattern: re.Pattern[str]) -> str | None:
    for header, cells in sheet.columns.items():
        words = words_of(sheet, header)
        # A sample's number can pass for a spreadsheet's count of days.
        if pattern.fullmatch(words) and (cells.floats is None or "date" in words):
            dates = cells.dates
            if np.count_nonzero(~np.isnat(dates.values)) + len(dates.unsettled) > len(dates.unreadable):
                return header
    return None
