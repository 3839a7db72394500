"""The paper's forecast: an ε-SVR from this second's speed, heading and wind to the next second's levels."""

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR

from sportsrisk.learners.svm.search import SVMSearchRegressor
from sportsrisk.progress import parallel_map, report
from sportsrisk.tasks.race.geometry import turn
from sportsrisk.tasks.race.logs.log import Log

BOX = (-8, 8)
EPSILON = 0.01
FOLDS = 3
# The paper trains on 889 pairs. An SVR's time grows faster than the square of the rows.
SEARCHED_PAIRS, FITTED_PAIRS = 900, 3000
KERNELS = {"linear": "linear", "polynomial": "poly", "RBF": "rbf", "sigmoid": "sigmoid"}


def forecast_changes(log: Log, target: str, first: int) -> pd.DataFrame:
    """The forecast level after each row from `first` on, as a `change` from that row. It has no `margin`."""
    X, now = levels(log), log.readings[target].to_numpy()
    train = training_pairs(log, target, first)
    report(f"Searching C and γ for {target}")
    if target == "speed":
        change = _search_and_predict(X, now, train, first) - now[first:]
    else:
        east, north = (_search_and_predict(X, f(np.radians(now)), train, first) for f in (np.sin, np.cos))
        change = turn(np.degrees(np.arctan2(east, north)) - now[first:])
    return pd.DataFrame({"change": change, "margin": np.nan}, range(first, len(now)))


def kernel_table(log: Log, first: int) -> pd.DataFrame:
    """The paper's Table 1, at its C = 2 and γ = 0.02: each kernel's held-out fit to speed scaled to 0..1."""
    X, train = levels(log), training_pairs(log, "speed", first)
    test = first + np.flatnonzero(~np.isnan(log.change("speed")[first:]))
    y = unit_scaled(log.readings["speed"].to_numpy(), train)[0]

    def judge(kernel: str) -> tuple[str, float, float]:
        machine = SVR(kernel=KERNELS[kernel], C=2, gamma=0.02, epsilon=EPSILON)
        predicted = make_pipeline(scaler(), machine).fit(X[train], y[train + 1]).predict(X[test])
        varies = np.ptp(predicted) > 0 and np.ptp(y[test + 1]) > 0
        correlation = np.corrcoef(predicted, y[test + 1])[0, 1] if varies else np.nan
        return kernel, np.mean((predicted - y[test + 1]) ** 2), correlation**2

    return pd.DataFrame(parallel_map(judge, KERNELS, "Comparing kernels"), columns=["kernel", "mse", "r2"])


def levels(log: Log) -> np.ndarray:
    """The paper's four inputs, each bearing as its sine and cosine. A blank takes the value before it."""
    readings = log.readings.ffill()
    bearings = np.radians([readings["heading"], readings["heading"] + readings["wind_angle"]])
    return np.column_stack([readings["speed"], readings["wind_speed"], *np.sin(bearings), *np.cos(bearings)])


def training_pairs(log: Log, target: str, first: int) -> np.ndarray:
    """The first row of each pair, spread evenly over the training part."""
    known = np.flatnonzero(~np.isnan(log.change(target)[:first]))
    return known[np.linspace(0, len(known) - 1, min(len(known), FITTED_PAIRS)).round().astype(int)]


def scaler() -> Pipeline:
    return make_pipeline(SimpleImputer(keep_empty_features=True), MinMaxScaler())


def unit_scaled(values: np.ndarray, train: np.ndarray) -> tuple[np.ndarray, float, float]:
    """`values` with the training targets between 0 and 1, then the least of those and their span."""
    least, span = values[train + 1].min(), np.ptp(values[train + 1]) or 1.0
    return (values - least) / span, least, span


def _search_and_predict(X: np.ndarray, values: np.ndarray, train: np.ndarray, first: int) -> np.ndarray:
    y, least, span = unit_scaled(values, train)
    search = SVMSearchRegressor(
        log2_c=BOX,
        log2_gamma=BOX,
        step=0.5,
        cv=FOLDS,
        scaler=scaler(),
        variance=None,
        epsilon=EPSILON,
        max_rows=SEARCHED_PAIRS,
    )
    return least + span * search.fit(X[train], y[train + 1]).predict(X[first:])
