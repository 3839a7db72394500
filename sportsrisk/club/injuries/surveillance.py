"""Injury incidence, burden and severity, as the IOC's 2020 consensus statement defines them.

`injuries` frames have `athlete_id`, `setting`, `region` and `days_lost`; `exposure` frames have
`athlete_id`, `setting` and `hours`.
"""

from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import gammaincinv

PER_HOURS = 1000
RESAMPLES = 2000
FEWEST_PLAYERS = 5
TAILS = (0.025, 0.975)
SEVERITY = {"0 days": 0, "1–7 days": 7, "8–28 days": 28, "Over 28 days": np.inf}


class Rate(NamedTuple):
    """An amount per 1,000 hours with its 95% interval. NaN where it is undefined."""

    estimate: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan


def days_lost(injured_on: pd.Series, returned_on: pd.Series, today: date) -> pd.Series:
    """Count whole days between injury and return, neither counted. For someone still out, the days so far."""
    return ((returned_on.fillna(pd.Timestamp(today)) - injured_on).dt.days - 1).clip(lower=0)


def incidence(injuries: int, hours: float) -> Rate:
    """Return injuries per 1,000 hours, with Garwood's exact Poisson interval."""
    if hours <= 0:
        return Rate()
    low = gammaincinv(injuries, TAILS[0]) if injuries else 0.0
    high = gammaincinv(injuries + 1, TAILS[1])
    return Rate(*(PER_HOURS * count / hours for count in (injuries, low, high)))


def burden(days: np.ndarray, hours: np.ndarray) -> Rate:
    """Return days lost per 1,000 hours, from each player's total days and hours.

    One player's days are not independent events, so the interval resamples whole players. With a handful
    of players, or no day lost, resampling would look certain when it is not, so there is no interval.
    """
    if hours.sum() <= 0:
        return Rate()
    estimate = PER_HOURS * days.sum() / hours.sum()
    if len(days) < FEWEST_PLAYERS or not days.any():
        return Rate(estimate)
    drawn = np.random.default_rng(0).integers(len(days), size=(RESAMPLES, len(days)))
    low, high = np.quantile(PER_HOURS * days[drawn].sum(axis=1) / hours[drawn].sum(axis=1), TAILS)
    return Rate(estimate, low, high)


def rates(injuries: pd.DataFrame, exposure: pd.DataFrame) -> pd.DataFrame:
    """Return incidence and burden by setting: `all`, `match` and `training`.

    An injury of someone with no recorded hours has no denominator. It is counted in `left_out` instead.
    """
    rows = {"all": _rates(injuries, exposure)}
    for setting in ("match", "training"):
        rows[setting] = _rates(
            injuries[injuries["setting"] == setting], exposure[exposure["setting"] == setting]
        )
    return pd.DataFrame.from_dict(rows, orient="index")


def _rates(injuries: pd.DataFrame, exposure: pd.DataFrame) -> dict[str, float]:
    hours = exposure.groupby("athlete_id")["hours"].sum().loc[lambda total: total > 0]
    counted = injuries[injuries["athlete_id"].isin(hours.index)]
    days = counted.groupby("athlete_id")["days_lost"].sum().reindex(hours.index, fill_value=0)
    row = {
        "injuries": len(counted),
        "left_out": len(injuries) - len(counted),
        "hours": hours.sum(),
        "days_lost": days.sum(),
    }
    for name, rate in (
        ("incidence", incidence(len(counted), hours.sum())),
        ("burden", burden(days.to_numpy(float), hours.to_numpy(float))),
    ):
        row |= {name: rate.estimate, f"{name}_low": rate.ci_low, f"{name}_high": rate.ci_high}
    return row


def severity_by_region(injuries: pd.DataFrame) -> pd.DataFrame:
    """Tabulate by region, costliest first: injuries, days lost with their quartiles, and a count for each band."""
    days = injuries.groupby("region")["days_lost"]
    table = pd.DataFrame(
        {
            "injuries": days.size(),
            "days_lost": days.sum(),
            "lower_quartile": days.quantile(0.25),
            "median": days.median(),
            "upper_quartile": days.quantile(0.75),
        }
    )
    band = pd.cut(injuries["days_lost"], [-1, *SEVERITY.values()], labels=list(SEVERITY))
    bands = pd.get_dummies(band, dtype=int).groupby(injuries["region"]).sum()
    return table.join(bands).sort_values("days_lost", ascending=False)
