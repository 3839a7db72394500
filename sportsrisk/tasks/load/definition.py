"""The load task, as the shared path sees it."""

from sportsrisk.tasks.load import variables as v
from sportsrisk.tasks.load.blood import with_plain_markers
from sportsrisk.tasks.load.learning import convergence, methods
from sportsrisk.tasks.load.scoring import finish, rival
from sportsrisk.tasks.load.simulator import simulate
from sportsrisk.tasks.task import Task

_READ_BY_RULES = (*v.RED_FLAGS, v.SYMPTOMS)
_DERIVED_FROM = (v.BUN, v.TESTOSTERONE, v.CORTISOL)

TASK = Task(
    name="load",
    title="Training load",
    variables=v.VARIABLES,
    outcome=v.OUTCOME,
    methods=methods,
    simulate=simulate,
    example_rows=400,
    derived=(v.UREA, v.TC_RATIO),
    derive=v.derive,
    not_factors=frozenset(variable.name for variable in (*_READ_BY_RULES, *_DERIVED_FROM)),
    repeats=2,
    details=convergence,
    restate=with_plain_markers,
    finish=finish,
    rival=rival,
)
