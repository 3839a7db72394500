"""The exercise task, as the shared path sees it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from sportsrisk.tasks.exercise.details import details
from sportsrisk.tasks.exercise.methods import METHODS
from sportsrisk.tasks.exercise.screening import Questionnaires
from sportsrisk.tasks.exercise.simulator import PAPER_ROWS, simulate
from sportsrisk.tasks.exercise.variables import (
    BMI,
    EVENT,
    GRAVEST,
    QUESTIONS,
    VARIABLES,
    are_events,
    derive_bmi,
)
from sportsrisk.tasks.task import Task

if TYPE_CHECKING:
    from sportsrisk.tables import Choices
    from sportsrisk.tasks.intake import Intake
    from sportsrisk.tasks.model import Model
    from sportsrisk.tasks.reasons import Reasons


def finish(answers: pd.DataFrame, intake: Intake, model: Model) -> pd.DataFrame:
    """Put clearance first, and name the model's answer so that it cannot be read as a chance of harm."""
    classes = model.classes
    if are_events(classes):
        share = answers["probability"]
        if len(classes) == 2:
            # Of two classes the path gives the second's probability, whichever it names.
            share = share.where(answers["prediction"] != classes[0], 1 - share)
        names = {"prediction": "likeliest_event_if_any", "probability": "share_among_events"}
        answers = answers.assign(probability=share).rename(columns=names)
    screened = _questionnaires(intake, model).clearances().set_axis(answers.index)
    return pd.concat([screened["clearance"], answers, screened["clearance_advice"]], axis="columns")


def _questionnaires(intake: Intake, model: Model) -> Questionnaires:
    return Questionnaires(intake.sheet, intake.choices, [model.source.label])


def explain(model: Model, table: object, row: int, choices: Choices, target: str | None = None) -> Reasons:
    """The model's reasons, on a scale whose name cannot be read as a chance of harm."""
    reasons = model.reasons(table, row, choices, target)
    if not are_events(model.classes):
        return reasons
    return replace(reasons, scale=f"{'share' if len(model.classes) > 2 else 'log-odds'} among events")


TASK = Task(
    name="exercise",
    title="Exercise risk",
    variables=VARIABLES,
    outcome=EVENT,
    methods=lambda: METHODS,
    simulate=simulate,
    example_rows=PAPER_ROWS,
    derived=(BMI,),
    derive=derive_bmi,
    not_factors=frozenset(question.name for question in QUESTIONS),
    repeats=1,
    workers=2,
    details=details,
    finish=finish,
    unread=lambda intake, model: _questionnaires(intake, model).unread,
    gravest=GRAVEST,
    explain=explain,
)
