"""Answers for one person at a time: made ready in advance, and repeated for other plans."""

from __future__ import annotations

import numpy as np
import pandas as pd

from sportsrisk.learners.networks.backend import device_name
from sportsrisk.tables import Choices, Variable, as_sheet
from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.exercise.variables import DURATION, GRAVEST, INTENSITY
from sportsrisk.tasks.model import Model

_HOURS = (0.5, 1.0, 1.5, 2.0, 3.0)
_TIMES_USUAL, _LEAST_SHARE = 3, 0.01


def uses_network(model: Model) -> bool:
    return "summary" in model.details and bool(model.details["summary"]["uses_network"].all())


def warm_up(model: Model) -> str:
    """Load the model's network by asking it once, and name the device that it runs on."""
    model.predictor.probabilities(np.array(model.profile.background[:1], dtype=float))
    return device_name()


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


def clearance_of(people: pd.DataFrame) -> pd.DataFrame:
    return clearances(as_sheet(people))


def clearance_by_intensity(person: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """The person's clearance and its advice, then their status at each intensity. Duration has no part."""
    others = plans(person, INTENSITY)
    found = clearance_of(pd.concat([person, others]))
    return found.iloc[0], found["clearance"].iloc[1:].set_axis(others.index)


def planned_factors(model: Model) -> list[Variable]:
    """Those of intensity and duration that the model uses."""
    gain = model.details.get("gain")
    used = {factor.name for factor in model.factors} if gain is None else set(gain["factor"][gain["kept"]])
    return [variable for variable in (INTENSITY, DURATION) if variable.name in used]


def shares_by_plan(model: Model, person: pd.DataFrame, variable: Variable) -> pd.DataFrame:
    """A row for each option of intensity or of duration, and a column for each class."""
    return model.probabilities(plans(person, variable), Choices(units_known=True, as_declared=True))
