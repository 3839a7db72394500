"""When in its day a sample was taken."""

import re

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import DATE
from sportsrisk.tables import Readings, Sheet
from sportsrisk.tables.parse.dates import parse_date

_CLOCK = re.compile(
    r"((collection|collected|sample|specimen|draw) )?time( (collected|drawn|of (collection|sample)))?"
)


def clock_header(sheet: Sheet) -> str | None:
    """The column of times of day."""
    return next((header for header in sheet.headers if _CLOCK.fullmatch(sheet.words(header))), None)


def collected_at(sheet: Sheet, readings: Readings) -> pd.Series:
    """Each row's date, with its time of day where a column of its own has that."""
    dates, header = readings.values[DATE.name], clock_header(sheet)
    if header is None:
        return dates
    clocks = sheet.columns[header].map(
        lambda text: parse_date(f"1970-01-01 {text}").day_first, "datetime64[us]"
    )
    return (dates.dt.normalize() + (clocks - np.datetime64(0, "us"))).fillna(dates)
