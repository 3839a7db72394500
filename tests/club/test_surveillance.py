from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap

from sportsrisk.club.injuries.surveillance import (
    SEVERITY,
    burden,
    days_lost,
    incidence,
    rates,
    severity_by_region,
)


@pytest.mark.parametrize(
    ("injuries", "hours", "expected"),
    [(10, 2000, (5, 2.40, 9.20)), (0, 500, (0, 0, 7.38)), (196, 2800, (70, 60.54, 80.52))],
)
def test_incidence_has_garwoods_interval(injuries, hours, expected):
    assert incidence(injuries, hours) == pytest.approx(expected, abs=0.005)


def test_no_hours_give_no_rate():
    assert np.isnan(incidence(3, 0)).all() and np.isnan(burden(np.array([]), np.array([]))).all()


def test_days_lost_count_neither_the_day_of_injury_nor_that_of_return():
    monday = pd.Series(pd.to_datetime(["2025-03-03"] * 4))
    back = pd.Series(pd.to_datetime(["2025-03-10", "2025-03-04", "2025-03-03", None]))
    assert days_lost(monday, back, date(2025, 3, 6)).tolist() == [6, 0, 0, 2]


def test_burden_agrees_with_scipys_bootstrap_of_players():
    rng = np.random.default_rng(1)
    days, hours = rng.negative_binomial(1, 0.06, 40).astype(float), rng.uniform(100, 300, 40)
    theirs = bootstrap(
        (days, hours),
        lambda d, h, axis: 1000 * d.sum(axis) / h.sum(axis),
        paired=True,
        method="percentile",
        rng=rng,
    )
    ours = burden(days, hours)
    assert ours.estimate == pytest.approx(1000 * days.sum() / hours.sum())
    assert ours[1:] == pytest.approx(tuple(theirs.confidence_interval), rel=0.03)
    assert np.isnan(burden(days[:3], hours[:3]).ci_low)


def test_settings_stay_apart_and_an_injury_without_hours_is_not_counted():
    injuries = pd.DataFrame(
        {"athlete_id": [1, 1, 2], "setting": ["match", "training", "match"], "days_lost": [10, 2, 50]}
    )
    exposure = pd.DataFrame({"athlete_id": [1, 1], "setting": ["match", "training"], "hours": [50.0, 200.0]})
    table = rates(injuries, exposure)
    assert table["incidence"].to_dict() == {"all": 8, "match": 20, "training": 5}
    assert table["burden"].to_dict() == {"all": 48, "match": 200, "training": 10}
    assert table["left_out"].tolist() == [1, 1, 0]


def test_severity_bands_end_at_0_7_and_28_days():
    injuries = pd.DataFrame({"region": ["knee"] * 6 + ["foot"], "days_lost": [0, 1, 7, 8, 28, 29, 3]})
    table = severity_by_region(injuries)
    assert table.index.tolist() == ["knee", "foot"]
    assert table.loc["knee", [*SEVERITY, "median", "days_lost"]].tolist() == [1, 2, 2, 1, 7.5, 73]
