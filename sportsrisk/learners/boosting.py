"""scikit-learn's gradient boosting, on one thread."""

from typing import Self

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import ThreadpoolController

_POOLS = ThreadpoolController().select(user_api="openmp")


class SerialBoosting(HistGradientBoostingClassifier):
    """OpenMP's threads spin while they wait, so beside other work two are twenty times slower than one."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        with _POOLS.limit(limits=1):
            return super().fit(X, y)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        with _POOLS.limit(limits=1):
            return super().decision_function(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        with _POOLS.limit(limits=1):
            return super().predict_proba(X)
