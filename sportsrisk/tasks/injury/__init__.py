"""Who will get a muscle injury this season, from a pre-season screening."""

from collections.abc import Mapping

from sportsrisk.tasks.injury.battery import BATTERY, LEG_LENGTH, OUTCOME
from sportsrisk.tasks.injury.cohort import LEGS
from sportsrisk.tasks.injury.derived import DERIVED, derive
from sportsrisk.tasks.injury.simulator import simulate
from sportsrisk.tasks.task import Method, Task


def _methods() -> Mapping[str, Method]:
    from sportsrisk.tasks.injury.methods import METHODS

    return METHODS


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
)
