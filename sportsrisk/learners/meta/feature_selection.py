"""Keep the factors of most information gain, and learn from those alone."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone

from sportsrisk.learners.shared.columns import Column, checked_columns
from sportsrisk.learners.shared.information import information_gain


class GainSelector(TransformerMixin, BaseEstimator):
    """The `keep` factors of most information gain, or with a `threshold` those over it (at least one).

    Attributes
    ----------
    gains_ : bits for each factor.
    kept_ : the positions of those kept, in their original order.
    columns_ : their descriptions.
    """

    def __init__(
        self, columns: Sequence[Column] | None = None, keep: int = 10, threshold: float | None = None
    ) -> None:
        self.columns = columns
        self.keep = keep
        self.threshold = threshold

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        columns = checked_columns(self.columns, X.shape[1])
        self.gains_ = information_gain(X, np.unique(y, return_inverse=True)[1], columns)
        keep = self.keep if self.threshold is None else max(1, int(np.sum(self.gains_ > self.threshold)))
        self.kept_ = np.sort(np.argsort(-self.gains_, kind="stable")[:keep])
        self.columns_ = tuple(columns[index] for index in self.kept_)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X[:, self.kept_]


class SelectingClassifier(ClassifierMixin, BaseEstimator):
    """Resample if there is a `sampler`, select factors, and fit `estimator` to what is left.

    A plain pipeline will not do, because the steps after selection must be told which factors remain: every
    parameter of `estimator` named `columns` is set to them. Rows to predict are never resampled.
    """

    def __init__(self, selector: GainSelector, estimator: Any, sampler: Any = None) -> None:
        self.selector = selector
        self.estimator = estimator
        self.sampler = sampler

    def fit(
        self, X: np.ndarray, y: np.ndarray, validation: tuple[np.ndarray, np.ndarray] | None = None
    ) -> Self:
        """`validation` rows are passed on to `estimator`, with the same factors."""
        self.sampler_ = clone(self.sampler) if self.sampler else None
        if self.sampler_:
            X, y = self.sampler_.fit_resample(X, y)
        self.selector_ = clone(self.selector).fit(X, y)
        told = [name for name in self.estimator.get_params() if name.rpartition("__")[2] == "columns"]
        self.estimator_ = clone(self.estimator).set_params(**dict.fromkeys(told, self.selector_.columns_))
        extra = {"validation": (self.selector_.transform(validation[0]), validation[1])} if validation else {}
        self.classes_ = self.estimator_.fit(self.selector_.transform(X), y, **extra).classes_
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.estimator_.predict_proba(self.selector_.transform(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.estimator_.predict(self.selector_.transform(X))
