"""Fit on the first part of a log, test on the rest, and forecast what comes after its end."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.progress import parallel_map
from sportsrisk.tables import Choices, Sheet, as_sheet
from sportsrisk.tasks.race import paper
from sportsrisk.tasks.race.geometry import turn
from sportsrisk.tasks.race.history import history
from sportsrisk.tasks.race.logs.log import Log, read_log
from sportsrisk.tasks.race.logs.tracks import open_log
from sportsrisk.tasks.race.recommended import forecast_changes
from sportsrisk.tasks.race.results import METHODS, Forecast, Outlook

TESTED_SHARE = 0.2
UNITS = {"speed": "kn", "heading": "°"}

_FEWEST_TRAINING_PAIRS, _FEWEST_TESTED_PAIRS = 40, 10


def forecast(
    log: str | Path | pd.DataFrame | Sheet,
    *,
    time: str | None = None,
    speed: str | None = None,
    heading: str | None = None,
    wind_speed: str | None = None,
    wind_direction: str | None = None,
    method: str = "recommended",
    choices: Choices = Choices(),
) -> Forecast:
    """Forecast a boat's next speed and heading, and test that on the last 20% of its log.

    Parameters
    ----------
    log : a table, a GPX track or NMEA 0183 sentences.
    time, speed, heading, wind_speed, wind_direction : headers, where the ones found are not the ones meant.
    method : "recommended", or "paper" for the published SVR on levels with its four-kernel table.
    choices : further columns by variable, and units by header. Results are in knots and degrees.

    Examples
    --------
    >>> from sportsrisk.tasks.race.simulate import simulate
    >>> result = forecast(simulate(600, seed=0))
    >>> result.speed.rmse < result.speed.persistence_rmse
    True
    """
    named = {"time": time, "speed": speed, "heading": heading}
    named |= {"wind_speed": wind_speed, "wind_direction": wind_direction}
    mapping = {**choices.mapping, **{name: header for name, header in named.items() if header is not None}}
    if isinstance(log, pd.DataFrame) and isinstance(log.index, pd.DatetimeIndex):
        log = log.reset_index(allow_duplicates=True)
    sheet = open_log(log) if isinstance(log, str | Path) else as_sheet(log)
    return forecast_log(read_log(sheet, replace(choices, mapping=mapping)), method)


def forecast_log(log: Log, method: str = "recommended") -> Forecast:
    """Forecast from a log that has been read. See `forecast`."""
    if method not in METHODS:
        raise InputError(
            "unknown_forecast_method",
            "The forecast has no method '{method}'. Choose from: {known}.",
            method=method,
            known=", ".join(METHODS),
        )
    first = first_tested(log)
    for target in UNITS:
        _check_pairs(log, target, first)
    if method == "paper":
        changes = [paper.forecast_changes(log, target, first) for target in UNITS]
        kernels = paper.kernel_table(log, first)
    else:
        known, kernels = history(log), None
        changes = parallel_map(
            lambda target: forecast_changes(known, log.change(target), first), UNITS, "Learning the boat"
        )
    speed, heading = (_outlook(log, target, change) for target, change in zip(UNITS, changes, strict=True))
    return Forecast(method, log, speed, heading, kernels)


def first_tested(log: Log) -> int:
    """The row from which the first held-out forecast is made. Training sees no row after it."""
    return int((1 - TESTED_SHARE) * len(log.readings))


def _check_pairs(log: Log, target: str, first: int) -> None:
    known = ~np.isnan(log.change(target))
    training, tested = known[:first].sum(), known[first:].sum()
    if training < _FEWEST_TRAINING_PAIRS or tested < _FEWEST_TESTED_PAIRS:
        raise InputError(
            "too_few_pairs",
            "{file}: {target} has {training:,} pairs of consecutive readings to learn from and {tested:,} to "
            "test on, and needs {fewest_training_pairs} and {fewest_tested_pairs}. Check the {target} column "
            "and its unit, or bring a longer log.",
            file=log.name,
            target=target,
            training=training,
            tested=tested,
            fewest_training_pairs=_FEWEST_TRAINING_PAIRS,
            fewest_tested_pairs=_FEWEST_TESTED_PAIRS,
        )


def _outlook(log: Log, target: str, forecasts: pd.DataFrame) -> Outlook:
    now, change = log.readings[target], log.change(target)[forecasts.index]
    level = now[forecasts.index] + forecasts["change"]
    predicted = level % 360 if target == "heading" else level.clip(lower=0)
    following = log.readings.shift(-1).loc[forecasts.index]
    error = predicted - following[target]
    tested = pd.DataFrame(
        {
            "seconds": following["seconds"],
            "actual": following[target],
            "predicted": predicted,
            "margin": forecasts["margin"],
            "error": turn(error) if target == "heading" else error,
            "persistence_error": -change,
        }
    )[~np.isnan(change)]
    last = predicted.last_valid_index()
    margin = float(forecasts.loc[last, "margin"])
    return Outlook(target, UNITS[target], float(predicted[last]), margin, tested.set_axis(tested.index + 1))
