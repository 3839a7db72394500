"""How the rules join the path that every task shares: as a model's rival, and above its answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sportsrisk.tasks.load.advice import RESTRICTED, Opinion, advise
from sportsrisk.tasks.load.findings import STATUSES, Level
from sportsrisk.tasks.load.rules import apply_rules
from sportsrisk.tasks.load.thresholds import complete_limits

if TYPE_CHECKING:
    from sportsrisk.tables import Readings


def rival(readings: Readings) -> pd.Series:
    """The class that the default rules give each row. A referral counts as `reduce`."""
    levels = apply_rules(readings, complete_limits()).levels
    return pd.Series(STATUSES[np.maximum(levels, Level.REDUCE)])


def finish(answers: pd.DataFrame, readings: Readings, classes: tuple[str, ...]) -> pd.DataFrame:
    """A model's answers under the default rules."""
    trusted = answers["prediction"].where(answers["verdict"] == "supported")
    opinion = Opinion(trusted, np.full(len(answers), np.nan))
    return overrule(answers, advise(readings, apply_rules(readings, complete_limits()), [opinion]))


def overrule(answers: pd.DataFrame, checked: pd.DataFrame) -> pd.DataFrame:
    """Put a load check's `status` and `advice` first, and let a stop replace the model's prediction."""
    checked = checked.set_axis(answers.index)
    stopped = checked["status"].isin(["refer", RESTRICTED])
    answers = answers.assign(
        prediction=answers["prediction"].mask(stopped, checked["status"]),
        probability=answers["probability"].mask(stopped),
        note=(checked["note"] + " " + answers["note"].fillna("")).str.strip(),
    )
    return pd.concat([checked[["status", "advice"]], answers], axis="columns")
