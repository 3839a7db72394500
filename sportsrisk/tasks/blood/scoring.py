"""How the rules join the path that every task shares: as what a model has to beat, and above its answers."""

from __future__ import annotations

import numpy as np
import pandas as pd

from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks.blood.check import Checked, Request, check_sheet
from sportsrisk.tasks.blood.report import read_blood
from sportsrisk.tasks.blood.rules.findings import STATUSES, Severity
from sportsrisk.tasks.blood.rules.ruling import apply_rules
from sportsrisk.tasks.blood.rules.thresholds import complete_limits
from sportsrisk.tasks.blood.statuses import REFER, RESTRICTED
from sportsrisk.tasks.task import Answers


def rule_classes(sheet: Sheet, choices: Choices) -> pd.Series:
    """The class that the default rules give each row, with no doubt held against them. A referral is `reduce`."""
    blood = read_blood(sheet, choices)
    levels = apply_rules(blood.readings, complete_limits(), blood.findings()).levels
    return pd.Series(STATUSES[np.maximum(levels, Severity.REDUCE)])


def answer(predictions: pd.DataFrame, inputs: Inputs, model: TrainedModel) -> Answers:
    """Put a model's predictions under the default rules."""
    return overrule(predictions, check_sheet(inputs.sheet, Request(inputs.choices, model=model)))


def overrule(predictions: pd.DataFrame, checked: Checked) -> Answers:
    """Put a load check's `status`, `advice` and `doctor` first, and let a stop replace the model's prediction."""
    ruled = checked.by_row.set_axis(predictions.index)
    stopped = ruled["status"].isin([REFER, RESTRICTED])
    predictions = predictions.assign(
        prediction=predictions["prediction"].mask(stopped, ruled["status"]),
        probability=predictions["probability"].mask(stopped),
        note=(ruled["note"] + " " + predictions["note"].fillna("")).str.strip(),
    )
    table = pd.concat([ruled[["status", "advice", "doctor"]], predictions], axis="columns")
    return Answers(table, checked.blood.unread, checked.basis)
