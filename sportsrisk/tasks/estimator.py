"""A task's method as a scikit-learn classifier on raw tables, for use in the analyst's own validation."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.dataset import read_factors
from sportsrisk.modelling.prepare.factors import to_matrix, with_derived
from sportsrisk.modelling.prepare.identity import athlete_codes
from sportsrisk.modelling.prepare.outcome import class_order
from sportsrisk.modelling.prepare.roles import assign_columns
from sportsrisk.modelling.spec import Problem
from sportsrisk.modelling.train.training import fit_config
from sportsrisk.tables import Choices, as_sheet, read_variables
from sportsrisk.tables.questions import quoted
from sportsrisk.tasks.registry import get_task
from sportsrisk.validation.fitting import fit_predictor
from sportsrisk.validation.folds import link_rows
from sportsrisk.validation.held_out import Sample


class TaskClassifier(ClassifierMixin, BaseEstimator):
    """Reads, prepares, fits and calibrates as `train` does, but has no verdict and never abstains.

    `positive` is the event, of two classes. Where the labels do not make it plain, it is the rarer one.
    """

    def __init__(
        self, task: str, method: str = "recommended", positive: object = None, seed: int = 0
    ) -> None:
        self.task = task
        self.method = method
        self.positive = positive
        self.seed = seed

    def fit(self, X: pd.DataFrame, y: object) -> Self:
        task, sheet = get_task(self.task), as_sheet(pd.DataFrame(X))
        labels = column_or_1d(np.asarray(y))
        check_consistent_length(X, labels)
        if (unknown := pd.isna(labels)).any():
            raise InputError(
                "no_outcome",
                "Row {row} has no outcome. Leave out the rows without one.",
                row=unknown.argmax() + 1,
            )
        self.n_features_in_ = len(sheet.headers)
        self.classes_, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
        names = [str(name) for name in self.classes_]
        self.order_ = class_order(names, counts, task.outcome, task.flags_risk, self.positive)
        codes = np.argsort(self.order_)[codes]

        described, left_out = assign_columns(task, sheet, Choices(), {})
        self.schema_, readings, matrix = read_factors(task, sheet, Choices(), described, left_out)
        sample = Sample(matrix, codes, link_rows(matrix, codes, athlete_codes(readings.values)), len(names))
        problem = Problem(
            self.schema_.columns(task), tuple(names[i] for i in self.order_), len(codes), self.seed
        )
        self.predictor_, _ = fit_predictor(fit_config(task, task.method(self.method), problem), sample)
        return self

    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        matrix = self._matrix(X)
        return self.predictor_.probabilities(matrix)[:, np.argsort(self.order_)]

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        matrix = self._matrix(X)
        return self.classes_[
            self.order_[self.predictor_.decisions(matrix, self.predictor_.probabilities(matrix))]
        ]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _matrix(self, X: pd.DataFrame) -> np.ndarray:
        check_is_fitted(self)
        task = get_task(self.task)
        readings = read_variables(as_sheet(pd.DataFrame(X)), self.schema_.readable(task))
        if absent := [v.name for v in self.schema_.inputs if v.name not in readings.headers]:
            raise InputError(
                "absent_columns",
                "The table lacks {absent}. Give it the columns that `fit` was given.",
                absent=quoted(absent),
            )
        return to_matrix(with_derived(task, readings.values), self.schema_.factors)


def estimator(
    task: str, method: str = "recommended", *, positive: object = None, seed: int = 0
) -> TaskClassifier:
    """An unfitted classifier that takes a raw DataFrame, for `cross_val_score` and its kin."""
    return TaskClassifier(task, get_task(task).method(method).name, positive, seed)
