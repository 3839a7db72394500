"""Test a saved model on outcomes that came after it."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import athlete_codes, is_simulated, row_dates
from sportsrisk.modelling.prepare.outcome import match_outcome
from sportsrisk.modelling.score.inputs import read_inputs
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet, find_header
from sportsrisk.validation.fitting import predict_fold
from sportsrisk.validation.folds import LEAST_PER_CLASS, link_rows
from sportsrisk.validation.held_out import Sample
from sportsrisk.validation.performance import summarise

Checked = TypeVar("Checked", bound=TrainedModel)


def check_on_new_season(model: Checked, sheet: Sheet, label: str, choices: Choices) -> Checked:
    """Test a model on new outcomes. Rows dated within its training period are left out, as it may have seen them."""
    inputs, label = read_inputs(model, sheet, choices, dated=True), find_header(sheet, label)
    values = inputs.readings.values
    if is_simulated(values) and not model.simulated:
        raise InputError(
            "simulated_check",
            "{file} holds simulated rows, which cannot test a real model. Use real outcomes.",
            file=sheet.name,
        )
    if doubt := next((doubt for doubt in inputs.doubts if not doubt.strays), None):
        raise InputError.of(doubt.message.within(sheet.name))
    y = match_outcome(sheet, label, model.spec.outcome, model.classes)
    if model.was_trained_on(inputs.X[y >= 0]):
        raise InputError(
            "checked_on_training_rows",
            "{file} holds the rows that this model was trained on. Use a later season.",
            file=sheet.name,
        )

    usable = inputs.scoreable & (y >= 0) & ~(row_dates(values) <= np.datetime64(model.source.last_date, "D"))
    X, y = inputs.X[usable], y[usable]
    if np.sum(np.bincount(y) >= LEAST_PER_CLASS) < 2:
        after = f" and a date after {model.source.last_date}" if model.source.last_date else ""
        raise InputError(
            "too_few_to_check",
            "{file} has {count} scoreable rows with an outcome{after}. A check needs at least {least} each "
            "of two outcomes: wait for more.",
            file=sheet.name,
            count=len(y),
            after=after,
            least=LEAST_PER_CLASS,
        )
    sample = Sample(X, y, link_rows(X, y, athlete_codes(values)[usable]), len(model.classes))
    later = summarise(
        [predict_fold(model.predictor, sample, np.arange(len(y)))], sample, cross_validated=False
    )
    return replace(model, evidence=replace(model.evidence, later=later))
