"""The recommended model for small tables: randomised ADTrees blended with smooth ridge regression."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sportsrisk.learners.blend.fine_bins import FineBins
from sportsrisk.learners.blend.random_adtrees import grow_random_adtrees
from sportsrisk.learners.blend.scorecard import Scorecard
from sportsrisk.learners.blend.smooth_ridge import Basis, fit_smooth_ridge
from sportsrisk.learners.shared.calibration import Calibration, logistic_fit
from sportsrisk.learners.shared.columns import FLOATS_OR_NAN, Column, checked_columns
from sportsrisk.learners.shared.folds import assign_folds, training_rows
from sportsrisk.learners.shared.mixins import check_two_classes
from sportsrisk.learners.trees.alternating.terms import merge_trees
from sportsrisk.learners.trees.codes import bin_shares
from sportsrisk.progress import report

_FOLDS = 5
_MOST_ROWS_A_RIDGE = 20_000
# Means and standard deviations before any row is seen. A few dozen events hardly move the trees' share.
_SLOPE_PRIOR = (1.0, 0.3)
_SHARE_PRIOR = (0.5, 0.2)


class BlendClassifier(Scorecard, ClassifierMixin, BaseEstimator):
    """The calibrated, weighted mean log-odds of many small ADTrees and of ridge regressions, for two classes.

    Every member leaves out one inner fold, so each row has a score from members that never saw its group.
    Those scores weigh and calibrate the blend. The members are merged into a `Scorecard`, which alone is kept.

    Parameters
    ----------
    columns : what each column of the float matrix holds. NaN is missing.
    """

    def __init__(self, columns: Sequence[Column] | None = None, random_state: int | None = 0) -> None:
        self.columns = columns
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Rows that share one of `groups`, such as an athlete's seasons, stay in one inner fold."""
        X, y = validate_data(self, X, y, **FLOATS_OR_NAN)
        columns = checked_columns(self.columns, X.shape[1])
        self.classes_, y = np.unique(y, return_inverse=True)
        check_two_classes(self.classes_)
        X, y, groups = _without_copies(X, y, groups)
        rng = np.random.default_rng(self.random_state)
        self.bins_ = FineBins.learn(X, columns, rng)
        binned = self.bins_.transform(X)
        shares = bin_shares(binned, self.bins_.bins.max())

        basis = Basis.learn(self.bins_.split(X), binned, self.bins_, shares)
        ridge_intercept, tables, ridge_scores = _fit_ridges(basis, binned, y, groups, rng)
        trees, tree_scores = grow_random_adtrees(self.bins_, binned, y, groups, _FOLDS, rng)
        # An ADTree's score estimates half the log-odds.
        share = _trees_share(2 * tree_scores, ridge_scores, y)
        tree_weight, ridge_weight = 2 * share, 1 - share
        held_out = tree_weight * tree_scores + ridge_weight * ridge_scores
        calibration = Calibration.fit(held_out, y, prior=_SLOPE_PRIOR)
        slope, intercept = calibration.slope, float(calibration.offsets[0])

        tree_weights = [slope * tree_weight / len(trees)] * len(trees)
        terms = merge_trees(trees, tree_weights, shares, tables=slope * ridge_weight * tables)
        self.terms_ = terms._replace(
            constant=terms.constant + slope * ridge_weight * ridge_intercept + intercept
        )
        return self

    def _binned(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return super()._binned(validate_data(self, X, reset=False, **FLOATS_OR_NAN))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan, tags.classifier_tags.multi_class = True, False
        return tags


def _without_copies(X: np.ndarray, y: np.ndarray, groups: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Drop rows that a file repeats wholesale, which would count as more evidence."""
    if groups is None:
        return X, y, np.arange(len(y))
    groups = pd.factorize(np.asarray(groups))[0]
    if np.median(np.bincount(groups)) < 2:
        return X, y, groups
    digests = pd.util.hash_pandas_object(pd.DataFrame(np.column_stack([X, y, groups])), index=False)
    alike = digests.groupby(digests)
    kept = (alike.cumcount() % int(alike.size().median()) == 0).to_numpy()
    return X[kept], y[kept], groups[kept]


def _fit_ridges(
    basis: Basis, binned: np.ndarray, y: np.ndarray, groups: np.ndarray, rng: np.random.Generator
) -> tuple[float, np.ndarray, np.ndarray]:
    """The mean intercept and tables of a ridge for each inner fold, and each row's held-out score."""
    fold, scores = assign_folds(y, groups, _FOLDS, rng), np.zeros(len(y))
    intercepts, tables = [], []
    for number in range(_FOLDS):
        report()
        held = fold == number
        rows = training_rows(held, _MOST_ROWS_A_RIDGE, rng)
        intercept, table = fit_smooth_ridge(basis, binned[rows], y[rows])
        scores[held] = intercept + table[np.arange(len(table)), binned[held]].sum(axis=1)
        intercepts.append(intercept)
        tables.append(table)
    return float(np.mean(intercepts)), np.mean(tables, axis=0), scores


def _trees_share(trees: np.ndarray, ridge: np.ndarray, y: np.ndarray) -> float:
    """Return the trees' weight in the blend, from both members' held-out log-odds."""
    (slope, slope_sd), (share, share_sd) = _SLOPE_PRIOR, _SHARE_PRIOR
    design = np.column_stack([share * trees + (1 - share) * ridge, trees - ridge, np.ones(len(y))])
    precision = np.array([slope_sd, share_sd, 10.0]) ** -2
    slope, lean, _ = logistic_fit(design, y, mean=np.array([slope, 0.0, 0.0]), precision=precision)
    return float(np.clip(share + lean / max(slope, 0.5), 0, 1))
