import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk.tasks.race import paper
from sportsrisk.tasks.race.simulator import simulate
from tests.messages import refused

SPEED, HEADING, WIND = "Boat speed (kn)", "Heading (°)", "True wind direction (°)"
LOG = simulate(500, seed=1)


@pytest.fixture(scope="module")
def result():
    return sportsrisk.forecast(LOG)


@pytest.fixture
def small_search(monkeypatch):
    monkeypatch.setattr(paper, "SEARCHED_PAIRS", 90)


def test_errors_are_those_worked_out_by_hand(result):
    turns = (LOG[HEADING].diff().iloc[401:] + 180) % 360 - 180
    assert result.heading.persistence_rmse == pytest.approx(np.sqrt(np.mean(turns**2)))
    errors = result.table()["forecast_speed"] - LOG[SPEED]
    assert errors.count() == 99
    assert result.speed.rmse == pytest.approx(np.sqrt(np.mean(errors**2)))
    np.testing.assert_allclose(
        result.vmg, LOG[SPEED] * np.cos(np.radians(LOG[WIND] - LOG[HEADING])), atol=1e-6
    )


@pytest.mark.parametrize("angle", [180, 23.7])
def test_turning_the_log_turns_the_forecast_and_nothing_else(result, angle):
    turned = sportsrisk.forecast(LOG.assign(**{name: (LOG[name] + angle) % 360 for name in (HEADING, WIND)}))
    assert turned.heading.rmse == pytest.approx(result.heading.rmse, abs=1e-6)
    assert turned.speed.rmse == pytest.approx(result.speed.rmse, abs=1e-9)
    assert turned.heading.next == pytest.approx((result.heading.next + angle) % 360)


@pytest.mark.parametrize("method", ["recommended", "paper"])
@pytest.mark.usefixtures("small_search")
def test_no_forecast_changes_when_later_rows_do(method):
    log, row = LOG.copy(), 450
    log.loc[row - 5, SPEED], log.loc[row - 3, WIND] = 30, np.nan
    other = log.copy()
    other.loc[row:, [SPEED, HEADING, WIND]] *= 0.8
    before, after = (sportsrisk.forecast(one, method=method).table() for one in (log, other))

    forecasts = ["forecast_speed", "forecast_heading", "speed_margin", "heading_margin"]
    assert before.loc[row, "forecast_speed"] > 0
    pd.testing.assert_frame_equal(before.loc[:row, forecasts], after.loc[:row, forecasts])
    assert not np.allclose(before.loc[row + 2 :, forecasts[0]], after.loc[row + 2 :, forecasts[0]])


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_gets_little_more_than_its_last_reading(seed):
    steps = np.random.default_rng(seed).standard_t(4, (2, 800))
    walk = {"time": range(800), "speed": 20 + 0.1 * steps[0].cumsum(), "heading": steps[1].cumsum() % 360}
    for outlook in sportsrisk.forecast(pd.DataFrame(walk)).outlooks:
        assert abs(outlook.gain) < 0.02
        assert outlook.coverage == pytest.approx(0.9, abs=0.07)


def test_a_model_that_stops_being_right_stops_being_believed():
    log = simulate(1500, seed=0)
    log.loc[1200:, HEADING] = (log.loc[1199, HEADING] + np.random.default_rng(0).normal(0, 3, 300)) % 360
    assert sportsrisk.forecast(log).heading.gain > -0.05


def test_a_boat_at_rest_is_forecast_to_stay_so():
    result = sportsrisk.forecast(
        pd.DataFrame({"speed": 0.0, "heading": 12.0}, pd.date_range("2024", periods=150, freq="s"))
    )
    assert (result.speed.next, result.heading.next, result.speed.rmse) == (0, 12, 0)
    assert np.isnan(result.next_vmg)


@pytest.mark.usefixtures("small_search")
def test_the_paper_compares_four_kernels_and_needs_no_wind():
    result = sportsrisk.forecast(simulate(1000, 0).iloc[:, :4], method="paper")
    kernels = result.kernels.set_index("kernel")
    assert kernels.index.tolist() == ["linear", "polynomial", "RBF", "sigmoid"]
    assert kernels["mse"].idxmax() == "polynomial"
    assert result.speed.rmse < LOG[SPEED].std() / 3


def test_a_sensor_that_died_before_the_test_is_named():
    with refused("too_few_pairs", r"speed has 379 pairs .* and 0 to test on"):
        sportsrisk.forecast(LOG.assign(**{SPEED: LOG[SPEED][:380]}))


@pytest.mark.parametrize(
    ("path", "least_gain", "horizon"),
    [
        ("sailing_anemomind/log1Hz20170311_1212.txt", 0.12, "the next second"),
        ("sailing_regatta/mv-2024-07-16-1.csv", 0, "the next second"),
        ("sailing_tracks/IreneLog.txt", 0, "the next reading (1.2 s later)"),
        ("sailing_tracks/kolmap-2023-09-27.gpx", -0.01, "the next reading (usually 6 s later)"),
    ],
)
def test_real_logs(public_data, path, least_gain, horizon):
    result = sportsrisk.forecast(public_data / path)
    assert result.log.pace.horizon == horizon
    for outlook in result.outlooks:
        assert outlook.gain >= least_gain
        assert outlook.coverage == pytest.approx(0.9, abs=0.04)
