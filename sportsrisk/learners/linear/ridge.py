"""Ridge logistic regression, the plain model that every other must beat."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.columns import Column, sum_by_source
from sportsrisk.learners.shared.folds import assign_folds
from sportsrisk.learners.shared.mixins import LikeliestMixin

_PENALTIES = np.logspace(3, -2, 8)
# Enough to keep the intercept finite for a class that an inner fold lacks.
_INTERCEPT_PENALTY = 1e-3
_FOLDS = 3
# The largest gradient left, about in standard errors: while choosing the penalty, and in the final fit.
_ROUGHLY, _CLOSELY = 0.03, 0.001


class RidgeClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """Multinomial logistic regression on standardised, one-hot factors, for two classes or more.

    The penalty is relaxed step by step until log loss on inner folds of the training rows stops falling.
    The folds are solved together, on principal axes, where a few L-BFGS steps suffice. That is about ten times
    as fast as `LogisticRegressionCV`, and a model is fitted some 60 times in validation.

    Attributes
    ----------
    penalty_ : the weight of half the squared coefficients against the summed log loss.
    coef_, intercept_ : (coded columns, classes) and (classes,).
    """

    def __init__(self, columns: Sequence[Column] | None = None, random_state: int = 0) -> None:
        self.columns = columns
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        """Rows that share one of `groups` are never on both sides of an inner fold."""
        self.classes_, y = np.unique(y, return_inverse=True)
        self.coder_ = OneHotCoder(self.columns).fit(X)
        coded = self.coder_.transform(X)
        spectrum, axes = np.linalg.eigh(coded.T @ coded)
        axes = axes[:, spectrum > 1e-9]
        design = np.column_stack([coded @ axes, np.ones(len(y))])
        targets = np.eye(len(self.classes_))[y]

        fold = assign_folds(y, groups, _FOLDS, np.random.default_rng(self.random_state))
        self.penalty_, start = _choose_penalty(design, targets, fold[:, None] != np.arange(_FOLDS))
        weights = _solve(design, targets, np.ones((len(y), 1)), self.penalty_, start, _CLOSELY)[0]
        self.coef_, self.intercept_ = axes @ weights[:, :-1].T, weights[:, -1]
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """The log-odds of `classes_[1]`; with more classes, a score for each."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The probability of each of `classes_`, as (rows, classes)."""
        return softmax(self._scores(X), axis=1)

    @available_if(lambda self: len(self.classes_) == 2)
    def shapley(self, X: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean training log-odds, and each factor's exact SHAP value, as (rows, factors).

        Every coded column has a training mean of 0, so its share is its coefficient times its value.
        """
        shares = self.coder_.transform(X) * (self.coef_[:, 1] - self.coef_[:, 0])
        values = sum_by_source(shares, self.coder_.source_, self.coder_.n_features_in_)
        return float(self.intercept_[1] - self.intercept_[0]), values

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self.coder_.transform(X) @ self.coef_ + self.intercept_


def _choose_penalty(design: np.ndarray, targets: np.ndarray, fitted: np.ndarray) -> tuple[float, np.ndarray]:
    """The best penalty, and the folds' mean weights under it. `fitted` marks each fold's rows."""
    best = weights = np.zeros((fitted.shape[1], targets.shape[1], design.shape[1]))
    weights[..., -1] = np.log(targets.mean(axis=0))
    chosen, least_loss = _PENALTIES[0], np.inf
    for penalty in _PENALTIES:
        weights = _solve(design, targets, fitted, penalty, weights, _ROUGHLY)
        loss = -(np.log(_probabilities(design, weights)) * targets.T * ~fitted.T[:, None]).sum()
        if loss >= least_loss:
            break
        chosen, least_loss, best = penalty, loss, weights
    return float(chosen), best.mean(axis=0, keepdims=True)


def _solve(
    design: np.ndarray,
    targets: np.ndarray,
    fitted: np.ndarray,
    penalty: float,
    start: np.ndarray,
    tolerance: float,
) -> np.ndarray:
    """The weights, as (folds, classes, columns), that minimise each fold's penalised log loss."""
    penalties = np.r_[np.full(design.shape[1] - 1, penalty), _INTERCEPT_PENALTY]
    counted = np.ascontiguousarray(fitted.T[:, None], dtype=float)
    wanted = counted * targets.T @ design
    # The columns are orthogonal, so this scale makes the loss curve about equally in every direction.
    probabilities = _probabilities(design, start)
    scale = (_times(counted * probabilities * (1 - probabilities), np.square(design)) + penalties) ** -0.5

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point.reshape(start.shape) * scale
        scores = _times(weights, design.T)
        top = scores.max(axis=1, keepdims=True)
        np.exp(np.subtract(scores, top, out=scores), out=scores)
        total = scores.sum(axis=1, keepdims=True)
        scores *= counted / total
        gradient = _times(scores, design) - wanted + penalties * weights
        value = np.vdot(counted, np.log(total) + top) + np.vdot(weights, penalties * weights / 2 - wanted)
        return value, (gradient * scale).ravel()

    options = {"gtol": tolerance}
    result = minimize(loss, (start / scale).ravel(), jac=True, method="L-BFGS-B", options=options)
    return result.x.reshape(start.shape) * scale


def _probabilities(design: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return probabilities as (folds, classes, rows), clipped above 0."""
    return softmax(_times(weights, design.T), axis=1).clip(1e-300)


def _times(stack: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`stack @ matrix` as one product, which reads the matrix once and not once a fold."""
    return (stack.reshape(-1, stack.shape[-1]) @ matrix).reshape(*stack.shape[:-1], -1)
