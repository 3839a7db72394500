"""The model that users hold: it scores, explains, is checked and is saved."""

import warnings
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from sportsrisk.modelling.files.model_file import model_bytes, read_model
from sportsrisk.modelling.score.inputs import Inputs, read_inputs, row_inputs
from sportsrisk.modelling.score.new_season import check_on_new_season
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.score.reasons import Reasons, reasons_for_row
from sportsrisk.modelling.summary import about_model, model_in_words
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, as_sheet, with_answers, write_whole
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.scoring import score_sheet


class Model(TrainedModel):
    """Made by `sportsrisk.train` or `sportsrisk.load`. A `table` is a DataFrame or a spreadsheet's path."""

    def score(self, table: object, choices: Choices = Choices(), policy: Policy = Policy()) -> pd.DataFrame:
        """Return the table, unchanged and in order, with `prediction`, `probability` and `note` added."""
        sheet = as_sheet(table)
        scored = score_sheet(self, sheet, choices, policy)
        for note in scored.notes():
            warnings.warn(str(note), stacklevel=2)
        return with_answers(table if isinstance(table, pd.DataFrame) else sheet.frame, scored.answers)

    def probabilities(self, table: object, choices: Choices = Choices()) -> pd.DataFrame:
        """Return a column for each class, with NaN for a row that cannot be scored."""
        index = table.index if isinstance(table, pd.DataFrame) else None
        return pd.DataFrame(self.inputs(table, choices).probabilities(self.predictor), index, self.classes)

    def explain(self, table: object, row: int, choices: Choices = Choices()) -> Any:
        """Say why row `row`, counted from 1, got its answer: by the paper's ten trees, or else as `Reasons`."""
        return get_task(self.task).explain(self, row_inputs(self, as_sheet(table), row, choices), row - 1)

    def reasons(
        self, table: object, row: int, choices: Choices = Choices(), target: str | None = None
    ) -> Reasons:
        """Return SHAP values by original factor for row `row`, counted from 1. See `Reasons` for `target`."""
        return reasons_for_row(self, row_inputs(self, as_sheet(table), row, choices), row - 1, target)

    def check(self, table: object, label: str | None = None, choices: Choices = Choices()) -> Self:
        """Return this model, with `evidence.later` and its verdict telling how it did on a new season."""
        return check_on_new_season(self, as_sheet(table), label or self.source.label, choices)

    def inputs(self, table: object, choices: Choices = Choices()) -> Inputs:
        """Read the table as this model sees it."""
        return read_inputs(self, as_sheet(table), choices)

    def matrix(self, table: object, choices: Choices = Choices()) -> np.ndarray:
        return self.inputs(table, choices).X

    def about(self, policy: Policy = Policy()) -> dict[str, str]:
        """Describe the model, by topic, for an export."""
        return about_model(self, policy)

    def to_bytes(self) -> bytes:
        return model_bytes(self)

    def save(self, path: str | Path) -> None:
        """Write the model as one file, whole or not at all."""
        write_whole(path, self.to_bytes())

    def __str__(self) -> str:
        return model_in_words(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Show the verdict and its figures in a notebook's cell."""
        printer.text(str(self))


def load(source: str | Path | bytes) -> Model:
    """Open a model from its path or its bytes."""
    return Model(**read_model(source, get_task).parts())
