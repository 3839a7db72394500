"""Read a sheet for a trained model, and decide which of its rows can honestly be scored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.progress import parallel_map
from sportsrisk.tables import Choices, Readings, Sheet, check_mapping, nearest
from sportsrisk.tasks import get_task
from sportsrisk.tasks.factors import (
    BLOCK_ROWS,
    read_settled,
    settle_choices,
    to_matrix,
    value_in_words,
    with_derived,
)
from sportsrisk.tasks.scales import ScaleDoubt, settle_scales
from sportsrisk.validation.predictor import Predictor

if TYPE_CHECKING:
    from sportsrisk.tasks.model import Model

MOST_RELIANCE_MISSING = 0.5
MOST_NAMED = 5


@dataclass(frozen=True)
class Intake:
    """A sheet as a model sees it. `choices` are the user's, with the columns that were found.

    `notes` has a text for every row, empty where there is nothing to say.
    """

    sheet: Sheet
    choices: Choices
    readings: Readings
    X: np.ndarray
    scoreable: np.ndarray
    notes: np.ndarray
    doubts: tuple[ScaleDoubt, ...]

    def probabilities(self, predictor: Predictor) -> np.ndarray:
        probabilities = np.full((len(self.X), predictor.class_count), np.nan)

        def score(block: np.ndarray) -> None:
            probabilities[block] = predictor.probabilities(self.X[block])

        in_blocks(score, np.flatnonzero(self.scoreable), predictor)
        return probabilities

    @property
    def scored_X(self) -> np.ndarray:
        return self.X if self.scoreable.all() else self.X[self.scoreable]


def in_blocks(work: Callable[[np.ndarray], None], rows: np.ndarray, predictor: Predictor) -> None:
    """Work on row numbers a block at a time, which bounds memory. Our own kernels can share the cores."""
    blocks = [rows[start : start + BLOCK_ROWS] for start in range(0, len(rows), BLOCK_ROWS)]
    parallel_map(work, blocks, workers=-1 if predictor.has_exact_shapley else 1)


def take_in(model: Model, sheet: Sheet, choices: Choices) -> Intake:
    task = get_task(model.task)
    variables = model.schema.readable(task)
    check_mapping((*variables, *task.declared), choices)
    plain = task.restate(sheet, choices)
    settled = settle_choices(plain, variables, choices)
    if not (choices.allow_absent or task.finish):
        _refuse_absent(model, sheet, settled, choices)
    readings, doubts = settle_scales(model, plain, read_settled(plain, variables, settled), choices)
    X = to_matrix(with_derived(task, readings.values), model.factors)

    remarks: dict[int, list[str]] = defaultdict(list)
    missing = np.isnan(X)
    lacks_most = np.einsum("ij,j->i", missing, model.profile.reliance) > MOST_RELIANCE_MISSING
    _remark_on_cells(remarks, model, readings)
    notes = _missing_notes(model, missing, lacks_most)
    for row, said in remarks.items():
        more = [f"And {len(said) - MOST_NAMED} more."] if len(said) > MOST_NAMED else []
        notes[row] = " ".join([notes[row], *said[:MOST_NAMED], *more]).strip()
    doubted = np.zeros(len(X), dtype=bool)
    for doubt in doubts:
        notes[doubt.rows & ~doubted] = "Not scored."
        notes[doubt.rows] += f" {doubt.message}"
        doubted |= doubt.rows
    found = replace(choices, mapping={**choices.mapping, **readings.headers})
    return Intake(sheet, found, readings, X, ~lacks_most & ~doubted, notes, doubts)


def _refuse_absent(model: Model, sheet: Sheet, settled: Choices, asked: Choices) -> None:
    spare = [header for header in sheet.headers if header not in settled.mapping.values()]
    absent = [
        v for v in model.schema.inputs if not settled.mapping[v.name] and asked.mapping.get(v.name) != ""
    ]
    if not absent:
        return
    named = []
    for variable in absent[:MOST_NAMED]:
        guess = nearest(variable.name, spare) or nearest(variable.label, spare)
        named.append(f"'{variable.name}'" + (f" (is it '{guess}'?)" if guess else ""))
    more = f" and {len(absent) - MOST_NAMED} more" if len(absent) > MOST_NAMED else ""
    raise InputError(
        f"{sheet.name} has no column for {', '.join(named)}{more}, which the model was trained with. Name the "
        "column with --map VARIABLE=HEADER, or pass --allow-absent if it was not measured."
    )


def _missing_notes(model: Model, missing: np.ndarray, lacks_most: np.ndarray) -> np.ndarray:
    """Each row's count of missing factors, naming the user's own column that the model relies on most."""
    notes = np.full(len(missing), "", dtype=object)
    rows = np.flatnonzero(missing.any(axis=1))
    inputs = {variable.name for variable in model.schema.inputs}
    by_reliance = np.lexsort(np.array([model.profile.reliance, [f.name in inputs for f in model.factors]]))[
        ::-1
    ]
    gravest = by_reliance[missing[rows][:, by_reliance].argmax(axis=1)]
    for row, count, factor in zip(
        rows.tolist(), missing[rows].sum(axis=1).tolist(), gravest.tolist(), strict=True
    ):
        named = model.factors[factor].label + (f" and {count - 1} more" if count > 1 else "")
        refusal = "Not scored: most of what the model relies on is missing. " if lacks_most[row] else ""
        notes[row] = f"{refusal}Missing: {named}."
    return notes


def _remark_on_cells(remarks: dict[int, list[str]], model: Model, readings: Readings) -> None:
    used = {variable.name: variable for variable in model.schema.inputs}
    for cell in readings.problems.itertuples():
        if cell.variable in used:
            unseen = f"{cell.header} is '{cell.text}', which training never saw, so it was left out."
            remarks[cell.row].append(unseen if cell.kind == "unknown_level" else cell.message)
    for name, (low, _, high) in model.profile.ranges.items():
        values, margin = readings.values[name].to_numpy(), (high - low) / 2
        if not margin:
            continue
        usual = f"{low:g} to {high:g}"
        for row in np.flatnonzero((values < low - margin) | (values > high + margin)).tolist():
            value = value_in_words(used[name], values[row])
            remarks[row].append(
                f"{readings.headers[name]} is {value}, far outside the training data ({usual})."
            )
