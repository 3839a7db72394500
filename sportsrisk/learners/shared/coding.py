"""From one column a factor to the dense numbers that linear models, kernels and networks need."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from sportsrisk.learners.shared.columns import Column, checked_columns


class OneHotCoder(TransformerMixin, BaseEstimator):
    """Standardise numbers and ordered codes, and give each level of the other factors a centred column.

    A missing value becomes the training mean, which is 0. Without `columns`, every column is a number.

    Attributes
    ----------
    source_ : the factor behind each output column.
    """

    def __init__(self, columns: Sequence[Column] | None = None) -> None:
        self.columns = columns

    def fit(self, X: np.ndarray, y: object = None) -> Self:
        self.n_features_in_ = X.shape[1]
        columns = checked_columns(self.columns, X.shape[1])
        widths = [column.levels if column.kind in ("category", "multi") else 1 for column in columns]
        self.source_ = np.repeat(np.arange(len(columns)), widths)
        self.level_ = np.arange(len(self.source_)) - np.searchsorted(self.source_, self.source_)
        self.is_category_ = np.array([column.kind == "category" for column in columns])[self.source_]
        self.is_multi_ = np.array([column.kind == "multi" for column in columns])[self.source_]

        spread = self._spread(X)
        known = ~np.isnan(spread)
        counts = np.maximum(known.sum(axis=0), 1)
        self.mean_ = spread.sum(axis=0, where=known) / counts
        deviation = np.sqrt(np.square(spread - self.mean_).sum(axis=0, where=known) / counts)
        constant = deviation <= 1e-12 * np.abs(self.mean_)
        self.scale_ = np.where(constant | self.is_category_ | self.is_multi_, 1.0, deviation)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        coded = self._spread(X)
        coded -= self.mean_
        coded /= self.scale_
        coded[np.isnan(coded)] = 0.0
        return coded

    def _spread(self, X: np.ndarray) -> np.ndarray:
        """Indicators in place of codes and masks; NaN stays NaN."""
        spread = np.asarray(X, dtype=float).take(self.source_, axis=1)
        codes = spread[:, self.is_category_]
        spread[:, self.is_category_] = np.where(
            np.isnan(codes), np.nan, codes == self.level_[self.is_category_]
        )
        spread[:, self.is_multi_] = (
            np.floor(spread[:, self.is_multi_] / 2.0 ** self.level_[self.is_multi_]) % 2
        )
        return spread
