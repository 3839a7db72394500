"""Turning a sheet of any task into results that can be stored."""

from datetime import date
from typing import Any

import pandas as pd

from sportsrisk.club.complete_rows import complete_rows, with_none
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.inputs import input_records
from sportsrisk.club.squad.results import Result
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE, IDENTITY
from sportsrisk.modelling.prepare.settling import with_body_unit
from sportsrisk.modelling.score.inputs import read_inputs
from sportsrisk.tables import Choices, Sheet, describe, read_variables
from sportsrisk.tables.match.exports import bookkeeping
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.scoring import ScoredSheet

UNSCORED = "Stored without a model, so that the injury log can give it an outcome."


def read_names(sheet: Sheet, choices: Choices) -> list[str]:
    return [row.athlete for row in complete_rows(sheet, (ATHLETE,), (ATHLETE,), choices)]


def scored_results(
    model_id: int, scored: ScoredSheet, choices: Choices, day: date | None = None
) -> list[Result]:
    """Turn a scored sheet into results. A `day` takes the place of a date column."""
    model, sheet = scored.model, scored.inputs.sheet
    kept = input_records(read_inputs(model, sheet, choices).readings, model.schema.readable(model.spec))
    answers = scored.answers.assign(basis=scored.flag_rule) if scored.flag_rule else scored.answers
    return _results(model.task, sheet, choices, day, kept, _records(answers), model_id)


def unscored_results(
    task: str, sheet: Sheet, choices: Choices, day: date | None = None, ruled: pd.DataFrame | None = None
) -> list[Result]:
    """Turn a sheet that no model has scored into results, with the answers of its task's rules if it has any."""
    answers = [{} for _ in range(len(sheet))] if ruled is None else _records(ruled)
    return _results(task, sheet, choices, day, _possible_factors(task, sheet, choices), answers, None)


def _results(
    task: str,
    sheet: Sheet,
    choices: Choices,
    day: date | None,
    inputs: list[dict[str, Any]],
    answers: list[dict[str, Any]],
    model_id: int | None,
) -> list[Result]:
    needed, column = (ATHLETE,) if day else (ATHLETE, DATE), COLUMNS[task]
    return [
        Result(
            row.athlete,
            day or row.date,
            status=answer.get(column.status_column) or "",
            note=answer.get(column.note_column, UNSCORED) or "",
            inputs=values,
            answers=answer,
            model_id=model_id,
        )
        for row, answer, values in zip(
            complete_rows(sheet, needed, needed, choices), answers, inputs, strict=True
        )
    ]


def _possible_factors(task_name: str, sheet: Sheet, choices: Choices) -> list[dict[str, Any]]:
    """Return each row's values in every column that a later model could use."""
    task, stamped = get_task(task_name), bookkeeping(sheet)
    described = describe(sheet, (*IDENTITY, *task.variables, task.outcome), choices)
    kept = {
        header: with_body_unit(variable, header, sheet, choices)
        for header, variable in described.items()
        if variable.name != task.outcome.name and (variable in IDENTITY or header not in stamped)
    }
    exact = Choices({variable.name: header for header, variable in kept.items()}, choices.units)
    return input_records(read_variables(sheet, kept.values(), exact), kept.values())


def _records(answers: pd.DataFrame) -> list[dict[str, Any]]:
    return with_none(answers).to_dict("records")
