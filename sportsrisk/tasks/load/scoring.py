"""How the rules join the path that every task shares: as a model's rival, and above its answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sportsrisk.tasks.load.advice import RESTRICTED
from sportsrisk.tasks.load.blood import read_blood
from sportsrisk.tasks.load.check import Request, check_sheet
from sportsrisk.tasks.load.findings import STATUSES, Level
from sportsrisk.tasks.load.rules import apply_rules
from sportsrisk.tasks.load.thresholds import complete_limits

if TYPE_CHECKING:
    from sportsrisk.tables import Choices, Sheet
    from sportsrisk.tasks.intake import Intake
    from sportsrisk.tasks.model import Model


def rival(sheet: Sheet, choices: Choices) -> pd.Series:
    """The class that the default rules give each row, with no doubt held against them. A referral is `reduce`."""
    blood = read_blood(sheet, choices)
    levels = apply_rules(blood.readings, complete_limits(), blood.findings()).levels
    return pd.Series(STATUSES[np.maximum(levels, Level.REDUCE)])


def finish(answers: pd.DataFrame, intake: Intake, model: Model) -> pd.DataFrame:
    """A model's answers under the default rules."""
    return overrule(answers, check_sheet(intake.sheet, Request(intake.choices, model=model)).by_row)


def overrule(answers: pd.DataFrame, checked: pd.DataFrame) -> pd.DataFrame:
    """Put a load check's `status`, `advice` and `doctor` first, and let a stop replace the model's prediction."""
    checked = checked.set_axis(answers.index)
    stopped = checked["status"].isin(["refer", RESTRICTED])
    answers = answers.assign(
        prediction=answers["prediction"].mask(stopped, checked["status"]),
        probability=answers["probability"].mask(stopped),
        note=(checked["note"] + " " + answers["note"].fillna("")).str.strip(),
    )
    return pd.concat([checked[["status", "advice", "doctor"]], answers], axis="columns")
