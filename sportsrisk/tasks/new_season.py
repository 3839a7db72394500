"""Test a saved model on outcomes that came after it."""

from dataclasses import replace

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.tables import Choices, Sheet, find_header
from sportsrisk.tasks import get_task
from sportsrisk.tasks.identity import athlete_codes, is_simulated, row_dates
from sportsrisk.tasks.intake import take_in
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.outcome import match_outcome
from sportsrisk.validation.fitting import answer_rows
from sportsrisk.validation.folds import LEAST_PER_CLASS, link_rows
from sportsrisk.validation.held_out import Sample
from sportsrisk.validation.performance import summarise


def check_on_new_season(model: Model, sheet: Sheet, label: str, choices: Choices) -> Model:
    """Rows dated within the training period are left out, since the model may have seen them."""
    intake, label = take_in(model, sheet, choices), find_header(sheet, label)
    values = intake.readings.values
    if is_simulated(values) and not model.simulated:
        raise InputError(
            f"{sheet.name} holds simulated rows, which cannot test a real model. Use real outcomes."
        )
    if doubt := next((doubt for doubt in intake.doubts if not doubt.strays), None):
        raise InputError(f"{sheet.name}: {doubt.message}")
    y = match_outcome(sheet, label, get_task(model.task).outcome, model.classes)
    if model.was_trained_on(intake.X[y >= 0]):
        raise InputError(f"{sheet.name} holds the rows that this model was trained on. Use a later season.")

    usable = intake.scoreable & (y >= 0) & ~(row_dates(values) <= np.datetime64(model.source.last_date, "D"))
    X, y = intake.X[usable], y[usable]
    if np.sum(np.bincount(y) >= LEAST_PER_CLASS) < 2:
        after = f" and a date after {model.source.last_date}" if model.source.last_date else ""
        raise InputError(
            f"{sheet.name} has {len(y)} scoreable rows with an outcome{after}. A check needs at least "
            f"{LEAST_PER_CLASS} each of two outcomes: wait for more."
        )
    sample = Sample(X, y, link_rows(X, y, athlete_codes(values)[usable]), len(model.classes))
    later = summarise(
        [answer_rows(model.predictor, sample, np.arange(len(y)))], sample, cross_validated=False
    )
    return replace(model, evidence=replace(model.evidence, later=later))
