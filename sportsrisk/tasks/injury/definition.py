"""The injury task, as the shared path sees it."""

from collections.abc import Mapping

import pandas as pd

from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.reasons import Reasons, reasons_for_row
from sportsrisk.modelling.spec import Fitted, imported_on_call
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tasks.injury.battery import BATTERY, LEG_LENGTH, OUTCOME
from sportsrisk.tasks.injury.cohort import LEGS
from sportsrisk.tasks.injury.derived import DERIVED, derive
from sportsrisk.tasks.injury.simulator import simulate
from sportsrisk.tasks.injury.statuses import BOARD
from sportsrisk.tasks.injury.walk import FACTOR_USE, PAPER_METHOD, WalkThrough, factor_use, walk_cells
from sportsrisk.tasks.task import Task


def _details(fitted: Fitted) -> Mapping[str, pd.DataFrame]:
    return {FACTOR_USE: factor_use(fitted)} if fitted.method == PAPER_METHOD else {}


def _explain(model: TrainedModel, inputs: Inputs, position: int) -> WalkThrough | Reasons:
    if model.method == PAPER_METHOD:
        return walk_cells(model, inputs.X[position])
    return reasons_for_row(model, inputs, position)


TASK = Task(
    name="injury",
    title="Muscle injury",
    variables=BATTERY,
    outcome=OUTCOME,
    methods=imported_on_call("sportsrisk.tasks.injury.methods:methods"),
    simulate=simulate,
    example_rows=122,
    derived=DERIVED,
    derive=derive,
    not_factors=frozenset(f"{LEG_LENGTH.name}_{leg}" for leg in LEGS),
    stratum="sport",
    flags_risk=True,
    details=_details,
    explain=_explain,
    board=BOARD,
    default_methods=("recommended", PAPER_METHOD),
)
