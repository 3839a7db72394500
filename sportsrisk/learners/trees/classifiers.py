"""The ADTree as a scikit-learn classifier, and what it shares with the other single trees."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, check_scalar, check_X_y
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sportsrisk.errors import InputError
from sportsrisk.learners.shared.columns import FLOATS_OR_NAN, Column, checked_columns, sum_by_source
from sportsrisk.learners.shared.mixins import LikeliestMixin, LogOddsMixin, check_two_classes
from sportsrisk.learners.trees.alternating.adtree import Step
from sportsrisk.learners.trees.alternating.search import fit_adtree
from sportsrisk.learners.trees.alternating.shapley import tree_background, tree_shapley
from sportsrisk.learners.trees.codes import Codes, from_values, split_columns, split_sets
from sportsrisk.learners.trees.frames import find_levels, frame_columns, frame_matrix


class TreeClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """Reads the rows, so that a subclass need only supply `_grow` and `predict_proba`."""

    columns: Sequence[Column] | None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree on a DataFrame as it is, or on a matrix of numbers in which NaN is missing."""
        validate_data(self, X, y, skip_check_array=True)
        self.levels_: dict[int, list] = {}
        columns = self.columns
        if columns is None and isinstance(X, pd.DataFrame):
            self.levels_ = find_levels(X)
            columns = frame_columns(X, self.levels_)
            X = frame_matrix(X, self.levels_, columns)
        X, y = check_X_y(X, np.asarray(y), estimator=self, **FLOATS_OR_NAN)
        if y.dtype.kind not in "biu":
            check_classification_targets(y)
        self.columns_ = checked_columns(columns, X.shape[1])
        self.classes_, y = np.unique(y, return_inverse=True)
        tested, self.source_ = split_columns(self.columns_)
        weights = _checked_weights(sample_weight, len(y))
        X, y, weights = split_sets(X[weights > 0], self.columns_), y[weights > 0], weights[weights > 0]
        self._grow(X, from_values(X, tested), y, weights)
        return self

    def matrix(self, X: Any) -> np.ndarray:
        """The rows as `tree_` sees them. Its column `j` comes from column `source_[j]` of `X`."""
        check_is_fitted(self)
        if self.levels_ or isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=False, skip_check_array=True)
            X = check_array(frame_matrix(pd.DataFrame(X), self.levels_, self.columns_), **FLOATS_OR_NAN)
        else:
            X = validate_data(self, X, reset=False, **FLOATS_OR_NAN)
        return split_sets(X, self.columns_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class ADTreeClassifier(LogOddsMixin, TreeClassifier):
    """An alternating decision tree (Freund and Mason, 1999) for two classes.

    Boosting adds one test a round, under any node found so far. A row follows every path whose tests it
    can answer, and its log-odds are the sum of the values on the way.

    Parameters
    ----------
    rounds : how many tests to look for. A test that is found twice adds to itself.
    columns : what each column of a float matrix holds. Without it, a DataFrame's types decide, and
        everything in any other matrix is a number.

    Attributes
    ----------
    tree_ : the fitted `ADTree`; `tree_.rules()` lists its tests.
    levels_ : for each DataFrame column that does not hold numbers, by position, the level of each code.

    Examples
    --------
    >>> squad = pd.DataFrame({"age": [19, 22, None, 31, 33, 35], "leg": ["L", "R", "R", None, "L", "R"]})
    >>> ADTreeClassifier().fit(squad, [0, 0, 0, 1, 1, 1]).predict(squad).tolist()
    [0, 0, 0, 1, 1, 1]
    """

    def __init__(self, rounds: int = 10, columns: Sequence[Column] | None = None) -> None:
        self.rounds = rounds
        self.columns = columns

    def _grow(self, X: np.ndarray, data: Codes, y: np.ndarray, weights: np.ndarray) -> None:
        check_scalar(self.rounds, "rounds", Integral, min_val=1)
        check_two_classes(self.classes_)
        self.tree_ = fit_adtree(data, y == 1, weights, rounds=int(self.rounds))
        self.background_ = tree_background(self.tree_, X)

    def decision_function(self, X: Any) -> np.ndarray:
        """Each row's score: the log-odds of `classes_[1]`."""
        rows = self.matrix(X)
        return self.tree_.score(rows)

    def steps(self, X: Any) -> list[list[Step]]:
        """For each row, the additions that make up its score."""
        return [self.tree_.steps(row) for row in self.matrix(X)]

    def shapley(self, X: Any) -> tuple[float, np.ndarray]:
        """The base score, and exact SHAP values as (rows, columns) that take it to each row's score."""
        rows = self.matrix(X)
        base, values = tree_shapley(self.tree_, self.background_, rows)
        return base, sum_by_source(values, self.source_, self.n_features_in_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _checked_weights(sample_weight: Any, rows: int) -> np.ndarray:
    if sample_weight is None:
        return np.ones(rows)
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, order="C", copy=True)
    if weights.shape != (rows,):
        raise InputError(
            "wrong_weights_shape",
            "sample_weight has shape {shape}. Give one weight for each of {rows} rows.",
            shape=weights.shape,
            rows=rows,
        )
    if weights.min() < 0 or weights.max() == 0:
        raise InputError(
            "bad_weights", "Sample weights must not be negative, and at least one must be above zero."
        )
    return weights
