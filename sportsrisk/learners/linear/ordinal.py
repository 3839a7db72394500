"""Ordered classes from one score that is monotone, by construction, in the factors that should be."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit, log_expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sportsrisk import progress
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.columns import FLOATS_OR_NAN, Column, checked_columns
from sportsrisk.learners.shared.mixins import LikeliestMixin

_LEAST_GAP = 1e-3
_ITERATIONS = 60
_FARTHEST = 5.0
_SHARPNESS = 3.0


class _Network(NamedTuple):
    """Score = z·linear + hidden·outer, and P(class > k) = expit(score - cumsum(gaps)[k]).

    A hidden unit is a smooth `min(0, x)`, so one bad factor can sink a score that the rest cannot rescue.
    """

    linear: np.ndarray
    inner: np.ndarray
    biases: np.ndarray
    outer: np.ndarray
    gaps: np.ndarray

    def flat(self) -> np.ndarray:
        return np.concatenate([part.ravel() for part in self])

    def filled(self, flat: np.ndarray) -> "_Network":
        """A network of this shape with the values of `flat`."""
        parts, start = [], 0
        for part in self:
            parts.append(flat[start : start + part.size].reshape(part.shape))
            start += part.size
        return _Network(*parts)

    def forward(self, Z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = log_expit(_SHARPNESS * (Z @ self.inner + self.biases))
        return hidden, Z @ self.linear + hidden @ self.outer


class MonotoneOrdinalClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """A cumulative-logit model of the sorted classes, whose score is linear or an ensemble of networks.

    Every path from a factor to the score keeps the sign given in `directions`, and the ensemble averages
    scores, not probabilities. So neither the answer nor P(class > k) can move against that sign.
    Missing values are allowed. Positive numbers are taken as logs.

    Parameters
    ----------
    directions : for each factor, +1 if more of it may only raise the class, -1 only lower it, 0 either.
    hidden : units in each member, beside its linear part. With 0 this is ordinal logistic regression.
    members : how many are averaged. Each of several has its own start and its own random row weights.
    penalty : the ridge on all weights.

    Examples
    --------
    >>> X = np.arange(1.0, 31.0)[:, None]
    >>> model = MonotoneOrdinalClassifier(directions=[-1], random_state=0).fit(X, np.repeat([1, 0, -1], 10))
    >>> model.predict([[2.0], [14.0], [500.0]])
    array([ 1,  0, -1])
    """

    def __init__(
        self,
        columns: Sequence[Column] | None = None,
        directions: Sequence[int] | None = None,
        hidden: int = 8,
        members: int = 5,
        penalty: float = 5.0,
        random_state: int | None = None,
    ) -> None:
        self.columns = columns
        self.directions = directions
        self.hidden = hidden
        self.members = members
        self.penalty = penalty
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, **FLOATS_OR_NAN)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        numbers = np.array([column.kind == "number" for column in checked_columns(self.columns, X.shape[1])])
        least = np.fmin.reduce(X)
        self.floor_ = np.where(numbers & (least > 0), least / 2, np.nan)
        self.coder_ = OneHotCoder(self.columns).fit(self._logs(X))
        signs = np.asarray(np.zeros(X.shape[1]) if self.directions is None else self.directions)
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        Z, signs = self._code(X), signs[self.coder_.source_]
        members = [self._fit_member(Z, codes, signs, rng) for _ in range(self.members)]
        self.linear_, self.inner_, self.biases_, self.outer_, self.gaps_ = _average(members)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, **FLOATS_OR_NAN)
        network = _Network(self.linear_, self.inner_, self.biases_, self.outer_, self.gaps_)
        at_most = expit(self.gaps_.cumsum() - network.forward(self._code(X))[1][:, None])
        return np.diff(at_most, prepend=0.0, append=1.0)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.classifier_tags.poor_score = True  # one score cannot tell apart classes that have no order
        return tags

    def _logs(self, X: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(self.floor_), X, np.log(np.maximum(X, self.floor_)))

    def _code(self, X: np.ndarray) -> np.ndarray:
        return self.coder_.transform(self._logs(X)).clip(-_FARTHEST, _FARTHEST)

    def _fit_member(
        self, Z: np.ndarray, y: np.ndarray, signs: np.ndarray, rng: np.random.Generator
    ) -> _Network:
        progress.report()
        inner = rng.normal(0, 0.5, (Z.shape[1], self.hidden))
        start = _Network(
            linear=np.zeros(Z.shape[1]),
            inner=np.where(signs[:, None], signs[:, None] * np.abs(inner), inner),
            biases=rng.normal(0, 1, self.hidden),
            outer=np.full(self.hidden, 0.2),
            gaps=np.diff(logit(np.bincount(y).cumsum()[:-1] / len(y)), prepend=0.0),
        )
        weights = rng.gamma(4, 1 / 4, len(y)) if self.members > 1 else np.ones(len(y))
        found = minimize(
            lambda flat: _loss(start.filled(flat), Z, y, weights, self.penalty),
            start.flat(),
            jac=True,
            method="L-BFGS-B",
            bounds=_bounds(start, signs),
            options={"maxiter": _ITERATIONS, "ftol": 1e-7},
        )
        return start.filled(found.x)


def _bounds(shape: _Network, signs: np.ndarray) -> Bounds:
    size = shape.flat().size
    low, high = shape.filled(np.full(size, -np.inf)), shape.filled(np.full(size, np.inf))
    low.linear[signs > 0] = low.inner[signs > 0] = high.linear[signs < 0] = high.inner[signs < 0] = 0.0
    low.outer[:], low.gaps[1:] = 0.0, _LEAST_GAP
    return Bounds(low.flat(), high.flat())


def _loss(
    network: _Network, Z: np.ndarray, y: np.ndarray, weights: np.ndarray, penalty: float
) -> tuple[float, np.ndarray]:
    """The penalised negative log-likelihood and its gradient."""
    hidden, score = network.forward(Z)
    cuts = np.concatenate([[-np.inf], network.gaps.cumsum(), [np.inf]])
    upper, lower = expit(cuts[y + 1] - score), expit(cuts[y] - score)
    probability = np.maximum(upper - lower, 1e-12)
    by_upper, by_lower = (
        -weights * upper * (1 - upper) / probability,
        weights * lower * (1 - lower) / probability,
    )
    by_cut = (np.bincount(y + 1, by_upper, len(cuts)) + np.bincount(y, by_lower, len(cuts)))[1:-1]
    by_score = -by_upper - by_lower
    by_hidden = by_score[:, None] * network.outer * _SHARPNESS * (1 - np.exp(hidden))
    gradient = _Network(
        linear=by_score @ Z + penalty * network.linear,
        inner=Z.T @ by_hidden + penalty * network.inner,
        biases=by_hidden.sum(axis=0),
        outer=by_score @ hidden + penalty * network.outer,
        gaps=by_cut[::-1].cumsum()[::-1],
    )
    ridge = sum(np.vdot(part, part) for part in (network.linear, network.inner, network.outer))
    return 0.5 * penalty * ridge - weights @ np.log(probability), gradient.flat()


def _average(members: Sequence[_Network]) -> _Network:
    """The mean of the members' scores is the score of one wider network."""
    linear, inner, biases, outer, gaps = zip(*members, strict=True)
    mean_outer = np.concatenate(outer) / len(members)
    return _Network(
        np.mean(linear, 0), np.hstack(inner), np.concatenate(biases), mean_outer, np.mean(gaps, 0)
    )
