"""What the shared path needs to know of a task: its variables, its methods and how to validate them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.learners.shared.columns import Column
from sportsrisk.learners.standard.base_rate import BaseRateClassifier
from sportsrisk.modelling.outputs import OutputColumns
from sportsrisk.tables import Choices, Sheet, Variable


@dataclass(frozen=True)
class Problem:
    """What a method is told before it sees any row. Class `i` of `y` is `classes[i]`."""

    columns: tuple[Column, ...]
    classes: tuple[str, ...]
    rows: int
    seed: int


@dataclass(frozen=True)
class Method:
    """A named way to build an unfitted classifier for a float matrix.

    The path calibrates its probabilities on inner folds unless it is `calibrated` already. If its `fit`
    takes `groups`, it is given each row's athlete. One that `decides` answers with its own `predict`.
    A `personal` one keeps training rows. `family` is its row and column in the comparison's heat map.
    """

    name: str
    title: str
    build: Callable[[Problem], Any]
    calibrated: bool = False
    decides: bool = False
    personal: bool = False
    family: tuple[str, str] | None = None


BASE_RATE = Method(
    "base_rate", "The same answer for everyone", lambda problem: BaseRateClassifier(), calibrated=True
)


def imported_on_call(path: str) -> Callable[..., Any]:
    """Stand in for the function at `module:name`, so that only training pays half a second for scikit-learn."""
    return lambda *arguments: resolve_name(path)(*arguments)


@dataclass(frozen=True)
class Fitted:
    """A method's final estimator with the rows that it was fitted on."""

    method: str
    problem: Problem
    estimator: Any
    X: np.ndarray
    y: np.ndarray
    groups: np.ndarray


@dataclass(frozen=True)
class Validation:
    """Repeated cross-validation, or from `holdout_from` rows, one split that holds out the share `holdout`.

    `workers` are threads across folds: 2 where the learner has threads of its own, or needs much memory.
    """

    splits: int = 5
    repeats: int = 3
    holdout: float = 0.2
    holdout_from: int = 5000
    workers: int = -1


@dataclass(frozen=True, kw_only=True, repr=False)
class Spec:
    """What a task's models learn from, and how.

    Attributes
    ----------
    variables : what users bring. Any other column is an ordinary factor.
    outcome : the label column of the template. Labels that all match its levels take their order.
    methods : the ways to train, by name. Give this and `details` as `imported_on_call`.
    derived, derive : variables computed from the others' values; `derive` returns those that it can.
    not_factors : declared variables that models never see.
    stratum : the category within which missing numbers are imputed.
    flags_risk : the outcome is an event that happened or not, and rows above a threshold are flagged.
    gravest : classes whose recall is shown beside accuracy.
    has_safety_rules : rules read every declared variable, trained on or not, so 999 is a value there.
    trusts_headers : a column with a variable's name is that variable, even if its cells do not fit.
    needs_every_column : scoring refuses a table that lacks one of a model's columns.
    scores_by_date : scoring reads the date column, and so may ask about its order of day and month.
    output_columns : those that scoring adds beside every task's own. Training leaves them out.
    details : tables about the final fit, such as curves, that are saved with the model.
    restate : the same rows, with the task's own notation made plain.
    rule_classes : the class that fixed rules give each row. A model must beat them to be supported.
    """

    name: str
    title: str
    variables: tuple[Variable, ...]
    outcome: Variable
    methods: Callable[[], Mapping[str, Method]]
    derived: tuple[Variable, ...] = ()
    derive: Callable[[pd.DataFrame], pd.DataFrame] | None = None
    not_factors: frozenset[str] = frozenset()
    stratum: str | None = None
    flags_risk: bool = False
    gravest: tuple[str, ...] = ()
    has_safety_rules: bool = False
    trusts_headers: bool = False
    needs_every_column: bool = True
    scores_by_date: bool = False
    output_columns: OutputColumns = OutputColumns()
    validation: Validation = Validation()
    details: Callable[[Fitted], Mapping[str, pd.DataFrame]] | None = None
    restate: Callable[[Sheet, Choices], Sheet] = lambda sheet, choices: sheet
    rule_classes: Callable[[Sheet, Choices], pd.Series] | None = None

    @property
    def declared(self) -> tuple[Variable, ...]:
        """What a header can name. Users may bring their own figure for a derived variable."""
        return tuple({variable.name: variable for variable in (*self.derived, *self.variables)}.values())

    def is_read_by_rules(self, name: str) -> bool:
        """Whether safety rules may read this variable. A CK of 999 is then a result, and no code for missing."""
        return self.has_safety_rules and any(variable.name == name for variable in self.declared)

    def method(self, name: str) -> Method:
        """The method of that name, in any letter case."""
        methods = self.all_methods()
        by_name = {key.casefold(): method for key, method in methods.items()}
        if name.casefold() not in by_name:
            raise InputError(
                "unknown_method",
                "The {task} task has no method '{method}'. Choose from: {known}.",
                task=self.name,
                method=name,
                known=", ".join(methods),
            )
        return by_name[name.casefold()]

    def all_methods(self) -> dict[str, Method]:
        """The task's own methods, then the base rate."""
        return {**self.methods(), BASE_RATE.name: BASE_RATE}
