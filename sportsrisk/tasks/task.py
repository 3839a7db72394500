"""What a task declares: its models' specification, its safety rules, its statuses and its simulator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.reasons import reasons_for_row
from sportsrisk.modelling.spec import Spec
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tasks.statuses import BoardColumn


@dataclass(frozen=True)
class Answers:
    """The columns that a task adds to a table.

    `unread` has the headers that its rules did not understand, and `thresholds` says whose limits they used.
    """

    table: pd.DataFrame
    unread: Sequence[str] = ()
    thresholds: str = ""


Answering = Callable[[pd.DataFrame, Inputs, TrainedModel], Answers]


@dataclass(frozen=True, kw_only=True, repr=False)
class Task(Spec):
    """Everything that is particular to one task. `Spec` documents the fields that training reads.

    Attributes
    ----------
    simulate : from rows and a seed to a table marked as simulated, with the outcome last.
    answer : from a model's predictions to the answers that users get. Safety rules go here: they find
        each declared variable in `inputs.readings.values`, once `has_safety_rules` is set.
    explain : why the row at a position got its answer.
    board : its column on the Squad board, if it has one.
    reading_guide : a sentence on how to read its answers.
    default_methods : those that Upload and train starts with.
    """

    simulate: Callable[[int, int], pd.DataFrame]
    example_rows: int
    answer: Answering = lambda predictions, inputs, model: Answers(predictions)
    explain: Callable[[TrainedModel, Inputs, int], Any] = reasons_for_row
    board: BoardColumn | None = None
    reading_guide: str = ""
    default_methods: tuple[str, ...] = ("recommended",)
