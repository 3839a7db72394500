"""A forecast, with the held-out evidence for it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import mark_simulated
from sportsrisk.tasks.race.logs.log import Log

METHODS = {"recommended": "Recommended", "paper": "The paper's SVR"}
COVERAGE = 0.9
_NOTICEABLE_GAIN = 0.02


@dataclass(frozen=True)
class Outlook:
    """Speed or heading: the next value, and how such forecasts fared on the held-out end of the log.

    Attributes
    ----------
    next, margin : the forecast after the last known reading, and half its interval (NaN if it has none).
    tested : by the row of the log that was forecast: `seconds`, `actual`, `predicted`, `margin`, `error`
        and `persistence_error`. A heading's errors go the shorter way round.
    """

    name: str
    unit: str
    next: float
    margin: float
    tested: pd.DataFrame

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean(self.tested["error"] ** 2)))

    @property
    def persistence_rmse(self) -> float:
        """The error of saying "same as last second"."""
        return float(np.sqrt(np.mean(self.tested["persistence_error"] ** 2)))

    @property
    def gain(self) -> float:
        """The share of that error which the forecast removes; negative where it is worse."""
        return 1 - self.rmse / self.persistence_rmse if self.persistence_rmse else 0.0

    @property
    def coverage(self) -> float:
        """The share of held-out readings that fell inside their interval."""
        inside = self.tested["error"].abs() <= self.tested["margin"] + 1e-9
        return float(inside.where(self.tested["margin"].notna()).mean())

    @property
    def interval(self) -> tuple[float, float]:
        """The next value's interval. A heading's runs clockwise, so from 355 to 3 it crosses north."""
        if self.name == "speed":
            return max(self.next - self.margin, 0.0), self.next + self.margin
        return (self.next - self.margin) % 360, (self.next + self.margin) % 360

    @property
    def verdict(self) -> str:
        if abs(self.gain) < _NOTICEABLE_GAIN:
            return "about the same error as repeating the last reading"
        direction = "less" if self.gain > 0 else "more"
        return f"{abs(self.gain):.0%} {direction} error than repeating the last reading"

    @property
    def range_in_words(self) -> str:
        if np.isnan(self.margin):
            return ""
        low, high = map(self.words, self.interval)
        return f"{COVERAGE:.0%} interval " + (
            "all round the compass" if self.margin >= 180 else f"{low} to {high}"
        )

    @property
    def evidence(self) -> str:
        errors = f"RMSE {self.rmse:.3g} {self.unit} against {self.persistence_rmse:.3g}".replace(" °", "°")
        held = "" if np.isnan(self.coverage) else f" The interval held {self.coverage:.0%} of them."
        return f"{self.verdict.capitalize()}: {errors}, over {len(self.tested):,} readings.{held}"

    def words(self, value: float) -> str:
        """A value or an error with its unit, at a sensible precision."""
        return f"{value:.2f} kn" if self.name == "speed" else f"{value:.1f}°"

    def summary(self) -> dict[str, Any]:
        figures = ("unit", "next", "rmse", "persistence_rmse", "gain", "coverage")
        interval = None if np.isnan(self.margin) else list(self.interval)
        return {name: getattr(self, name) for name in figures} | {
            "interval": interval,
            "tested": len(self.tested),
        }


@dataclass(frozen=True, repr=False)
class Forecast:
    """What one method says of one log. `kernels` is the four-kernel table, for `paper` alone."""

    method: str
    log: Log
    speed: Outlook
    heading: Outlook
    kernels: pd.DataFrame | None = None

    @property
    def outlooks(self) -> tuple[Outlook, Outlook]:
        return self.speed, self.heading

    @property
    def vmg(self) -> pd.Series:
        """Speed made good towards the wind at each reading, in knots; negative downwind."""
        return self.log.readings["speed"] * np.cos(np.radians(self.log.readings["wind_angle"]))

    @property
    def next_vmg(self) -> float:
        """The VMG at the forecast speed and heading, if the wind holds. NaN without a fresh wind reading."""
        readings = self.log.readings
        wind = (readings["heading"] + readings["wind_angle"]).tail(5).ffill().iloc[-1]
        return float(self.speed.next * np.cos(np.radians(wind - self.heading.next)))

    @property
    def vmg_in_words(self) -> str:
        return f"{abs(self.next_vmg):.2f} kn {'upwind' if self.next_vmg >= 0 else 'downwind'}"

    def __repr__(self) -> str:
        lines = ["SIMULATED log: these figures say nothing about real boats."] if self.log.simulated else []
        lines.append(f"Forecast for {self.log.pace.horizon}, method {self.method}")
        for outlook in self.outlooks:
            name, value = outlook.name.capitalize(), outlook.words(outlook.next)
            lines.append(f"  {name:<9}{value:<10}{outlook.range_in_words}".rstrip())
        if not np.isnan(self.next_vmg):
            lines.append(f"  {'VMG':<9}{self.vmg_in_words}")
        lines += ["", "Tested on the last 20% of the log"]
        lines += [f"  {outlook.name.capitalize():<9}{outlook.evidence}" for outlook in self.outlooks]
        if self.kernels is not None:
            table = self.kernels.to_string(index=False, float_format="{:.4f}".format)
            lines += ["", "Kernels at C = 2 and gamma = 0.02, on speed scaled to 0..1", table]
        return "\n".join(lines)

    def summary(self) -> dict[str, Any]:
        """The figures as plain values."""
        log = self.log
        return {
            "method": self.method,
            "simulated": log.simulated,
            "rows": len(log.readings),
            "horizon": log.pace.horizon,
            "step_seconds": log.pace.step,
            "speed": self.speed.summary(),
            "heading": self.heading.summary(),
            "next_vmg": self.next_vmg,
            "kernels": None if self.kernels is None else self.kernels.to_dict("records"),
            "columns": dict(log.sources),
            "notes": list(map(str, log.notes)),
        }

    def table(self) -> pd.DataFrame:
        """Every reading, with the forecast that was made for it where it was held out."""
        table = self.log.readings.assign(vmg=self.vmg)
        for outlook in self.outlooks:
            table[f"forecast_{outlook.name}"] = outlook.tested["predicted"]
            table[f"{outlook.name}_margin"] = outlook.tested["margin"]
        return mark_simulated(table) if self.log.simulated else table
