"""The motivation task, as the shared path sees it."""

from sportsrisk.modelling.outputs import OutputColumns
from sportsrisk.modelling.spec import Validation, imported_on_call
from sportsrisk.tasks.motivation.profiles import PROFILES, add_incentives
from sportsrisk.tasks.motivation.simulator import simulate
from sportsrisk.tasks.motivation.variables import BACKGROUND, MOTIVATION_TYPE, STATEMENTS
from sportsrisk.tasks.task import Answers, Task

TASK = Task(
    name="motivation",
    title="Motivation type",
    variables=(*BACKGROUND, *STATEMENTS),
    outcome=MOTIVATION_TYPE,
    methods=imported_on_call("sportsrisk.tasks.motivation.methods:methods"),
    simulate=simulate,
    example_rows=sum(profile.respondents for profile in PROFILES.values()),
    # The paper's one 60:40 split is steady enough only at about its size; smaller surveys get folds.
    validation=Validation(repeats=1, holdout=0.4, holdout_from=2000, workers=2),
    needs_every_column=False,
    details=imported_on_call("sportsrisk.tasks.motivation.details:details"),
    answer=lambda predictions, inputs, model: Answers(add_incentives(predictions, model.classes)),
    output_columns=OutputColumns(("incentives",)),
)
