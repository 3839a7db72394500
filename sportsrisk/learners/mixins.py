"""How a classifier's scores become probabilities and classes. Nothing here imports scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit

from sportsrisk.errors import InputError


class LikeliestMixin:
    """`predict` for a classifier that has `predict_proba`."""

    classes_: np.ndarray
    predict_proba: Callable[..., np.ndarray]

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each row."""
        # Before `classes_` is read, so that an unfitted model raises its own error.
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]


class LogOddsMixin(LikeliestMixin):
    """`predict_proba` for two classes, from a `decision_function` that is the log-odds of the second."""

    decision_function: Callable[..., np.ndarray]

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each of `classes_`, as (rows, classes). A lone class is certain."""
        chance = expit(self.decision_function(X))
        return np.column_stack([1 - chance, chance]) if len(self.classes_) == 2 else np.ones((len(chance), 1))


def check_two_classes(classes: np.ndarray) -> None:
    """Refuse a third class, in the words that scikit-learn expects."""
    if len(classes) > 2:
        raise InputError(
            "not_binary",
            "Only binary classification is supported. The outcome has {count} classes: merge them into two.",
            count=len(classes),
        )
