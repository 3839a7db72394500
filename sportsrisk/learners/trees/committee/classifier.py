"""The injury paper's model, and the 67 others that it was compared with."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from sportsrisk.errors import InputError
from sportsrisk.learners.shared.columns import Column, sum_by_source
from sportsrisk.learners.shared.mixins import LogOddsMixin, check_two_classes
from sportsrisk.learners.trees.alternating.adtree import votes_positive
from sportsrisk.learners.trees.alternating.terms import merge_trees
from sportsrisk.learners.trees.committee.kinds import KINDS, grow_tree
from sportsrisk.learners.trees.committee.preparation import prepare
from sportsrisk.learners.trees.committee.sampling import Sampler
from sportsrisk.learners.trees.committee.schemes import SCHEMES, Trainer


class TreeCommittee(LogOddsMixin, ClassifierMixin, BaseEstimator):
    """Impute, bin, then grow trees of one kind under one scheme for imbalanced classes.

    The defaults are the final model of "A Preventive Model for Muscle Injuries: A Novel Approach based on
    Learning Algorithms": SMOTEBagging of ten cost-sensitive ADTrees. The votes decide `predict`, and a tie
    goes to `classes_[1]`. Rows are ranked by the trees' mean score. `predict_proba` reads that as log-odds,
    which resampling and costs inflate until it is calibrated.

    Parameters
    ----------
    columns : what each column of the float matrix holds. NaN is missing.
    scheme : a key of `schemes.SCHEMES`.
    tree : "c45", "cart", "adtree" or "random_tree".
    miss_cost, false_alarm_cost : what the cost-sensitive schemes pay to miss `classes_[1]` and `classes_[0]`.

    Attributes
    ----------
    preparation_ : the bin edges and the values imputed. No training row is kept.
    trees_ : the fitted trees, which test the bins of `preparation_.transform`.
    vote_weights_ : each tree's weight in the vote. They add up to 1, and differ only under boosting.
    """

    def __init__(
        self,
        columns: Sequence[Column],
        scheme: str = "cs_smote_bagging",
        tree: str = "adtree",
        miss_cost: float = 14.0,
        false_alarm_cost: float = 2.0,
        random_state: int | None = 0,
    ) -> None:
        self.columns = columns
        self.scheme = scheme
        self.tree = tree
        self.miss_cost = miss_cost
        self.false_alarm_cost = false_alarm_cost
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the preparation and the trees from these rows alone."""
        self._check_settings()
        X = self._checked(X)
        self.classes_, y = np.unique(y, return_inverse=True)
        check_two_classes(self.classes_)
        if y.shape != (len(X),) or not X.size or pd.isna(self.classes_).any():
            raise InputError(
                "wrong_labels_shape",
                "X is {factors} and y is {labels}. Give at least one factor, and a label a row.",
                factors=X.shape,
                labels=y.shape,
            )
        prepared = self.preparation_ = prepare(X, self.columns)
        random = np.random.default_rng(self.random_state)
        sampler = Sampler(prepared.transform(X), y, prepared.bins, prepared.is_ordered, random)
        trainer = Trainer(
            sampler, partial(grow_tree, self.tree), np.array([self.false_alarm_cost, self.miss_cost])
        )
        # With one class there is nothing to balance.
        members = SCHEMES[self.scheme if len(self.classes_) == 2 else "plain"](trainer)
        self.trees_: list[Any] = [tree for tree, _ in members]
        weights = np.array([weight for _, weight in members])
        self.vote_weights_ = (
            weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
        )
        return self

    def tree_scores(self, X: Any) -> np.ndarray:
        """Each tree's score, as (rows, trees). Above 0 is for `classes_[1]`."""
        binned = self._binned(X)
        return np.column_stack([tree.score(binned) for tree in self.trees_])

    def votes(self, X: Any) -> np.ndarray:
        """Whether each tree votes for `classes_[1]`, as (rows, trees)."""
        return votes_positive(self.tree_scores(X))

    def predict(self, X: Any) -> np.ndarray:
        """The class that wins the vote. A tie goes to `classes_[1]`."""
        support = self.votes(X) @ self.vote_weights_
        return self.classes_[np.where(support >= 0.5 - 1e-9, -1, 0)]

    def decision_function(self, X: Any) -> np.ndarray:
        """The trees' mean score, weighted as their votes are."""
        return (self.tree_scores(X) * self.vote_weights_).sum(axis=1)

    @available_if(lambda self: self.tree == "adtree")
    def shapley(self, X: Any) -> tuple[float, np.ndarray]:
        """The base score, and exact SHAP values as (rows, factors) that take it to `decision_function`."""
        binned, prepared = self._binned(X), self.preparation_
        base, values = merge_trees(self.trees_, self.vote_weights_.tolist(), prepared.shares).shapley(binned)
        return base, sum_by_source(values, prepared.source, len(self.columns))

    def _binned(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.preparation_.transform(self._checked(X))

    def _checked(self, X: Any) -> np.ndarray:
        """Return X as floats, or refuse it. scikit-learn's validation takes about as long as growing a tree."""
        X = np.asarray(X, dtype=float)
        if X.shape[1:] != (len(self.columns),) or np.isinf(X).any():
            raise InputError(
                "wrong_matrix",
                "X is {shape}. Give {columns} columns, each value finite or NaN.",
                shape=X.shape,
                columns=len(self.columns),
            )
        return X

    def _check_settings(self) -> None:
        if self.scheme not in SCHEMES:
            raise InputError(
                "unknown_scheme",
                "There is no scheme {scheme!r}. Choose one of: {known}.",
                scheme=self.scheme,
                known=", ".join(SCHEMES),
            )
        if self.tree not in KINDS:
            raise InputError(
                "unknown_tree",
                "There is no tree {tree!r}. Choose one of: {known}.",
                tree=self.tree,
                known=", ".join(KINDS),
            )
        if not (0 < self.miss_cost < np.inf and 0 < self.false_alarm_cost < np.inf):
            raise InputError("bad_costs", "Give miss_cost and false_alarm_cost as numbers above 0.")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "vote_weights_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan, tags.classifier_tags.multi_class = True, False
        return tags
