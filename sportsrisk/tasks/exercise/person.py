"""Answers for one person at a time: made ready in advance, and repeated for other plans."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sportsrisk.learners.networks.backend import device_name
from sportsrisk.progress import report
from sportsrisk.tables import as_sheet, read_variables
from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.exercise.variables import DURATION, GRAVEST, INTENSITY, VARIABLES
from sportsrisk.tasks.reasons import reasons_for_row

if TYPE_CHECKING:
    from sportsrisk.tables import Variable
    from sportsrisk.tasks.model import Model

_HOURS = (0.5, 1.0, 1.5, 2.0, 3.0)
_TIMES_USUAL, _LEAST_SHARE = 3, 0.01


def warm_up(model: Model) -> str:
    """Load all that an answer and its reasons need, and name the device that the model runs on."""
    uses_network = "summary" in model.details and model.details["summary"]["uses_network"].all()
    report("Loading the neural network" if uses_network else "Loading the model", 0.1)
    device = device_name() if uses_network else "CPU"
    report("Preparing the reasons", 0.8)
    reasons_for_row(model, np.array(model.profile.background[0], dtype=float))
    return device


def standing_out(model: Model, shares: pd.Series) -> pd.Series:
    """Grave events whose share is several times the usual, by how many. Being rare, they seldom rank first."""
    times = shares / (np.array(model.source.class_rows) / model.source.rows)
    grave = shares.index.str.casefold().isin(GRAVEST)
    return times[grave & (times >= _TIMES_USUAL) & (shares >= _LEAST_SHARE)]


def plans(person: pd.DataFrame, variable: Variable) -> pd.DataFrame:
    """The one-row table `person`, repeated for each intensity or each of some durations, which index it."""
    planned = person[variable.name].dropna().tolist() if variable.name in person else []
    options = list(INTENSITY.levels) if variable == INTENSITY else sorted({*_HOURS, *planned})
    return person.iloc[[0] * len(options)].assign(**{variable.name: options}).set_axis(options)


def clearance_by_intensity(person: pd.DataFrame) -> pd.Series:
    """The clearance status at each intensity. Duration has no part in clearance."""
    table = plans(person, INTENSITY)
    return clearances(read_variables(as_sheet(table), VARIABLES))["clearance"].set_axis(table.index)


def shares_by_plan(model: Model, person: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For intensity and duration, if the model uses them: a row an option and a column a class."""
    gain = model.details.get("gain")
    used = {factor.name for factor in model.factors} if gain is None else set(gain["factor"][gain["kept"]])
    tables = {
        variable.name: plans(person, variable) for variable in (INTENSITY, DURATION) if variable.name in used
    }
    return {name: model.probabilities(table).set_axis(table.index) for name, table in tables.items()}
