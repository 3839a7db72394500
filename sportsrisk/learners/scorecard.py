"""A fitted two-class model as bins and look-up tables. It scores without importing scikit-learn."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.learners.fine_bins import FineBins
from sportsrisk.learners.mixins import LogOddsMixin
from sportsrisk.learners.terms import Terms
from sportsrisk.learners.trees.codes import sum_by_source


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

    def to_arrays(self) -> dict[str, np.ndarray]:
        """All that scoring and explaining need, as plain arrays."""
        arrays = {"classes": self.classes_.tolist(), "factors": self.n_features_in_}
        arrays |= self.bins_._asdict() | self.terms_._asdict()
        return {name: np.asarray(array) for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """The model that gave these arrays."""
        model = cls()
        model.classes_, model.n_features_in_ = arrays["classes"], int(arrays["factors"])
        model.bins_ = FineBins(*(np.array(arrays[name]) for name in FineBins._fields))
        model.terms_ = Terms(
            float(arrays["constant"]), *(np.array(arrays[name]) for name in Terms._fields[1:])
        )
        if not (model.bins_.is_whole() and model.terms_.is_whole()):
            raise InputError("damaged_arrays", "The model's arrays do not fit together. Train it again.")
        return model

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
