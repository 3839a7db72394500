"""scikit-learn's gradient boosting, on one thread."""

from contextlib import AbstractContextManager
from typing import Self

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import ThreadpoolController

_POOLS = ThreadpoolController().select(user_api="openmp")


def one_thread() -> AbstractContextManager:
    """OpenMP's threads spin while they wait, so beside other work two are twenty times slower than one."""
    return _POOLS.limit(limits=1)


class SerialBoosting(HistGradientBoostingClassifier):
    """The classifier, under `one_thread` wherever it is called from."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        with one_thread():
            return super().fit(X, y)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        with one_thread():
            return super().decision_function(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        with one_thread():
            return super().predict_proba(X)
