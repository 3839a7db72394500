"""The load check of a table: safety rules, then ranges and baselines, then a model if it has earned a say."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message, Option
from sportsrisk.modelling.prepare.factors import to_matrix
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.modelling.score.inputs import MOST_RELIANCE_MISSING, read_inputs
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Readings, Sheet, as_sheet, match_columns, with_answers
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.advice import Opinion, advise, caution
from sportsrisk.tasks.blood.report import Blood, read_blood
from sportsrisk.tasks.blood.rules.ruling import apply_rules
from sportsrisk.tasks.blood.rules.thresholds import Limits, complete_limits
from sportsrisk.tasks.blood.statuses import NAME
from sportsrisk.tasks.unread_columns import how_to_ignore

FILE_ALONE = "The default thresholds were used, and no club's referrals or baselines."


@dataclass(frozen=True)
class Request:
    """How to check a table. `limits` are changes to the thresholds that would otherwise apply."""

    choices: Choices = Choices()
    sex_codes: Mapping[str, str] = field(default_factory=dict)
    model: TrainedModel | None = None
    limits: Limits = field(default_factory=dict)

    def read(self, sheet: Sheet) -> Blood:
        return read_blood(sheet, self.choices, self.sex_codes, self.model.schema.inputs if self.model else ())


@dataclass(frozen=True)
class Checked:
    """The `answers` for each row of what was read, and a sentence on whose thresholds judged it."""

    answers: pd.DataFrame
    blood: Blood
    basis: str
    assumptions: tuple[Message, ...]

    @property
    def notes(self) -> list[Message]:
        """What was assumed about the table, and what in it was not understood."""
        return [*self.assumptions, *([how_to_ignore(self.blood.unread)] if self.blood.unread else [])]

    @property
    def by_row(self) -> pd.DataFrame:
        """The columns that `check_load` adds to the user's own rows. A repeated test counts at its worst."""
        if self.blood.table.samples is None:
            return self.answers
        rows = self.blood.table.rows_of_samples(caution(self.answers).to_numpy())
        return self.answers.take(rows).reset_index(drop=True)


def check_load(
    table: Sheet | pd.DataFrame | str | Path,
    model: TrainedModel | None = None,
    *,
    choices: Choices = Choices(),
    limits: Limits | None = None,
    sex_codes: Mapping[str, str] | None = None,
    ignore: Collection[str] = (),
) -> pd.DataFrame:
    """The table, followed by `status`, `advice`, `doctor`, `decided_by`, `gauge` and `note`.

    No club's records are read. One warning says what was assumed about the table, if anything was.

    Parameters
    ----------
    table : a row for each sample, or for each test. With athlete and date, earlier rows give each athlete a baseline.
    model : takes part only if its verdict is `supported`, and can only make a status more cautious.
    choices : which header holds which variable, and in which unit.
    limits : thresholds to change, by their name in `sportsrisk.tasks.blood.rules.thresholds.THRESHOLDS`.
    sex_codes : what coded sexes mean, such as `{"1": "male", "2": "female"}`. They are never guessed.
    ignore : columns that hold nothing medical. Any other that is not understood withholds `raise`.

    Examples
    --------
    >>> blood = pd.DataFrame({"sex": "f", "CK": [150, 600, ">2000"], "urea": 5.0, "Hb (g/dL)": 13.5})
    >>> check_load(blood)["status"].tolist()
    ['raise', 'reduce', 'refer']
    """
    if model is not None and not hasattr(model, "verdict"):
        raise InputError(
            "not_a_model", "The second argument is a model, as from sportsrisk.load(path). Name any choices=."
        )
    sheet = as_sheet(table)
    checked = check_sheet(sheet, Request(choices.ignoring(ignore), sex_codes or {}, model, limits or {}))
    require_markers(checked.blood)
    notes = [*sheet.notes, *checked.notes, why_not(model) if model else None]
    if said := " ".join(str(note) for note in notes if note):
        warnings.warn(said, stacklevel=2)
    return with_answers(table if isinstance(table, pd.DataFrame) else sheet.frame, checked.by_row)


def check_sheet(sheet: Sheet, request: Request) -> Checked:
    """Judge a table by itself."""
    limits, blood = complete_limits(request.limits), request.read(sheet)
    ruling = apply_rules(blood.readings, limits, [*blood.findings(), *blood.doubts()])
    answers = advise(ruling, ask_model(request.model, blood, blood.readings))
    return Checked(answers, blood, FILE_ALONE, tuple(assumptions(blood, blood.readings)))


def require_markers(blood: Blood) -> None:
    if not blood.has_markers:
        raise InputError(
            "no_markers",
            "{file} has no column that is recognised as CK, urea, BUN or haemoglobin. Rename the headers, "
            "or say which is which.",
            "For example: {mapping}, with {unit}.",
            file=blood.sheet.name,
            mapping=Option("mapping", {"haemoglobin": "HEADER"}),
            unit=Option("units", {"HEADER": "g/dL"}),
        )


def ask_model(model: TrainedModel | None, blood: Blood, readings: Readings) -> list[Opinion]:
    """The model's opinion of each row, if it may take part."""
    if model is None or why_not(model):
        return []

    X = read_inputs(model, blood.sheet, _choices_for(model, blood)).X.copy()
    for column, factor in enumerate(model.factors):
        if factor.name in v.ABOUT_THE_ATHLETE:  # these may come from sex codes or from the club's records
            X[:, column] = to_matrix(readings.values, (factor,))[:, 0]
    # Unlike scoring, this does not abstain on a column far from the training data: units are settled by
    # now, so that is a squad in trouble, and silence would make the advice more permissive.
    scored = np.isnan(X) @ np.array(model.profile.reliance) <= MOST_RELIANCE_MISSING
    classes, outputs = np.full(len(X), None), np.full(len(X), np.nan)
    if scored.any():
        chances = model.predictor.probabilities(X[scored])
        classes[scored] = np.array(model.classes)[model.predictor.decisions(X[scored], chances)]
        outputs[scored] = chances @ [v.OUTCOME.levels.index(name) - 1 for name in model.classes]
    return [Opinion(pd.Series(classes), outputs, model.simulated)]


def why_not(model: TrainedModel) -> Message | None:
    """Say why a model takes no part in a load check, if it does not."""
    if model.task != NAME:
        raise InputError(
            "model_of_other_task",
            "That model is for the {task} task. Give one that was trained for load, or none.",
            task=model.task,
        )
    if not set(model.classes) <= set(v.OUTCOME.levels):
        return Message(
            "model_of_other_labels",
            "The model takes no part, as its labels are not reduce, hold and raise (or -1, 0 and 1).",
        )
    if model.verdict.code != "supported":
        return Message(
            "model_not_supported",
            "The model takes no part. Its verdict: {verdict}.",
            verdict=model.verdict.headline,
        )
    return None


def assumptions(blood: Blood, readings: Readings) -> Iterator[Message]:
    """What the user should know about how the whole table was read."""
    headers, sheet = readings.headers, blood.sheet
    if blood.table.samples:
        yield Message(
            "one_test_a_row", "The table has one test a row. Each row gets the answers of its sample."
        )
    if not any(marker.name in headers for marker in (v.CK, v.UREA, v.BUN)):
        yield Message(
            "no_main_marker",
            "No column holds CK, urea or BUN, so a row gets a status only if it shows a warning sign.",
        )
    if bare := [f"{headers[x.name]} in {x.unit}" for x in v.NUMBERS if x.name in readings.unstated]:
        yield Message(
            "units_assumed",
            "No unit was stated, so these were read as typed: {columns}.",
            columns=", ".join(bare),
        )
    if unknown := int(readings.values[v.SEX.name].isna().sum()):
        yield Message(
            "sex_unknown",
            "Sex is not known in {count:,} of {rows:,} rows; the more cautious limits apply.",
            count=unknown,
            rows=len(sheet),
        )
    if ATHLETE.name not in headers or DATE.name not in headers:
        yield Message(
            "no_baselines", "Without both an athlete and a date column, the rows give no personal baselines."
        )


def _choices_for(model: TrainedModel, blood: Blood) -> Choices:
    """The columns that the rules found, but for those that the model knows as factors of its own."""
    declared = [variable.name for variable in (ATHLETE, DATE, *v.VARIABLES)]
    own = [factor for factor in model.schema.inputs if factor.name not in declared]
    theirs = match_columns(blood.sheet, own, blood.table.choices)
    found = {
        name: h for name, h in blood.readings.headers.items() if name in declared and h not in theirs.values()
    }
    return Choices(found | theirs, blood.table.choices.units, missing=blood.table.choices.missing)


def sex_codes_in(readings: Readings) -> list[str]:
    """The answers in the sex column that were not understood."""
    problems = readings.problems
    return sorted(problems.loc[problems["variable"] == v.SEX.name, "text"].str.strip().unique())
