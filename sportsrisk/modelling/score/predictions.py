"""A model's own answer for each row, before any safety rule."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message
from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.reasons import TopReasons, top_reasons
from sportsrisk.modelling.trained import TrainedModel

UNDETERMINED = "undetermined"
IN_SAMPLE = Message(
    "in_sample",
    "The model was trained on these very rows, so its answers look surer than they would on new ones.",
)
RISK_WORDS = ("lower risk", "high risk")


@dataclass(frozen=True)
class Policy:
    """Whom to flag, in place of the model's own rule.

    Give `cost_ratio`, the number of false alarms that one missed event is worth, or `follow_up`, the
    number of athletes who can be followed up.
    """

    cost_ratio: float | None = None
    follow_up: int | None = None

    def __post_init__(self) -> None:
        given = [value for value in (self.cost_ratio, self.follow_up) if value is not None]
        if len(given) > 1 or not all(value > 0 for value in given):
            raise InputError(
                "bad_policy", "Give either a cost ratio or a number to follow up, and make it more than zero."
            )

    def flags(self, chance: np.ndarray) -> np.ndarray | None:
        """Mark the rows to flag, or return None to leave that to the model."""
        if self.follow_up is not None:
            return np.argsort(np.argsort(-chance, kind="stable")) < self.follow_up
        return None if self.cost_ratio is None else chance > 1 / (1 + self.cost_ratio)

    def in_words(self, model: TrainedModel) -> str:
        if self.follow_up is not None:
            return f"The {self.follow_up} athletes with the highest probability are flagged."
        if self.cost_ratio is not None:
            return (
                f"High risk starts at {1 / (1 + self.cost_ratio):.0%}: one miss is worth {self.cost_ratio:g} "
                "false alarms."
            )
        if model.predictor.decides or model.predictor.threshold is None:
            return "The vote of the model's trees decides who is at high risk."
        return f"High risk starts at {model.predictor.threshold:.0%}, the rate in the training data."


def predict_rows(
    model: TrainedModel, inputs: Inputs, policy: Policy
) -> tuple[pd.DataFrame, TopReasons | None]:
    """Return the columns that every task has, and for one that flags risk, the reasons behind them."""
    task, scored = model.spec, inputs.scoreable
    if policy != Policy() and not task.flags_risk:
        raise InputError(
            "policy_not_for_task",
            "Costs and follow-up numbers choose whom to flag, which a {task} model does not do.",
            task=task.name,
        )
    probabilities = inputs.probabilities(model.predictor)
    decisions = np.zeros(len(scored), dtype=int)
    if scored.any():
        flags = policy.flags(probabilities[scored, 1])
        decisions[scored] = (
            model.predictor.decisions(inputs.scored_X, probabilities[scored]) if flags is None else flags
        )
    shown = 1 if len(model.classes) == 2 else decisions

    def in_words(names: tuple[str, ...]) -> pd.Series:
        words = names if model.verdict.gives_answers else (UNDETERMINED,) * len(names)
        return pd.Series(pd.array(words, "str").take(np.where(scored, decisions, -1), allow_fill=True))

    answers = pd.DataFrame(
        {
            "prediction": in_words(model.classes),
            "probability": probabilities[np.arange(len(scored)), shown],
            "note": pd.Series(inputs.notes, dtype="str"),
        }
    )
    reasons = top_reasons(model, inputs, probabilities[:, 1]) if task.flags_risk else None
    if reasons:
        answers = answers.assign(risk=in_words(RISK_WORDS), **reasons.columns())
    elif model.verdict.gives_answers:
        _remark_on_overruled(answers, model, probabilities, decisions)
    return answers.assign(verdict=model.verdict.code), reasons


def _remark_on_overruled(
    answers: pd.DataFrame, model: TrainedModel, probabilities: np.ndarray, decisions: np.ndarray
) -> None:
    """Note the rows where a method's own rule names a class that is not the likeliest."""
    likeliest = probabilities.argmax(axis=1)
    overruled = decisions != likeliest
    names = np.array(model.classes, dtype=object)[likeliest[overruled]]
    remark = "Named by the method's own rule; after calibration the likeliest is " + names + ". "
    answers.loc[overruled, "note"] = (remark + answers.loc[overruled, "note"]).str.strip()
