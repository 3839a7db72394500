"""Ridge logistic regression, the plain model that every other must beat."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.utils.metaestimators import available_if

from sportsrisk.learners.coding import OneHotCoder
from sportsrisk.learners.columns import Column
from sportsrisk.learners.inner_folds import inner_folds
from sportsrisk.learners.trees.codes import sum_by_source

_INVERSE_PENALTIES = np.logspace(-3, 2, 8)
_FOLDS = 3


class RidgeClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression on standardised, one-hot factors, for two classes or more.

    The penalty is relaxed step by step until log loss on inner folds of the training rows stops falling.

    Attributes
    ----------
    C_ : the inverse of the chosen penalty.
    """

    def __init__(self, columns: Sequence[Column] | None = None, random_state: int = 0) -> None:
        self.columns = columns
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        """Rows that share one of `groups` are never on both sides of an inner fold."""
        self.classes_, y = np.unique(y, return_inverse=True)
        self.coder_ = OneHotCoder(self.columns).fit(X)
        coded = self.coder_.transform(X)
        fold = inner_folds(y, groups, _FOLDS, np.random.default_rng(self.random_state))
        self.C_ = _choose_inverse_penalty(coded, y, fold)
        self.regression_ = _regression().set_params(C=self.C_).fit(coded, y)
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """The log-odds of `classes_[1]`; with more classes, a score for each."""
        return self.regression_.decision_function(self.coder_.transform(X))

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The probability of each of `classes_`, as (rows, classes)."""
        return self.regression_.predict_proba(self.coder_.transform(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The likeliest class of each row."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    @available_if(lambda self: len(self.classes_) == 2)
    def shapley(self, X: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean training log-odds, and each factor's exact SHAP value, as (rows, factors).

        Every coded column has a training mean of 0, so its share is its coefficient times its value.
        """
        shares = self.coder_.transform(X) * self.regression_.coef_[0]
        values = sum_by_source(shares, self.coder_.source_, self.coder_.n_features_in_)
        return float(self.regression_.intercept_[0]), values


def _regression() -> LogisticRegression:
    return LogisticRegression(max_iter=1000, warm_start=True)


def _choose_inverse_penalty(X: np.ndarray, y: np.ndarray, fold: np.ndarray) -> float:
    held_out = [fold == number for number in np.unique(fold)]
    trials = [(held, _regression()) for held in held_out if len(np.unique(y[~held])) > y.max()]
    if not trials:
        return 1.0
    best, least_loss = 1.0, np.inf
    for inverse_penalty in _INVERSE_PENALTIES:
        loss = 0.0
        for held, regression in trials:
            chances = regression.set_params(C=inverse_penalty).fit(X[~held], y[~held]).predict_proba(X[held])
            loss -= np.log(chances[np.arange(len(chances)), y[held]] + 1e-15).sum()
        if loss >= least_loss:
            break
        best, least_loss = float(inverse_penalty), loss
    return best
