"""A boat's log, made regular: in time order, in knots and degrees, without impossible readings."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.tables import Choices, Sheet, read_variables
from sportsrisk.tables.questions import quoted
from sportsrisk.tasks.identity import ATHLETE, ORIGIN, is_simulated
from sportsrisk.tasks.race.clock import Pace, measure_pace, once_a_second, read_seconds
from sportsrisk.tasks.race.columns import FASTEST_BOAT, find_columns, lacking
from sportsrisk.tasks.race.geometry import dead_reckoning, local_metres, motion, true_wind, turn
from sportsrisk.tasks.race.measures import read_measures
from sportsrisk.tasks.race.north import to_one_north
from sportsrisk.tasks.race.repeats import repeated

MOST_ROWS = 1_000_000
FEWEST_READINGS = 100

# No boat changes by more than this in a second: knots, then degrees.
_GREATEST_CHANGE = {"speed": 4.0, "heading": 60.0}
_LONGEST_SPIKE = 3


@dataclass(frozen=True)
class Log:
    """One boat's readings, at most one a second.

    Attributes
    ----------
    readings : `seconds` from the start, `speed`, `heading`, `wind_speed`, `wind_angle` (true wind, from
        the bow, starboard positive), and `east` and `north` in metres. NaN is missing.
    sources : where each variable came from and in what unit, in words.
    notes : what was assumed, derived or left out.
    """

    name: str
    readings: pd.DataFrame
    pace: Pace
    sources: Mapping[str, str]
    notes: tuple[str, ...]
    simulated: bool

    @property
    def sources_in_words(self) -> list[str]:
        return [f"{name}: {source}." for name, source in self.sources.items()]

    def change(self, target: str) -> np.ndarray:
        """From each reading to the next; NaN across a gap, and after the last."""
        change = np.diff(self.readings[target].to_numpy(), append=np.nan)
        change[:-1][~self.pace.follows[1:]] = np.nan
        return turn(change) if target == "heading" else change


def read_log(sheet: Sheet, choices: Choices) -> Log:
    """Find and read the columns. Whether a reading is kept never depends on the readings after it."""
    if not FEWEST_READINGS <= len(sheet) <= MOST_ROWS:
        raise InputError(
            f"A forecast takes {FEWEST_READINGS} to {MOST_ROWS:,} rows, and {sheet.name} has {len(sheet):,}. "
            "Bring the log of one whole race."
        )
    headers = find_columns(sheet, choices.mapping)
    _check_found(sheet, headers)
    notes = list(sheet.notes)
    readings, sources = read_measures(sheet, headers, choices, notes)
    readings = readings.assign(**_position(sheet, headers))
    # Copies go before the clock is read, which would take a fall back for midnight.
    timed = sheet
    if (copies := repeated(sheet.cells[headers["time"]], readings)).any():
        timed, readings = sheet.take(~copies), readings[~copies]
        notes.append(f"Rows that repeat earlier ones, left out: {copies.sum():,}.")
    readings = readings.assign(seconds=read_seconds(timed, headers["time"]))
    readings, pace = _in_time(readings, f'{sheet.name}, column "{headers["time"]}"', notes)
    elapsed = readings["seconds"].diff().where(pace.follows).to_numpy()
    elapsed = np.where(pace.follows, pace.step, np.nan) if pace.kind == "jittery" else elapsed
    _add_motion(readings, elapsed, headers, notes)
    to_one_north(readings, headers, notes)
    _drop_spikes(readings, elapsed, notes)
    _add_wind(readings, headers, notes)
    if readings[["east", "north"]].nunique().max() < 2:
        track = dead_reckoning(readings["speed"].to_numpy(), readings["heading"].to_numpy(), elapsed)
        readings["east"], readings["north"] = track
        notes.append("With no positions, the track is reckoned from speed and heading.")

    kept = ["seconds", "speed", "heading", "wind_speed", "wind_angle", "east", "north"]
    simulated = is_simulated(read_variables(sheet, (ORIGIN, ATHLETE)).values)
    return Log(sheet.name, readings[kept], pace, sources, tuple(notes), simulated)


def _check_found(sheet: Sheet, headers: Mapping[str, str]) -> None:
    if absent := lacking(headers):
        raise InputError(
            f"{sheet.name}: no column was found for {' or '.join(absent)}. Name it with "
            f"--{absent[0]}. The columns are {quoted(sheet.headers)}."
        )


def _position(sheet: Sheet, headers: Mapping[str, str]) -> dict[str, np.ndarray]:
    """From decimal degrees, or from degrees and minutes run together as in 4530.2012N."""
    if not (headers["latitude"] and headers["longitude"]):
        return dict.fromkeys(("east", "north"), np.full(len(sheet), np.nan))
    both = [headers["latitude"], headers["longitude"]]
    values = np.array([sheet.columns[header].numbers.values for header in both])
    negative = (values < 0) | [sheet.cells[header].str.contains("[SWsw]") for header in both]
    degrees, limits = np.abs(values), np.array([[90], [180]])
    if (degrees > limits).any(axis=0).mean() > 0.5:
        degrees = degrees // 100 + degrees % 100 / 60
    no_fix = (degrees > limits).any(axis=0) | (degrees == 0).all(axis=0)
    east, north = local_metres(*np.where(no_fix, np.nan, np.where(negative, -degrees, degrees)))
    return {"east": east, "north": north}


def _in_time(readings: pd.DataFrame, place: str, notes: list[str]) -> tuple[pd.DataFrame, Pace]:
    if untimed := readings["seconds"].isna().sum():
        notes.append(f"Rows without a time, left out: {untimed:,}.")
    readings = readings.dropna(subset="seconds")
    elapsed = readings["seconds"].diff()
    forward, backward = (elapsed > 0).sum(), (elapsed < 0).sum()
    if min(forward, backward) > 0.2 * max(forward, backward):
        raise InputError(
            f"{place}: the rows are not in time order. Sort them by time, with one boat to a file."
        )
    if backward > forward:
        readings = readings[::-1]
        notes.append("The newest row came first, so the log was reversed.")
    if forward + backward and measure_pace(readings["seconds"].to_numpy()).step < 0.75:
        readings = once_a_second(readings)
        notes.append("The log has several rows a second, so the last values of each second were used.")
    if len(readings) < FEWEST_READINGS or readings["seconds"].nunique() < 2:
        raise InputError(
            f"{place}: {readings['seconds'].nunique():,} different times were found, and a forecast needs "
            f"{FEWEST_READINGS} readings. Check that this is the time column, or bring a longer log."
        )
    pace = measure_pace(readings["seconds"].to_numpy())
    if pace.kind == "jittery":
        notes.append(f"The clock repeats and skips, so rows were taken as {pace.step:.2g} s apart.")
    if gaps := np.sum(~pace.follows[1:]):
        notes.append(f"Gaps in the log: {gaps:,}. No forecast is learnt or tested across one.")
    start = readings["seconds"].iloc[0]
    return readings.assign(seconds=readings["seconds"] - start).reset_index(drop=True), pace


def _add_motion(
    readings: pd.DataFrame, elapsed: np.ndarray, headers: Mapping[str, str], notes: list[str]
) -> None:
    speed, course = motion(readings["east"].to_numpy(), readings["north"].to_numpy(), elapsed)
    for name, values in (("speed", speed), ("heading", course)):
        if not headers[name]:
            readings[name] = np.where(speed <= FASTEST_BOAT, values, np.nan)
            notes.append(f"The log has no {name}, so it was worked out from the positions.")
    readings["heading"] %= 360


def _drop_spikes(readings: pd.DataFrame, elapsed: np.ndarray, notes: list[str]) -> None:
    for target, limit in _GREATEST_CHANGE.items():
        spikes = _spikes(readings[target].to_numpy(), limit * np.maximum(elapsed, 1), target)
        readings.loc[spikes, target] = np.nan
        if spikes.any():
            notes.append(f"Impossible jumps in {target}, left out: {spikes.sum():,}.")
        if stale := len(readings) - 1 - (readings[target].last_valid_index() or 0):
            notes.append(f"Rows at the end without a {target}: {stale:,}. It is forecast from before them.")


def _spikes(values: np.ndarray, limits: np.ndarray, target: str) -> np.ndarray:
    """Readings that leap from the last good one, by the limit and by ten times the usual change of late.

    A new level that lasts is believed after a few readings. After a gap the limit is NaN.
    """
    spikes = np.zeros(len(values), bool)
    last, usual, doubted = np.nan, 0.0, 0
    for row, (value, limit) in enumerate(zip(values.tolist(), limits.tolist(), strict=True)):
        leap = abs((value - last + 180) % 360 - 180 if target == "heading" else value - last)
        if isnan(limit) or isnan(last) or doubted >= _LONGEST_SPIKE:
            last, doubted = value, 0
        elif isnan(value):
            doubted += 1
        else:
            spikes[row] = round(leap, 6) > max(limit, 10 * usual)
            usual += (min(leap, limit) - usual) / 30
            last, doubted = (last, doubted + 1) if spikes[row] else (value, 0)
    return spikes


def _add_wind(readings: pd.DataFrame, headers: Mapping[str, str], notes: list[str]) -> None:
    if headers["wind_direction"]:
        readings["wind_angle"] = readings["wind_direction"] - readings["heading"]
    elif headers["apparent_angle"] and headers["apparent_speed"]:
        parts = readings[["apparent_speed", "apparent_angle", "speed"]].to_numpy().T
        speed, readings["wind_angle"] = true_wind(*parts)
        readings["wind_speed"] = readings["wind_speed"].fillna(pd.Series(speed))
        notes.append("The true wind was worked out from the apparent wind and the boat's speed.")
    readings["wind_angle"] = turn(readings["wind_angle"].to_numpy())
    if readings["wind_angle"].isna().all():
        notes.append("With no wind direction or angle, there is no VMG.")
