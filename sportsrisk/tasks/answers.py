"""The columns that scoring adds to a sheet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.tasks import get_task
from sportsrisk.tasks.intake import Intake
from sportsrisk.tasks.reasons import top_reasons
from sportsrisk.tasks.spare_columns import how_to_ignore

if TYPE_CHECKING:
    from sportsrisk.tasks.model import Model

UNDETERMINED = "undetermined"
IN_SAMPLE = "The model was trained on these very rows, so its answers look surer than they would on new ones."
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
            raise InputError("Give either a cost ratio or a number to follow up, and make it more than zero.")

    def flags(self, chance: np.ndarray) -> np.ndarray | None:
        """None leaves it to the model."""
        if self.follow_up is not None:
            return np.argsort(np.argsort(-chance, kind="stable")) < self.follow_up
        return None if self.cost_ratio is None else chance > 1 / (1 + self.cost_ratio)

    def in_words(self, model: Model) -> str:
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


def remarks(model: Model, intake: Intake) -> Iterator[str]:
    """What one who has not yet read the rows' notes should know."""
    yield from (f"{intake.sheet.name}: {doubt.message}" for doubt in intake.doubts)
    if unread := get_task(model.task).unread(intake, model):
        yield how_to_ignore(unread)
    if model.was_trained_on(intake.X):
        yield IN_SAMPLE
    if unscored := np.count_nonzero(~intake.scoreable):
        yield f"{unscored:,} of {len(intake.X):,} rows could not be scored: see their note."


def answer_rows(model: Model, intake: Intake, policy: Policy) -> pd.DataFrame:
    """The model's answers, after the task's safety rules."""
    task, answers = get_task(model.task), model_answers(model, intake, policy)
    return task.finish(answers, intake, model) if task.finish else answers


def model_answers(model: Model, intake: Intake, policy: Policy) -> pd.DataFrame:
    task, scored = get_task(model.task), intake.scoreable
    if policy != Policy() and not task.binary:
        raise InputError(
            f"Costs and follow-up numbers choose whom to flag, which a {task.name} model does not do."
        )
    probabilities = intake.probabilities(model.predictor)
    decisions = np.zeros(len(scored), dtype=int)
    if scored.any():
        flags = policy.flags(probabilities[scored, 1])
        decisions[scored] = (
            model.predictor.decisions(intake.scored_X, probabilities[scored]) if flags is None else flags
        )
    shown = 1 if len(model.classes) == 2 else decisions

    def in_words(names: tuple[str, ...]) -> pd.Series:
        words = names if model.verdict.gives_answers else (UNDETERMINED,) * len(names)
        return pd.Series(pd.array(words, "str").take(np.where(scored, decisions, -1), allow_fill=True))

    answers = pd.DataFrame(
        {
            "prediction": in_words(model.classes),
            "probability": probabilities[np.arange(len(scored)), shown],
            "note": _with_model_caveats(model, intake.notes),
        }
    )
    if task.binary:
        answers = answers.assign(risk=in_words(RISK_WORDS), **top_reasons(model, intake, probabilities[:, 1]))
    elif model.verdict.gives_answers:
        _remark_on_overruled(answers, model, probabilities, decisions)
    return answers.assign(verdict=model.verdict.code)


def _remark_on_overruled(
    answers: pd.DataFrame, model: Model, probabilities: np.ndarray, decisions: np.ndarray
) -> None:
    """A method that decides by its own rule can name a class that is not the likeliest."""
    likeliest = probabilities.argmax(axis=1)
    overruled = decisions != likeliest
    names = np.array(model.classes, dtype=object)[likeliest[overruled]]
    remark = "Named by the method's own rule; after calibration the likeliest is " + names + ". "
    answers.loc[overruled, "note"] = (remark + answers.loc[overruled, "note"]).str.strip()


def _with_model_caveats(model: Model, notes: np.ndarray) -> pd.Series:
    """On every row, because a row is often copied out of its sheet."""
    texts = pd.Series(notes, dtype="str")
    if model.verdict.code == "supported" and not model.simulated:
        return texts
    return (texts + f" {model.caveat()}").str.strip()
