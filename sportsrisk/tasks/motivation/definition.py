"""The motivation task, as the shared path sees it."""

from sportsrisk.tasks.motivation.details import details
from sportsrisk.tasks.motivation.methods import methods
from sportsrisk.tasks.motivation.profiles import PROFILES, add_incentives
from sportsrisk.tasks.motivation.simulate import simulate
from sportsrisk.tasks.motivation.variables import BACKGROUND, MOTIVATION_TYPE, STATEMENTS
from sportsrisk.tasks.task import Task

TASK = Task(
    name="motivation",
    title="Motivation type",
    variables=(*BACKGROUND, *STATEMENTS),
    outcome=MOTIVATION_TYPE,
    methods=methods,
    simulate=simulate,
    example_rows=sum(profile.respondents for profile in PROFILES.values()),
    # The paper's one 60:40 split is steady enough only at about its size; smaller surveys get folds.
    repeats=1,
    holdout=0.4,
    holdout_from=2000,
    workers=2,
    details=details,
    finish=add_incentives,
)
