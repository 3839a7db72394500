"""Read a sheet for a trained model, and decide which of its rows can honestly be scored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.messages import Option, Spelling, as_argument
from sportsrisk.modelling.prepare.factors import (
    BLOCK_ROWS,
    read_settled,
    settle_choices,
    to_matrix,
    with_derived,
)
from sportsrisk.modelling.prepare.identity import DATE
from sportsrisk.modelling.score.unit_slips import UnitDoubt, check_units
from sportsrisk.modelling.score.unseen import RowNotes, remark_on_cells, set_aside_unseen, without_new_codes
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.progress import parallel_map
from sportsrisk.tables import Choices, Readings, Sheet, check_mapping, nearest
from sportsrisk.validation.predictor import Predictor

MOST_RELIANCE_MISSING = 0.5
MOST_NAMED = 5


@dataclass(frozen=True)
class Inputs:
    """A sheet as a model sees it. `choices` are the user's, with the columns that were found.

    `notes` has a text for every row, empty where there is nothing to say. `unseen` marks the cells of `X` whose
    like training never saw, which are never given as a reason.
    """

    sheet: Sheet
    choices: Choices
    readings: Readings
    X: np.ndarray
    scoreable: np.ndarray
    notes: np.ndarray
    doubts: tuple[UnitDoubt, ...]
    unseen: np.ndarray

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


def read_inputs(
    model: TrainedModel,
    sheet: Sheet,
    choices: Choices,
    spell: Spelling | None = as_argument,
    dated: bool = False,
) -> Inputs:
    """Read a sheet for a model. `spell` words the options that the rows' notes name.

    Dates are read only if the model or a `dated` caller needs them, so that ambiguous ones block nothing else.
    """
    if not isinstance(choices, Choices):
        raise InputError(
            "not_choices",
            "After the table come `choices=Choices(...)`, and for `score`, `policy=Policy(...)`.",
        )
    task = model.spec
    if not (
        dated or task.scores_by_date or any(variable.name == DATE.name for variable in model.schema.inputs)
    ):
        choices = replace(choices, mapping={DATE.name: "", **choices.mapping})
    variables = model.schema.readable(task)
    check_mapping((*variables, *task.declared), choices)
    plain = task.restate(sheet, choices)
    settled = settle_choices(plain, variables, choices)
    if task.needs_every_column and not choices.allow_absent:
        _refuse_absent(model, sheet, settled, choices)
    row_notes: RowNotes = defaultdict(list)
    readings = without_new_codes(model, plain, read_settled(plain, variables, settled), choices, row_notes)
    readings, doubts = check_units(model, plain, readings, choices)
    X = to_matrix(with_derived(task, readings.values), model.factors)
    unseen = set_aside_unseen(model, readings, X, row_notes)

    missing = np.isnan(X)
    unseen |= missing & np.isin([factor.name for factor in model.factors], model.profile.complete)
    lacks_most = np.einsum("ij,j->i", missing, model.profile.reliance) > MOST_RELIANCE_MISSING
    remark_on_cells(model, readings, row_notes)
    notes = _missing_notes(model, missing, lacks_most)
    for row, said in row_notes.items():
        more = [f"And {len(said) - MOST_NAMED} more."] if len(said) > MOST_NAMED else []
        notes[row] = " ".join([notes[row], *said[:MOST_NAMED], *more]).strip()
    doubted = np.zeros(len(X), dtype=bool)
    for doubt in doubts:
        notes[doubt.rows & ~doubted] = "Not scored."
        notes[doubt.rows] += f" {doubt.message.worded(spell)}"
        doubted |= doubt.rows
    found = replace(choices, mapping={**choices.mapping, **readings.headers})
    return Inputs(sheet, found, readings, X, ~lacks_most & ~doubted, notes, doubts, unseen)


def row_inputs(model: TrainedModel, sheet: Sheet, row: int, choices: Choices) -> Inputs:
    """Read a sheet whose row `row`, counted from 1, has to be scored. An error says why if it cannot be."""
    if row not in range(1, len(sheet) + 1):
        raise InputError(
            "no_such_row",
            "{file} has no data row {row}. Choose one from 1 to {rows:,}.",
            file=sheet.name,
            row=row,
            rows=len(sheet),
        )
    inputs = read_inputs(model, sheet, choices, spell=None)
    if inputs.scoreable[row - 1]:
        return inputs
    place = f"{sheet.name}, data row {row}"
    for doubt in inputs.doubts:
        if doubt.rows[row - 1]:
            raise InputError.of(doubt.message.within(place))
    raise InputError("row_not_scored", "{place}: {note}", place=place, note=inputs.notes[row - 1])


def _refuse_absent(model: TrainedModel, sheet: Sheet, settled: Choices, asked: Choices) -> None:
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
        "absent_columns",
        "{file} has no column for {columns}, which the model was trained with.",
        "Name the column with {mapping}, or pass {allow} if it was not measured.",
        file=sheet.name,
        columns=", ".join(named) + more,
        mapping=Option("mapping", {"VARIABLE": "HEADER"}),
        allow=Option("allow_absent", True),
    )


def _missing_notes(model: TrainedModel, missing: np.ndarray, lacks_most: np.ndarray) -> np.ndarray:
    """Each row's count of missing factors, naming the user's own column that the model relies on most."""
    notes = np.full(len(missing), "", dtype=object)
    rows = np.flatnonzero(missing.any(axis=1))
    own = {variable.name for variable in model.schema.inputs}
    by_reliance = np.lexsort(np.array([model.profile.reliance, [f.name in own for f in model.factors]]))[::-1]
    gravest = by_reliance[missing[rows][:, by_reliance].argmax(axis=1)]
    for row, count, factor in zip(
        rows.tolist(), missing[rows].sum(axis=1).tolist(), gravest.tolist(), strict=True
    ):
        named = model.factors[factor].label + (f" and {count - 1} more" if count > 1 else "")
        refusal = "Not scored: most of what the model relies on is missing. " if lacks_most[row] else ""
        notes[row] = f"{refusal}Missing: {named}."
    return notes
