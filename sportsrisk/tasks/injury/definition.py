"""The injury task, as the shared path sees it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from sportsrisk.tables.variables import Choices
from sportsrisk.tasks.injury.battery import BATTERY, LEG_LENGTH, OUTCOME
from sportsrisk.tasks.injury.cohort import LEGS
from sportsrisk.tasks.injury.derived import DERIVED, derive
from sportsrisk.tasks.injury.schemes import PAPER
from sportsrisk.tasks.injury.simulator import simulate
from sportsrisk.tasks.task import Fitted, Method, Task


def _methods() -> Mapping[str, Method]:
    from sportsrisk.tasks.injury.methods import METHODS

    return METHODS


def _details(fitted: Fitted) -> Mapping[str, pd.DataFrame]:
    from sportsrisk.tasks.injury.walk import FACTOR_USE, factor_use

    return {FACTOR_USE: factor_use(fitted)} if fitted.method == PAPER.name else {}


def _explain(model: Any, table: object, row: int, choices: Choices) -> object | None:
    from sportsrisk.tasks.injury.walk import walk_through

    return walk_through(model, table, row, choices) if model.method == PAPER.name else None


TASK = Task(
    name="injury",
    title="Muscle injury",
    variables=BATTERY,
    outcome=OUTCOME,
    methods=_methods,
    simulate=simulate,
    example_rows=122,
    derived=DERIVED,
    derive=derive,
    not_factors=frozenset(f"{LEG_LENGTH.name}_{leg}" for leg in LEGS),
    stratum="sport",
    binary=True,
    details=_details,
    explain=_explain,
)
