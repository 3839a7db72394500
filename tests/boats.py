"""A made-up boat's log, and the short way to read one."""

import numpy as np
import pandas as pd

from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.race.logs.log import read_log
from sportsrisk.tasks.race.logs.tracks import open_log

ROWS = 300
TICKS = np.arange(ROWS)


def table(**columns):
    return pd.DataFrame(
        {"time": TICKS, "speed": 5 + TICKS / 1000, "heading": (350 + TICKS / 10) % 360} | columns
    )


def read(source, **choices):
    sheet = open_log(source, name="log") if isinstance(source, bytes) else as_sheet(source)
    return read_log(sheet, Choices(**choices))


def moments(start):
    return pd.Timestamp(start) + pd.to_timedelta(TICKS, "s")
