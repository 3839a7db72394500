"""The load task, as the shared path sees it."""

from sportsrisk.modelling.spec import Validation, imported_on_call
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.report import with_plain_markers
from sportsrisk.tasks.blood.scoring import answer, rule_classes
from sportsrisk.tasks.blood.simulator import simulate
from sportsrisk.tasks.blood.statuses import BOARD, NAME, OUTPUTS
from sportsrisk.tasks.task import Task

_READ_BY_RULES = (*v.RED_FLAGS, v.SYMPTOMS)
_DERIVED_FROM = (v.BUN, v.TESTOSTERONE, v.CORTISOL)

TASK = Task(
    name=NAME,
    title="Training load",
    variables=v.VARIABLES,
    outcome=v.OUTCOME,
    methods=imported_on_call("sportsrisk.tasks.blood.methods:methods"),
    simulate=simulate,
    example_rows=400,
    derived=(v.UREA, v.TC_RATIO),
    derive=v.derive,
    not_factors=frozenset(variable.name for variable in (*_READ_BY_RULES, *_DERIVED_FROM)),
    has_safety_rules=True,
    trusts_headers=True,
    needs_every_column=False,
    scores_by_date=True,
    validation=Validation(repeats=2),
    details=imported_on_call("sportsrisk.tasks.blood.methods:convergence"),
    restate=with_plain_markers,
    rule_classes=rule_classes,
    answer=answer,
    output_columns=OUTPUTS,
    board=BOARD,
    reading_guide="Act on the status, which includes the safety rules. The prediction is the model's alone.",
)
