"""The recommended model for small tables: randomised ADTrees blended with smooth ridge regression."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sportsrisk.learners.columns import FLOATS_OR_NAN, Column, checked_columns
from sportsrisk.learners.dealing import deal_folds
from sportsrisk.learners.fine_bins import FineBins
from sportsrisk.learners.mixins import check_two_classes
from sportsrisk.learners.platt import fit_platt
from sportsrisk.learners.scorecard import Scorecard
from sportsrisk.learners.smooth_ridge import Shapes, fit_smooth_ridge
from sportsrisk.learners.terms import merge_trees
from sportsrisk.learners.trees.adtree import ADTree
from sportsrisk.learners.trees.adtree_search import fit_adtree
from sportsrisk.learners.trees.codes import MISSING, bin_shares, from_bins
from sportsrisk.progress import report

_FOLDS = 5
# More rows get fewer, larger trees, so that scoring always costs about the same.
_TESTS_IN_ALL = 2000
_ROUNDS = (13, 50)
_FACTOR_SHARE = 0.6
_SHRINKAGE = 0.5
_DEPTH = 3
_MOST_ROWS_A_TREE = 4000
_MOST_ROWS_A_RIDGE = 20_000
# Fixed, because a few dozen events are too few to fit it.
_TREES_SHARE = 0.5
# The mean and standard deviation of the calibration slope before any row is seen.
_SLOPE_PRIOR = (1.0, 0.3)


class BlendClassifier(Scorecard, ClassifierMixin, BaseEstimator):
    """The calibrated mean log-odds of many small ADTrees and of ridge regressions, for two classes.

    Every member leaves out one inner fold, so each row has a score from members that never saw its group.
    Those scores calibrate the blend. The members are then merged into a `Scorecard`, and only that is kept.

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

        shapes = Shapes.learn(self.bins_.split(X), binned, self.bins_, shares)
        ridge_intercept, tables, ridge_scores = _fit_ridges(shapes, binned, y, groups, rng)
        trees, tree_scores = _grow_trees(self.bins_, binned, y, groups, rng)
        # An ADTree's score estimates half the log-odds.
        tree_say, ridge_say = 2 * _TREES_SHARE, 1 - _TREES_SHARE
        held_out = tree_say * tree_scores + ridge_say * ridge_scores
        slope, intercept = fit_platt(held_out, y, prior=_SLOPE_PRIOR)

        say = [slope * tree_say / len(trees)] * len(trees)
        terms = merge_trees(trees, say, shares, tables=slope * ridge_say * tables)
        self.terms_ = terms._replace(
            constant=terms.constant + slope * ridge_say * ridge_intercept + intercept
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
    """Undo a wholesale repetition of each group's rows, which would pass for more evidence."""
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
    shapes: Shapes, binned: np.ndarray, y: np.ndarray, groups: np.ndarray, rng: np.random.Generator
) -> tuple[float, np.ndarray, np.ndarray]:
    """The mean intercept and tables of a ridge for each inner fold, and each row's held-out score."""
    fold, scores = deal_folds(y, groups, _FOLDS, rng), np.zeros(len(y))
    intercepts, tables = [], []
    for number in range(_FOLDS):
        report()
        held = fold == number
        rows = _training_rows(held, _MOST_ROWS_A_RIDGE, rng)
        intercept, table = fit_smooth_ridge(shapes, binned[rows], y[rows])
        scores[held] = intercept + table[np.arange(len(table)), binned[held]].sum(axis=1)
        intercepts.append(intercept)
        tables.append(table)
    return float(np.mean(intercepts)), np.mean(tables, axis=0), scores


def _grow_trees(
    bins: FineBins, binned: np.ndarray, y: np.ndarray, groups: np.ndarray, rng: np.random.Generator
) -> tuple[list[ADTree], np.ndarray]:
    """A tree for each inner fold, the folds dealt again and again; and each row's mean held-out score."""
    rounds = int(np.clip(np.sqrt(len(y)), *_ROUNDS))
    deals = _TESTS_IN_ALL // (rounds * _FOLDS)
    trees, scores = [], np.zeros(len(y))
    for _ in range(deals):
        report()
        fold = deal_folds(y, groups, _FOLDS, rng)
        for number in range(_FOLDS):
            held = fold == number
            rows = _training_rows(held, _MOST_ROWS_A_TREE, rng)
            trees.append(_grow_tree(bins, binned[rows], y[rows], rounds, rng))
            asked = binned[held]
            scores[held] += trees[-1].score(np.where(asked == MISSING, np.nan, asked))
    return trees, scores / deals


def _grow_tree(
    bins: FineBins, binned: np.ndarray, y: np.ndarray, rounds: int, rng: np.random.Generator
) -> ADTree:
    """One tree on some of the factors, each cut at two random places. The mean of many is smooth."""
    count = len(bins.bins)
    chosen = rng.permutation(count)[: max(2, round(_FACTOR_SHARE * count))]
    is_category, fine = bins.is_category[chosen], binned[:, chosen]
    width = np.where(is_category, 1, np.maximum(bins.bins[chosen] // 2, 1))
    shift = rng.integers(0, width)
    coarse = np.where(fine == MISSING, MISSING, (fine + shift) // width)
    data = from_bins(coarse, (bins.bins[chosen] - 1 + shift) // width + 1, is_category)
    tree = fit_adtree(data, y == 1, np.ones(len(y)), rounds=rounds, shrinkage=_SHRINKAGE, max_depth=_DEPTH)
    threshold = np.ceil(tree.threshold) * width[tree.factor] - shift[tree.factor]
    return replace(tree, factor=chosen[tree.factor], threshold=threshold)


def _training_rows(held: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """Up to `most` of the rows that are not held out; all rows if there is but one group."""
    rows = np.flatnonzero(held if held.all() else ~held)
    return rows if len(rows) <= most else np.sort(rng.choice(rows, most, replace=False))
