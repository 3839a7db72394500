"""What is known at each reading about the moments before it. Nothing here looks ahead, or knows north."""

import numpy as np
import pandas as pd

from sportsrisk.tasks.race.geometry import turn
from sportsrisk.tasks.race.logs.log import Log

LAGS = 6
SPANS = (4, 12, 40)
# Across a gap of up to this many steps, the reading before still says something about the trend.
_LONGEST_BRIDGE = 4


def history(log: Log) -> np.ndarray:
    """A row for each reading: recent changes of speed, heading and wind, and the point of sail."""
    readings = log.readings
    steps = _steps(log)
    speed, heading = (_rate(readings[name], steps, name == "heading") for name in ("speed", "heading"))
    gust, veer = _rate(readings["wind_speed"], steps, False), _rate(readings["wind_angle"], steps, True)
    angle = np.radians(readings["wind_angle"].ffill(limit=_LONGEST_BRIDGE))
    # Turning away from the wind does the same to a boat on either tack.
    side = np.sign(np.sin(angle).round(9)).fillna(0)
    changes = {"speed": speed, "heading": heading, "turning": heading.abs(), "luff": heading * side}
    trends = changes | {"gust": gust, "veer": veer, "lift": veer * side, "surge": speed * side}

    columns = [change.shift(lag) for change in (speed, heading) for lag in range(LAGS)]
    columns += [trends[name].shift(lag) for name in list(trends)[2:] for lag in range(2)]
    columns += [trend.fillna(0).ewm(span=span).mean() for trend in trends.values() for span in SPANS]
    columns += [readings["speed"].ffill(), readings["wind_speed"].ffill(), np.cos(angle), np.sin(angle)]
    return np.nan_to_num(np.column_stack(columns))


def _steps(log: Log) -> pd.Series:
    """Each reading's time in steps: one more than the reading before, unless a gap lies between."""
    elapsed = log.readings["seconds"].diff().abs().fillna(0) / log.pace.step
    return elapsed.mask(log.pace.follows, 1.0).clip(lower=1).cumsum()


def _rate(values: pd.Series, steps: pd.Series, circular: bool) -> pd.Series:
    """The change a step since the last known value; NaN if that is long ago."""
    change = (values - values.ffill().shift()).to_numpy()
    since = steps - steps.where(values.notna()).ffill().shift()
    return (turn(change) if circular else change) / since.where(since <= _LONGEST_BRIDGE)
