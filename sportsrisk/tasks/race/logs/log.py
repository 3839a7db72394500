"""A boat's log, made regular: in time order, in knots and degrees, without impossible readings."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message, Option
from sportsrisk.modelling.prepare.identity import ATHLETE, ORIGIN, is_simulated
from sportsrisk.tables import Choices, Sheet, read_variables
from sportsrisk.tables.questions import quoted
from sportsrisk.tasks.race.geometry import dead_reckoning, local_metres, motion, true_wind, turn
from sportsrisk.tasks.race.logs.clock import Pace, measure_pace, once_a_second, read_seconds
from sportsrisk.tasks.race.logs.columns import FASTEST_BOAT, find_columns, lacking
from sportsrisk.tasks.race.logs.measures import read_measures
from sportsrisk.tasks.race.logs.north import to_one_north
from sportsrisk.tasks.race.logs.repeats import repeated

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
    notes: tuple[Message, ...]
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
            "wrong_log_length",
            "A forecast takes {fewest} to {most:,} rows, and {file} has {rows:,}. Bring the log of one whole race.",
            fewest=FEWEST_READINGS,
            most=MOST_ROWS,
            file=sheet.name,
            rows=len(sheet),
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
        notes.append(
            Message(
                "repeated_rows", "Rows that repeat earlier ones, left out: {count:,}.", count=copies.sum()
            )
        )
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
        notes.append(
            Message("track_reckoned", "With no positions, the track is reckoned from speed and heading.")
        )

    kept = ["seconds", "speed", "heading", "wind_speed", "wind_angle", "east", "north"]
    simulated = is_simulated(read_variables(sheet, (ORIGIN, ATHLETE)).values)
    return Log(sheet.name, readings[kept], pace, sources, tuple(notes), simulated)


def _check_found(sheet: Sheet, headers: Mapping[str, str]) -> None:
    if absent := lacking(headers):
        raise InputError(
            "absent_log_column",
            "{file}: no column was found for {absent}. The columns are {headers}.",
            "Name it with {option}.",
            file=sheet.name,
            absent=" or ".join(absent),
            headers=quoted(sheet.headers),
            option=Option(absent[0], "COL"),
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


def _in_time(readings: pd.DataFrame, place: str, notes: list[Message]) -> tuple[pd.DataFrame, Pace]:
    if untimed := readings["seconds"].isna().sum():
        notes.append(Message("untimed_rows", "Rows without a time, left out: {count:,}.", count=untimed))
    readings = readings.dropna(subset="seconds")
    elapsed = readings["seconds"].diff()
    forward, backward = (elapsed > 0).sum(), (elapsed < 0).sum()
    if min(forward, backward) > 0.2 * max(forward, backward):
        raise InputError(
            "not_in_time_order",
            "{place}: the rows are not in time order. Sort them by time, with one boat to a file.",
            place=place,
        )
    if backward > forward:
        readings = readings[::-1]
        notes.append(Message("log_reversed", "The newest row came first, so the log was reversed."))
    if forward + backward and measure_pace(readings["seconds"].to_numpy()).step < 0.75:
        readings = once_a_second(readings)
        notes.append(
            Message(
                "several_rows_a_second",
                "The log has several rows a second, so the last values of each second were used.",
            )
        )
    if len(readings) < FEWEST_READINGS or readings["seconds"].nunique() < 2:
        raise InputError(
            "too_few_times",
            "{place}: {count:,} different times were found, and a forecast needs {fewest} readings. Check "
            "that this is the time column, or bring a longer log.",
            place=place,
            count=readings["seconds"].nunique(),
            fewest=FEWEST_READINGS,
        )
    pace = measure_pace(readings["seconds"].to_numpy())
    if pace.kind == "jittery":
        notes.append(
            Message(
                "uneven_clock",
                "The clock repeats and skips, so rows were taken as {step:.2g} s apart.",
                step=pace.step,
            )
        )
    if gaps := np.sum(~pace.follows[1:]):
        notes.append(
            Message(
                "gaps", "Gaps in the log: {count:,}. No forecast is learnt or tested across one.", count=gaps
            )
        )
    start = readings["seconds"].iloc[0]
    return readings.assign(seconds=readings["seconds"] - start).reset_index(drop=True), pace


def _add_motion(
    readings: pd.DataFrame, elapsed: np.ndarray, headers: Mapping[str, str], notes: list[Message]
) -> None:
    speed, course = motion(readings["east"].to_numpy(), readings["north"].to_numpy(), elapsed)
    for name, values in (("speed", speed), ("heading", course)):
        if not headers[name]:
            readings[name] = np.where(speed <= FASTEST_BOAT, values, np.nan)
            notes.append(
                Message(
                    "from_positions",
                    "The log has no {measure}, so it was worked out from the positions.",
                    measure=name,
                )
            )
    readings["heading"] %= 360


def _drop_spikes(readings: pd.DataFrame, elapsed: np.ndarray, notes: list[Message]) -> None:
    for target, limit in _GREATEST_CHANGE.items():
        spikes = _spikes(readings[target].to_numpy(), limit * np.maximum(elapsed, 1), target)
        readings.loc[spikes, target] = np.nan
        if spikes.any():
            notes.append(
                Message(
                    "spikes",
                    "Impossible jumps in {measure}, left out: {count:,}.",
                    measure=target,
                    count=spikes.sum(),
                )
            )
        if stale := len(readings) - 1 - (readings[target].last_valid_index() or 0):
            notes.append(
                Message(
                    "stale_end",
                    "Rows at the end without a {measure}: {count:,}. It is forecast from before them.",
                    measure=target,
                    count=stale,
                )
            )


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


def _add_wind(readings: pd.DataFrame, headers: Mapping[str, str], notes: list[Message]) -> None:
    if headers["wind_direction"]:
        readings["wind_angle"] = readings["wind_direction"] - readings["heading"]
    elif headers["apparent_angle"] and headers["apparent_speed"]:
        parts = readings[["apparent_speed", "apparent_angle", "speed"]].to_numpy().T
        speed, readings["wind_angle"] = true_wind(*parts)
        readings["wind_speed"] = readings["wind_speed"].fillna(pd.Series(speed))
        notes.append(
            Message(
                "true_wind_derived",
                "The true wind was worked out from the apparent wind and the boat's speed.",
            )
        )
    readings["wind_angle"] = turn(readings["wind_angle"].to_numpy())
    if readings["wind_angle"].isna().all():
        notes.append(Message("no_vmg", "With no wind direction or angle, there is no VMG."))
