"""Forecast the change from recent changes, and believe that forecast only as far as it has earned."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from sportsrisk.learners.standard.boosting import one_thread
from sportsrisk.tasks.race.results import COVERAGE

_TRIAL_SHARE, _LONGEST_TRIAL = 0.3, 2000
_MOST_ROWS, _MOST_SVR_ROWS = 30_000, 2500
_TRUST_HALF_LIFE, _ERROR_HALF_LIFE, _ERRORS_KEPT = 30, 8, 1000
_CAUTION = 0.25


def forecast_changes(history: np.ndarray, change: np.ndarray, first: int) -> pd.DataFrame:
    """The forecast `change` after each row from `first` on, and the `margin` of its interval.

    The model is fitted before `first`. A trial on the end of that part starts a record of its errors,
    and each later forecast joins the record once its outcome is known.
    """
    known = np.flatnonzero(~np.isnan(change[:first]))
    trial = known[-min(_LONGEST_TRIAL, int(_TRIAL_SHARE * len(known)))]
    stages = ((trial, first), (first, len(change)))
    proposed = pd.Series(
        np.concatenate([_propose(history, change, known[known < a], slice(a, b)) for a, b in stages]),
        range(trial, len(change)),
    )
    actual = pd.Series(change).iloc[trial:]
    forecast = proposed * _trust(proposed, actual)
    return pd.DataFrame({"change": forecast, "margin": _margin((forecast - actual).abs())}).loc[first:]


def _propose(history: np.ndarray, change: np.ndarray, train: np.ndarray, wanted: slice) -> np.ndarray:
    """The mean of a linear model, an SVR and boosted trees, none asked beyond the range that it has seen."""
    train = train[-_MOST_ROWS:]
    low, high = np.quantile(history[train], [0.001, 0.999], axis=0)
    scaler = StandardScaler()
    X = scaler.fit_transform(history[train].clip(low, high))
    asked = scaler.transform(history[wanted].clip(low, high))
    spread = change[train].std() or 1.0
    y = change[train] / spread
    trees = HistGradientBoostingRegressor(
        max_iter=60, max_leaf_nodes=12, max_bins=63, max_features=0.4, early_stopping=False, random_state=0
    )
    with one_thread():
        models = (
            RidgeCV(np.logspace(1, 4, 7)).fit(X, y),
            SVR(gamma=0.4 / X.shape[1], epsilon=0.3).fit(X[-_MOST_SVR_ROWS:], y[-_MOST_SVR_ROWS:]),
            trees.fit(X, y),
        )
        return spread * np.mean([model.predict(asked) for model in models], axis=0)


def _trust(proposed: pd.Series, actual: pd.Series) -> pd.Series:
    """The slope of actual on proposed changes of late, less a share of its standard error, from 0 to 1.

    At 0 the forecast is "same as last second".
    """

    def recent(values: pd.Series, half_life: float = _TRUST_HALF_LIFE) -> pd.Series:
        return _before(values.where(actual.notna()), lambda known: known.ewm(halflife=half_life).sum())

    doubt = np.sqrt(recent((proposed * (actual - proposed)) ** 2, _TRUST_HALF_LIFE / 2))
    return ((recent(proposed * actual) - _CAUTION * doubt) / recent(proposed**2)).clip(0, 1).fillna(0)


def _margin(error: pd.Series) -> pd.Series:
    """The size of the last few errors, times the multiple of it that covered `COVERAGE` of earlier ones."""
    lately = _before(error, lambda known: known.ewm(halflife=_ERROR_HALF_LIFE).mean())
    size = lately + 0.25 * _before(error, lambda known: known.expanding().mean()) + 1e-9
    return size * _before(error / size, lambda known: known.rolling(_ERRORS_KEPT, 1).quantile(COVERAGE))


def _before(values: pd.Series, running: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """A running statistic of the known values, as it stood before each row."""
    return running(values.dropna()).reindex(values.index).ffill().shift()
