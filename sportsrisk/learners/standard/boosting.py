"""scikit-learn's gradient boosting, on one thread."""

from contextlib import AbstractContextManager
from typing import Self

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import ThreadpoolController

_POOLS = ThreadpoolController().select(user_api="openmp")


def one_thread() -> AbstractContextManager:
    """Limit OpenMP to one thread. Its threads spin while waiting, so beside other work two are far slower."""
    return _POOLS.limit(limits=1)


class SerialBoosting(HistGradientBoostingClassifier):
    """`HistGradientBoostingClassifier`, limited to one thread wherever it is called from."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        with one_thread():
            return super().fit(X, y)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        with one_thread():
            return super().decision_function(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        with one_thread():
            return super().predict_proba(X)
