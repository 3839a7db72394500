"""A task is data and a few functions, plugged into the one path that trains, scores and explains."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sportsrisk.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from sportsrisk.learners.columns import Column
    from sportsrisk.tables import Sheet
    from sportsrisk.tables.variables import Choices, Variable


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
class Task:
    """Everything that is particular to one task.

    Attributes
    ----------
    variables : what users bring. Other columns are ordinary factors, unless the task is `closed`.
    outcome : the label column of the template. Labels that all match its levels take their order.
    methods : called on first use, so that scoring never imports what only training needs.
    simulate : (rows, seed) to a table marked as simulated, with the outcome last.
    derived, derive : variables computed from the others' values; `derive` returns those that it can.
    not_factors : declared variables that rules read and models never see.
    stratum : the category within which missing numbers are imputed.
    binary : the outcome is an event that happened or not, and is flagged above a threshold.
    splits, repeats : the cross-validation. From `holdout_from` rows, one split of `holdout` serves.
    workers : threads across folds; 2 where the learner has threads of its own, or needs much memory.
    details : tables about the final fit (curves, surfaces) that are saved with the model.
    restate : (sheet, choices) to the same rows, with the task's own notation made plain.
    finish : (answers, intake, model) to the answers that users get; safety rules go here.
    unread : (intake, model) to the columns that `finish` did not understand.
    rival : (sheet, choices) to class names that rules give each row; a model must beat them to be supported.
    gravest : classes whose recall is shown beside accuracy.
    explain : (model, table, row, choices) to the task's own explanation, or None for SHAP reasons.
    """

    name: str
    title: str
    variables: tuple[Variable, ...]
    outcome: Variable
    methods: Callable[[], Mapping[str, Method]]
    simulate: Callable[[int, int], pd.DataFrame]
    example_rows: int
    derived: tuple[Variable, ...] = ()
    derive: Callable[[pd.DataFrame], pd.DataFrame] | None = None
    not_factors: frozenset[str] = frozenset()
    closed: bool = False
    stratum: str | None = None
    binary: bool = False
    splits: int = 5
    repeats: int = 3
    holdout: float = 0.2
    holdout_from: int = 5000
    workers: int = -1
    details: Callable[[Fitted], Mapping[str, pd.DataFrame]] | None = None
    restate: Callable[[Sheet, Choices], Sheet] = lambda sheet, choices: sheet
    finish: Callable[[pd.DataFrame, Any, Any], pd.DataFrame] | None = None
    unread: Callable[[Any, Any], list[str]] = lambda intake, model: []
    rival: Callable[[Sheet, Choices], pd.Series] | None = None
    gravest: tuple[str, ...] = ()
    explain: Callable[[Any, Any, int, Choices], Any] | None = None

    @property
    def declared(self) -> tuple[Variable, ...]:
        """What a header can name. Users may bring their own figure for a derived variable."""
        return tuple({variable.name: variable for variable in (*self.derived, *self.variables)}.values())

    def is_read_by_rules(self, name: str) -> bool:
        """Whether safety rules may read this variable. A CK of 999 is then a result, and no code for missing."""
        return bool(self.finish) and any(variable.name == name for variable in self.declared)

    def method(self, name: str) -> Method:
        """The method of that name, in any letter case."""
        methods = self.all_methods()
        by_name = {key.casefold(): method for key, method in methods.items()}
        if name.casefold() not in by_name:
            raise InputError(
                f"The {self.name} task has no method '{name}'. Choose from: {', '.join(methods)}."
            )
        return by_name[name.casefold()]

    def all_methods(self) -> dict[str, Method]:
        """The task's own methods, then the base rate."""
        from sportsrisk.tasks.baselines import BASE_RATE

        return {**self.methods(), BASE_RATE.name: BASE_RATE}
