"""Rows that a log holds twice, as when an export overlaps the one before."""

import numpy as np
import pandas as pd

_NEARLY_ALL = 0.9


def repeated(stamps: pd.Series, readings: pd.DataFrame) -> np.ndarray:
    """Which rows are copies of earlier ones. `stamps` are the times as typed, with any date."""
    moves_on = stamps != stamps.shift()
    rows = readings.assign(stamp=stamps)
    # Where the boat is says enough, and an NMEA row at a seam has the instruments of another moment.
    has_fix = rows["east"].notna()
    what = [rows[column].mask(has_fix) for column in rows.columns.difference(["stamp", "east", "north"])]
    visit = moves_on.cumsum()
    first_visit = visit.groupby([stamps, rows["east"], rows["north"], *what], dropna=False).transform("min")
    replayed = visit > first_visit

    # A jittery clock stamps two readings alike, and now and then they agree. Copies agree nearly always.
    same_stamp = ~moves_on & ~replayed & (stamps != "")
    twins = same_stamp & rows.duplicated()
    doubled = twins & (twins.sum() >= _NEARLY_ALL * same_stamp.sum())
    return ((replayed | doubled) & (stamps != "")).to_numpy()
