"""How a classifier's scores become probabilities and classes. Nothing here imports scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit, softmax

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
        log_odds = self.decision_function(X)
        return to_probabilities(log_odds[:, None]) if len(self.classes_) == 2 else np.ones((len(log_odds), 1))


def to_probabilities(scores: np.ndarray) -> np.ndarray:
    """Return (rows, classes) from a column of scores a class, or from one column of the second's log-odds."""
    if scores.shape[1] > 1:
        return softmax(scores, axis=1)
    second = expit(scores)
    return np.hstack([1 - second, second])


def check_two_classes(classes: np.ndarray) -> None:
    """Refuse a third class, in the words that scikit-learn expects."""
    if len(classes) > 2:
        raise InputError(
            "not_binary",
            "Only binary classification is supported. The outcome has {count} classes: merge them into two.",
            count=len(classes),
        )
