"""A trained model: its preparation, its validation, and everything that can be asked of it."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError, python_remedies
from sportsrisk.tables import Choices, as_sheet, with_answers, write_whole
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks import get_task
from sportsrisk.tasks.answers import Policy, answer_rows, remarks
from sportsrisk.tasks.evidence import Evidence, Source
from sportsrisk.tasks.factors import Schema, digest_rows
from sportsrisk.tasks.identity import DATE
from sportsrisk.tasks.intake import Intake, take_in
from sportsrisk.tasks.profile import Profile
from sportsrisk.tasks.reasons import Reasons, reasons_for_row
from sportsrisk.validation.predictor import Predictor
from sportsrisk.validation.verdict import Verdict, decide_verdict


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Made by `sportsrisk.train` or `sportsrisk.load`. A `table` is a DataFrame or a spreadsheet's path.

    Of two `classes`, the second is the event. A `personal` model keeps rows of its training data.
    """

    task: str
    method: str
    method_title: str
    seed: int
    trained_on: str
    classes: tuple[str, ...]
    personal: bool
    schema: Schema
    predictor: Predictor
    profile: Profile
    source: Source
    evidence: Evidence
    details: dict[str, pd.DataFrame]

    @cached_property
    def verdict(self) -> Verdict:
        later = self.evidence.later
        return decide_verdict(
            self.metrics, self.source.leaks, self.evidence.rarest, later.metrics if later else None
        )

    @property
    def metrics(self) -> dict[str, float]:
        """Figures from held-out rows."""
        return self.evidence.held_out.metrics

    @property
    def factors(self) -> tuple[Variable, ...]:
        return self.schema.factors

    @property
    def estimator(self) -> Any:
        """The fitted estimator, without its calibration."""
        return self.predictor.estimator

    @property
    def choice(self) -> str:
        """What a method that chooses among learners chose, and why; empty for any other."""
        return "".join(self.details.get("summary", {}).get("choice", ()))

    @property
    def simulated(self) -> bool:
        return self.source.simulated

    @property
    def data_digest(self) -> str:
        """The same for models trained on the same rows."""
        return self.source.digest

    def score(self, table: object, choices: Choices = Choices(), policy: Policy = Policy()) -> pd.DataFrame:
        """The table, unchanged and in order, with `prediction`, `probability` and `note` added."""
        intake = self.intake(table, choices)
        for remark in remarks(self, intake):
            warnings.warn(" ".join([remark, *python_remedies(remark)]), stacklevel=2)
        frame = table if isinstance(table, pd.DataFrame) else intake.sheet.frame
        return with_answers(frame, answer_rows(self, intake, policy))

    def answers(self, table: object, choices: Choices = Choices(), policy: Policy = Policy()) -> pd.DataFrame:
        """The columns that `score` adds."""
        return answer_rows(self, self.intake(table, choices), policy)

    def probabilities(self, table: object, choices: Choices = Choices()) -> pd.DataFrame:
        """A column for each class; NaN for a row that cannot be scored."""
        index = table.index if isinstance(table, pd.DataFrame) else None
        return pd.DataFrame(self.intake(table, choices).probabilities(self.predictor), index, self.classes)

    def explain(self, table: object, row: int, choices: Choices = Choices()) -> Any:
        """Why row `row`, counted from 1, got its answer: the paper's ten trees, or else `Reasons`."""
        sheet, own_explanation = as_sheet(table), get_task(self.task).explain
        explanation = own_explanation(self, sheet, row, choices) if own_explanation else None
        return explanation or self.reasons(sheet, row, choices)

    def reasons(
        self, table: object, row: int, choices: Choices = Choices(), target: str | None = None
    ) -> Reasons:
        """SHAP values by original factor for row `row`, counted from 1. See `Reasons` for `target`."""
        return reasons_for_row(self, self._intake_with(table, row, choices), row - 1, target)

    def check(self, table: object, label: str | None = None, choices: Choices = Choices()) -> Model:
        """This model, with `evidence.later` and its verdict telling how it did on a new season."""
        from sportsrisk.tasks.new_season import check_on_new_season

        return check_on_new_season(self, as_sheet(table), label or self.source.label, choices)

    def intake(self, table: object, choices: Choices = Choices()) -> Intake:
        """The table as this model sees it. Only baselines need dates, so elsewhere none is asked about."""
        if not isinstance(choices, Choices):
            raise InputError(
                "After the table come `choices=Choices(...)`, and for `score`, `policy=Policy(...)`."
            )
        unread = (
            {}
            if get_task(self.task).rival or any(v.name == DATE.name for v in self.schema.inputs)
            else {DATE.name: ""}
        )
        return take_in(self, as_sheet(table), replace(choices, mapping={**unread, **choices.mapping}))

    def scoreable_row(self, table: object, row: int, choices: Choices = Choices()) -> np.ndarray:
        """The factors of row `row`, counted from 1; an error says why if it cannot be scored."""
        return self._intake_with(table, row, choices).X[row - 1]

    def _intake_with(self, table: object, row: int, choices: Choices) -> Intake:
        sheet = as_sheet(table)
        if row not in range(1, len(sheet) + 1):
            raise InputError(f"{sheet.name} has no data row {row}. Choose one from 1 to {len(sheet):,}.")
        intake = self.intake(sheet, choices)
        if not intake.scoreable[row - 1]:
            raise InputError(f"{sheet.name}, data row {row}: {intake.notes[row - 1]}")
        return intake

    def matrix(self, table: object, choices: Choices = Choices()) -> np.ndarray:
        return self.intake(table, choices).X

    def warm_up(self) -> None:
        """Load what the first answer would otherwise wait for."""
        self.predictor.probabilities(np.array(self.profile.background, dtype=float))

    def was_trained_on(self, X: np.ndarray) -> bool:
        """Whether these are the very rows that it learnt from, on which it looks better than it is."""
        return self.source.rows <= len(X) <= 10 * self.source.rows and self.data_digest.startswith(
            digest_rows(X)
        )

    def caveat(self) -> str:
        """The verdict in a line, and the model's origin if that is not real."""
        return ("Model trained on simulated data. " if self.simulated else "") + f"{self.verdict.headline}."

    def about(self, policy: Policy = Policy()) -> dict[str, str]:
        """What travels with every export."""
        source = self.source
        origin = "SIMULATED rows, which say nothing about real people" if self.simulated else "rows"
        return {
            "Model": f"{get_task(self.task).title}: {self.method_title} ({self.method})",
            "Verdict": f"{self.verdict.headline} ({self.verdict.code})",
            "Why": self.verdict.detail,
            "Trained": f"{self.trained_on}, on {source.rows:,} {origin}, from {source.name}",
            "Outcome": f"{source.label}: {', '.join(self.classes)}",
            "Tested by": self.evidence.scheme,
            **({"Flags": policy.in_words(self)} if get_task(self.task).binary else {}),
            "Use": "Supports a clinician's decision and makes no diagnosis. Reasons are associations, not causes.",
        }

    def to_bytes(self) -> bytes:
        from sportsrisk.tasks.model_file import model_bytes

        return model_bytes(self)

    def save(self, path: str | Path) -> None:
        """Write the model as one file, whole or not at all."""
        write_whole(path, self.to_bytes())

    def __str__(self) -> str:
        from sportsrisk.tasks.figures import model_in_words

        return model_in_words(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook's cell shows the verdict and its figures."""
        printer.text(str(self))

    def __repr__(self) -> str:
        origin = " simulated" if self.simulated else ""
        return (
            f"<{self.task} model, {self.method}, {self.source.rows:,}{origin} rows: {self.verdict.headline}>"
        )
