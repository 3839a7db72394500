"""A fitted two-class model as bins and look-up tables. It scores without importing scikit-learn."""

from typing import Any

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.learners.blend.fine_bins import FineBins
from sportsrisk.learners.shared.columns import sum_by_source
from sportsrisk.learners.shared.mixins import LogOddsMixin
from sportsrisk.learners.trees.alternating.terms import Terms


class Scorecard(LogOddsMixin):
    """Log-odds as a sum of table look-ups, with exact SHAP values.

    Attributes
    ----------
    bins_ : how values become bins.
    terms_ : the calibrated log-odds of `classes_[1]`, as a function of those bins.
    """

    n_features_in_: int
    bins_: FineBins
    terms_: Terms

    def decision_function(self, X: Any) -> np.ndarray:
        """The calibrated log-odds of `classes_[1]`."""
        binned = self._binned(X)
        return self.terms_.score(binned)

    def shapley(self, X: Any) -> tuple[float, np.ndarray]:
        """The base log-odds, and exact SHAP values as (rows, factors) that take it to `decision_function`."""
        binned = self._binned(X)
        base, values = self.terms_.shapley(binned)
        return base, sum_by_source(values, self.bins_.source, self.n_features_in_)

    def _binned(self, X: Any) -> np.ndarray:
        X = np.asarray(X, dtype=float)
        if X.shape[1:] != (self.n_features_in_,):
            raise InputError(
                "wrong_shape",
                "X is {shape}. Give {columns} columns.",
                shape=X.shape,
                columns=self.n_features_in_,
            )
        return self.bins_.transform(X)
