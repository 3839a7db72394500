"""From a log's time column to seconds, and to which readings follow one another without a gap."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.tables import Sheet

_CLOCK = r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d))?([.,]\d+)?"
_BARE_DATE = r"^\d{4}-\d\d-\d\d$"
_HOUR, _HALF_DAY, _DAY = 3600, 43_200, 86_400
_LONGEST_DELAY = 4
_LONGEST_UNEVEN_STEP = 3


@dataclass(frozen=True)
class Pace:
    """How a log's readings are spaced.

    `steady` ones come every `step` seconds. `jittery` ones do too, but their clock repeats itself and
    then skips. `uneven` ones come when the recorder sees fit, and `step` is their median spacing.
    `follows` says of each reading whether it comes after the one before with no gap.
    """

    kind: str
    step: float
    follows: np.ndarray

    @property
    def horizon(self) -> str:
        """What "next" means in this log."""
        if self.kind == "uneven":
            return f"the next reading (usually {self.step:.2g} s later)"
        return (
            "the next second" if abs(self.step - 1) < 0.1 else f"the next reading ({self.step:.2g} s later)"
        )


def holds_clock_times(sheet: Sheet, header: str) -> bool:
    """Whether a column has times such as 12:30:05, with or without a date."""
    return bool(sheet.cells[header].str.contains(r"\d:\d\d").any())


def read_seconds(sheet: Sheet, header: str) -> np.ndarray:
    """Each row's time in seconds, NaN where there is none. Only differences mean anything.

    Dates are not read: a clock that falls back by hours has passed midnight or, without AM and PM, noon.
    """
    if not holds_clock_times(sheet, header):
        return _from_numbers(sheet.columns[header].numbers.values)
    # A workbook shows midnight as the bare date.
    fields = sheet.cells[header].str.replace(_BARE_DATE, "00:00:00", regex=True).str.extract(_CLOCK)
    first, second, third, fraction = (
        fields.apply(lambda text: text.str.replace(",", ".")).astype(float).to_numpy().T
    )
    stamps, fraction = first * 60 + second, np.nan_to_num(fraction)
    # Two fields are minutes and seconds if they change from row to row, and else hours and minutes.
    if np.isnan(third).all() and np.mean(np.diff(stamps + fraction) != 0) > 0.15:
        return _unwrap(stamps + fraction, _HOUR)
    return _unwrap(stamps * 60 + np.nan_to_num(third) + fraction, _HALF_DAY)


def _from_numbers(values: np.ndarray) -> np.ndarray:
    """Seconds, or what the size of the tick shows to be days, hhmmss or fractions of a second."""
    known = values[~np.isnan(values)]
    ticks = np.abs(np.diff(known))
    if not ticks.any():
        return values
    tick = np.median(ticks[ticks > 0])
    if tick < 1e-3:
        return np.round((values - known[0]) * _DAY, 3)
    if tick >= 100:
        return (values - known[0]) / 1000 ** np.floor(np.log10(tick * 10) / 3)
    if np.ptp(known) > 200 and known.max() < 240_000 and (known % 100 < 60).all():
        return _unwrap(values // 10_000 * _HOUR + values // 100 % 100 * 60 + values % 100, _HALF_DAY)
    return values


def _unwrap(seconds: np.ndarray, period: float) -> np.ndarray:
    """Carry on counting where a clock that goes round in `period` falls far back."""
    known = np.flatnonzero(~np.isnan(seconds))
    elapsed = np.diff(seconds[known])
    seconds[known[1:]] += period * np.cumsum(np.where(elapsed < -period / 12, -(elapsed // period), 0))
    return seconds


def measure_pace(seconds: np.ndarray) -> Pace:
    """Measure how often a log has a row. `seconds` has no NaN, mostly rises, and does so at least once."""
    elapsed = np.diff(seconds, prepend=-np.inf)
    forward = elapsed[1:][elapsed[1:] > 0]
    tick = float(np.median(forward))
    is_short = (elapsed >= 0) & (elapsed <= _LONGEST_DELAY * tick)
    repeats, skipped = np.sum(elapsed == 0), np.sum(np.maximum(elapsed[is_short] / tick - 1, 0))
    # Where repeats make up for the skips, no reading was lost: they were only stamped late.
    if repeats > max(len(seconds) / 100, skipped / 2):
        step = float(elapsed[is_short].mean())
        return Pace("jittery", step, is_short & (elapsed <= max(_LONGEST_DELAY * step + 0.5, 1.5 * tick)))
    on_time = np.abs(elapsed - tick) < tick / 2
    if np.mean(np.abs(forward - tick) < tick / 4) >= 0.6:
        return Pace("steady", tick, on_time)
    return Pace("uneven", tick, (elapsed > 0) & (elapsed <= _LONGEST_UNEVEN_STEP * tick))


def steadiness(seconds: np.ndarray) -> float:
    """The share of rows that come one usual tick after the row before."""
    elapsed = np.abs(np.diff(seconds))
    if not (elapsed > 0).any():
        return 0.0
    return float(np.mean(np.abs(elapsed / np.median(elapsed[elapsed > 0]) - 1) < 0.25))


def once_a_second(readings: pd.DataFrame) -> pd.DataFrame:
    """The last known value of each column within each second."""
    second = np.floor(readings["seconds"].round(3))
    return readings.assign(seconds=second).groupby((second.diff() != 0).cumsum().to_numpy()).last()
