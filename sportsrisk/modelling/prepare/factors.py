"""From a sheet to the matrix that learners take: one column a factor, in the same way for every task."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sportsrisk.learners.shared.columns import Column
from sportsrisk.modelling.prepare.identity import IDENTITY
from sportsrisk.modelling.spec import Spec
from sportsrisk.progress import parallel_map
from sportsrisk.tables import Choices, Readings, Sheet, match_columns, read_variables
from sportsrisk.tables.parse.notations import in_notation
from sportsrisk.tables.variables import Variable

BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Schema:
    """`inputs` are read from a sheet. `factors` are the model's columns: inputs, or derived from them."""

    inputs: tuple[Variable, ...]
    factors: tuple[Variable, ...]

    def columns(self, task: Spec) -> tuple[Column, ...]:
        return tuple(
            Column(factor.name, factor.kind, len(factor.levels), factor.cutoffs, factor.name == task.stratum)  # type: ignore[arg-type]
            for factor in self.factors
        )

    def readable(self, task: Spec) -> tuple[Variable, ...]:
        """Return the variables to look for in a sheet. Safety rules read every declared one, trained on or not."""
        own = {variable.name: variable for variable in (*IDENTITY, *self.inputs)}
        # The model's own come first, so that a variable declared since it was trained takes none of its columns.
        return (
            *own.values(),
            *(one for one in task.variables if task.has_safety_rules and one.name not in own),
        )


def settle_choices(sheet: Sheet, variables: tuple[Variable, ...], choices: Choices) -> Choices:
    """Match once, so that later reads of some of these variables all find the same columns."""
    found = match_columns(sheet, variables, choices)
    return replace(choices, mapping={variable.name: found.get(variable.name, "") for variable in variables})


def read_settled(sheet: Sheet, variables: tuple[Variable, ...], settled: Choices) -> Readings:
    mapping = {variable.name: settled.mapping.get(variable.name, "") for variable in variables}
    return read_variables(sheet, variables, replace(settled, mapping=mapping))


def with_derived(task: Spec, values: pd.DataFrame) -> pd.DataFrame:
    """Add the task's derived variables. Each takes the place of an input of the same name."""
    if task.derive is None:
        return values
    derived = task.derive(values)
    return pd.concat([values.drop(columns=derived.columns, errors="ignore"), derived], axis="columns")


def to_matrix(values: pd.DataFrame, factors: tuple[Variable, ...]) -> np.ndarray:
    columns = [_as_floats(values, factor) for factor in factors]
    X = np.empty((len(values), len(factors)))

    def fill(start: int) -> None:
        """Turn columns into rows, a block at a time so that it fits the processor's cache."""
        X[start : start + BLOCK_ROWS] = np.array([column[start : start + BLOCK_ROWS] for column in columns]).T

    parallel_map(fill, range(0, len(X) if columns else 0, BLOCK_ROWS))
    return X


def _as_floats(values: pd.DataFrame, factor: Variable) -> np.ndarray:
    if factor.name not in values:
        return np.full(len(values), np.nan)
    if factor.kind in ("ordinal", "category"):
        codes = pd.Categorical(values[factor.name]).set_categories(factor.levels).codes
        return np.where(codes >= 0, codes, np.nan)
    return values[factor.name].to_numpy(dtype=float)


def digest_rows(X: np.ndarray) -> str:
    """Hash a matrix's rows, whatever their order and however often they are repeated."""
    rows = pd.util.hash_pandas_object(pd.DataFrame(X), index=False)
    return hashlib.sha256(np.unique(rows).tobytes()).hexdigest()[:32]


def value_in_words(factor: Variable, value: float) -> str:
    """A cell of the matrix as the user would write it."""
    if value != value:
        return "missing"
    if factor.notation:
        return in_notation(factor, value)
    if factor.kind == "number":
        number = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
        return number + factor.unit if factor.unit in ("", "°", "%") else f"{number} {factor.unit}"
    if factor.kind == "multi":
        return "; ".join(factor.levels_in(value)) or "none"
    return factor.levels[int(value)]
