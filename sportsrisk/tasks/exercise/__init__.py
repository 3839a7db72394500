"""Exercise risk: medical clearance by rule, then the kind of adverse event that is likeliest if one occurs."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.exercise.simulator import PAPER_ROWS, simulate
from sportsrisk.tasks.exercise.variables import BMI, EVENT, QUESTIONS, VARIABLES, are_events, derive_bmi
from sportsrisk.tasks.task import Task

if TYPE_CHECKING:
    from sportsrisk.tables import Readings


def finish(answers: pd.DataFrame, readings: Readings, classes: tuple[str, ...]) -> pd.DataFrame:
    """Put clearance first, and name the model's answer so that it cannot be read as a chance of harm."""
    if are_events(classes):
        answers = answers.rename(
            columns={"prediction": "likeliest_event_if_any", "probability": "share_among_events"}
        )
    screened = clearances(readings).set_axis(answers.index)
    return pd.concat([screened["clearance"], answers, screened["clearance_advice"]], axis="columns")


TASK = Task(
    name="exercise",
    title="Exercise risk",
    variables=VARIABLES,
    outcome=EVENT,
    methods=dict,
    simulate=simulate,
    example_rows=PAPER_ROWS,
    derived=(BMI,),
    derive=derive_bmi,
    not_factors=frozenset(question.name for question in QUESTIONS),
    repeats=1,
    workers=1,
    finish=finish,
)
