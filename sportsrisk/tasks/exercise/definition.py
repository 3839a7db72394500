"""The exercise task, as the shared path sees it."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd

from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.reasons import Reasons, ScoreScale, reasons_for_row
from sportsrisk.modelling.spec import Validation, imported_on_call
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tasks.exercise.screening import Questionnaires
from sportsrisk.tasks.exercise.simulator import PAPER_ROWS, simulate
from sportsrisk.tasks.exercise.statuses import BOARD, OUTPUTS
from sportsrisk.tasks.exercise.variables import (
    BMI,
    EVENT,
    GRAVEST,
    QUESTIONS,
    VARIABLES,
    are_events,
    derive_bmi,
)
from sportsrisk.tasks.task import Answers, Task


def answer(answers: pd.DataFrame, inputs: Inputs, model: TrainedModel) -> Answers:
    """Put clearance first, and name the model's answer so that it cannot be read as a chance of harm."""
    classes = model.classes
    if are_events(classes):
        share = answers["probability"]
        if len(classes) == 2:
            # Of two classes the path gives the second's probability, whichever it names.
            share = share.where(answers["prediction"] != classes[0], 1 - share)
        names = {"prediction": "likeliest_event_if_any", "probability": "share_among_events"}
        answers = answers.assign(probability=share).rename(columns=names)
    questionnaires = Questionnaires(inputs.sheet, inputs.choices, [model.source.label])
    screened = questionnaires.clearances().set_axis(answers.index)
    table = pd.concat([screened["clearance"], answers, screened["clearance_advice"]], axis="columns")
    return Answers(table, questionnaires.unread)


def explain(model: TrainedModel, inputs: Inputs, position: int, target: str | None = None) -> Reasons:
    """Return the model's reasons, on a scale whose name cannot be read as a chance of harm."""
    reasons = reasons_for_row(model, inputs, position, target)
    if not are_events(model.classes):
        return reasons
    scale = ScoreScale.SHARE_AMONG_EVENTS if len(model.classes) > 2 else ScoreScale.LOG_ODDS_AMONG_EVENTS
    return replace(reasons, scale=scale)


TASK = Task(
    name="exercise",
    title="Exercise risk",
    variables=VARIABLES,
    outcome=EVENT,
    methods=imported_on_call("sportsrisk.tasks.exercise.methods:methods"),
    simulate=simulate,
    example_rows=PAPER_ROWS,
    derived=(BMI,),
    derive=derive_bmi,
    not_factors=frozenset(question.name for question in QUESTIONS),
    has_safety_rules=True,
    needs_every_column=False,
    validation=Validation(repeats=1, workers=2),
    details=imported_on_call("sportsrisk.tasks.exercise.details:details"),
    answer=answer,
    output_columns=OUTPUTS,
    board=BOARD,
    reading_guide="Act on the clearance. The model says only which kind of event is likeliest if one occurs: its "
    "share is not the chance of an event.",
    gravest=GRAVEST,
    explain=explain,
)
