"""A trained model as data: its variables, its predictor and the evidence for it."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.modelling.evidence import Evidence, Source
from sportsrisk.modelling.prepare.factors import Schema, digest_rows
from sportsrisk.modelling.profile import Profile
from sportsrisk.modelling.spec import Spec
from sportsrisk.tables import Variable
from sportsrisk.validation.predictor import Predictor
from sportsrisk.validation.verdict import Verdict, decide_verdict


@dataclass(frozen=True, eq=False, repr=False)
class TrainedModel:
    """Of two `classes`, the second is the event. A `personal` model keeps rows of its training data."""

    spec: Spec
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

    @property
    def task(self) -> str:
        return self.spec.name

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
        """A hash that models trained on the same rows share."""
        return self.source.digest

    def parts(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def was_trained_on(self, X: np.ndarray) -> bool:
        """Whether these are the very rows that it learnt from, on which it looks better than it is."""
        return self.source.rows <= len(X) <= 10 * self.source.rows and self.data_digest.startswith(
            digest_rows(X)
        )

    def caveat(self) -> str:
        """The verdict in a line, and the model's origin if that is not real."""
        return ("Model trained on simulated data. " if self.simulated else "") + f"{self.verdict.headline}."

    def __repr__(self) -> str:
        origin = " simulated" if self.simulated else ""
        return (
            f"<{self.task} model, {self.method}, {self.source.rows:,}{origin} rows: {self.verdict.headline}>"
        )
