"""A simulated boat on a windward-leeward course. It shows the page at work and proves nothing."""

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import mark_simulated

_WIND_FROM, _WIND_SPEED = 20.0, 12.0
# Seconds and angle to the wind: two tacks up the course, then two gybes down it.
_LAP = ((150, 43), (210, -43), (70, 43), (110, 145), (150, 215), (50, 145))


def simulate(rows: int, seed: int) -> pd.DataFrame:
    """A row a second: the helm chases an angle to a shifting wind, and speed follows with a lag."""
    random = np.random.default_rng(seed)
    seconds, angles = zip(*_LAP, strict=True)
    plan = np.resize(np.repeat(angles, seconds), rows)
    wind_from = _WIND_FROM + _drift(random.normal(0, 0.5, rows), 0.995)
    wind_speed = (_WIND_SPEED + _drift(random.normal(0, 0.25, rows), 0.99)).clip(2)

    heading, speed = np.empty(rows), np.empty(rows)
    bearing, rate, pace = wind_from[0] - plan[0], 0.0, 5.0
    for row, (wave, push) in enumerate(random.normal(0, [0.8, 0.03], (rows, 2))):
        off_course = wind_from[row] - plan[row] - bearing
        rate += 0.45 * (np.clip(0.3 * off_course, -10, 10) - rate) + wave
        bearing += rate
        off_wind = abs((wind_from[row] - bearing + 180) % 360 - 180)
        polar = np.interp(off_wind, [20, 43, 100, 145, 180], [0, 1.75, 2.2, 2.0, 1.6]) * np.sqrt(
            wind_speed[row]
        )
        pace += (polar - pace) / 10 - 0.01 * abs(rate) + push
        heading[row], speed[row] = bearing, max(pace, 0)

    log = {
        "Time": (pd.Timestamp("12:00") + pd.to_timedelta(np.arange(rows), "s")).strftime("%H:%M:%S"),
        "Boat speed (kn)": speed.round(2),
        "Heading (°)": heading.round(1) % 360,
        "True wind speed (kn)": wind_speed.round(1),
        "True wind direction (°)": wind_from.round(1) % 360,
    }
    return mark_simulated(pd.DataFrame(log).round(2))


def _drift(shocks: np.ndarray, memory: float) -> np.ndarray:
    return pd.Series(np.r_[0, shocks]).ewm(alpha=1 - memory, adjust=False).mean().to_numpy()[1:] / (
        1 - memory
    )
