"""Scoring a sheet: a model's predictions, then its task's safety rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sportsrisk.messages import Message, Spelling, as_argument
from sportsrisk.modelling.score.inputs import Inputs, read_inputs
from sportsrisk.modelling.score.predictions import IN_SAMPLE, Policy, predict_rows
from sportsrisk.modelling.score.reasons import TopReasons
from sportsrisk.modelling.summary import about_model
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet, answers_bytes
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.task import Answering
from sportsrisk.tasks.unread_columns import how_to_ignore


@dataclass(frozen=True)
class ScoredSheet:
    """A sheet's answers. `rows` has them without the model's caveat, which a page states once above them."""

    model: TrainedModel
    policy: Policy
    inputs: Inputs
    rows: pd.DataFrame
    reasons: TopReasons | None
    unread: Sequence[str]
    thresholds: str

    @cached_property
    def answers(self) -> pd.DataFrame:
        """The columns to add. Each note ends with any caveat, because a row is often copied out of its sheet."""
        if self.model.verdict.code == "supported" and not self.model.simulated:
            return self.rows
        return self.rows.assign(note=(self.rows["note"] + f" {self.model.caveat()}").str.strip())

    @cached_property
    def is_in_sample(self) -> bool:
        return self.model.was_trained_on(self.inputs.X)

    @property
    def flag_rule(self) -> str:
        """What must be read with a sheet's flags, if it has any. One row cannot tell it."""
        if not self.model.spec.flags_risk:
            return ""
        rule = self.policy.in_words(self.model)
        return f"{rule} {IN_SAMPLE}" if self.is_in_sample else rule

    def notes(self) -> Iterator[Message]:
        """Yield what someone who has not yet read the rows' notes should know."""
        for doubt in self.inputs.doubts:
            yield doubt.message.within(self.inputs.sheet.name)
        if self.unread:
            yield how_to_ignore(self.unread)
        if self.is_in_sample:
            yield IN_SAMPLE
        if unscored := np.count_nonzero(~self.inputs.scoreable):
            text = "{unscored:,} of {rows:,} rows could not be scored: see their note."
            yield Message("rows_not_scored", text, unscored=unscored, rows=len(self.rows))

    def to_bytes(self, suffix: str) -> bytes:
        """Return the user's table with its answers, as a `.csv` or `.xlsx` file."""
        about, board = about_model(self.model, self.policy), get_task(self.model.task).board
        if self.thresholds:
            about["Thresholds"] = self.thresholds
        return answers_bytes(self.inputs.sheet, self.answers, suffix, about, board.colours if board else {})


def score_sheet(
    model: TrainedModel,
    sheet: Sheet,
    choices: Choices = Choices(),
    policy: Policy = Policy(),
    spell: Spelling | None = as_argument,
    answer: Answering | None = None,
) -> ScoredSheet:
    """Score every row that can be. `spell` words the options in notes, and `answer` replaces the task's own."""
    inputs = read_inputs(model, sheet, choices, spell)
    predictions, reasons = predict_rows(model, inputs, policy)
    answers = (answer or get_task(model.task).answer)(predictions, inputs, model)
    return ScoredSheet(model, policy, inputs, answers.table, reasons, answers.unread, answers.thresholds)
