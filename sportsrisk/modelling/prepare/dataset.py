"""Read and check a labelled table: who each row is, what happened to them, and which columns are factors."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message, Option
from sportsrisk.modelling.prepare.factors import Schema, digest_rows, read_settled, to_matrix, with_derived
from sportsrisk.modelling.prepare.identity import (
    ATHLETE,
    DATE,
    IDENTITY,
    SIMULATED_FIGURES,
    athlete_codes,
    is_simulated,
    row_dates,
)
from sportsrisk.modelling.prepare.outcome import read_outcome
from sportsrisk.modelling.prepare.roles import IGNORED, OUTCOME, assign_columns
from sportsrisk.modelling.prepare.settling import what_was_settled, with_body_unit, with_missing_codes
from sportsrisk.modelling.spec import Problem, Spec
from sportsrisk.tables import Choices, Readings, Sheet, as_sheet, check_mapping, find_header
from sportsrisk.tables.match.readings import cell_notes
from sportsrisk.tables.variables import FACTOR_KINDS, Variable
from sportsrisk.validation.folds import link_rows
from sportsrisk.validation.held_out import Sample
from sportsrisk.validation.leaks import gives_outcome_away, is_part_of

LEAST_ATHLETES_PER_CLASS = 5
MOST_FACTORS = 2000
CELLS_NAMED, CELLS_NAMED_A_COLUMN = 10, 3


@dataclass(frozen=True)
class Dataset:
    """A table made ready to learn from.

    Attributes
    ----------
    described, left_out : what each column was taken for, and why some are not factors; both by header.
    readings : every row of the sheet; `sample`, `dates` and `rules` hold only the rows that are used.
    leaks, kept : columns that give the outcome away, as the user has not or has vouched for them.
    akin : columns that are a part of the outcome or of a leak, and so were probably filled in with it.
    rules : the class that the task's rules give each row, or -1.
    """

    task: Spec
    source: str
    label: str
    classes: tuple[str, ...]
    schema: Schema
    sample: Sample
    dates: np.ndarray
    rules: np.ndarray | None
    described: dict[str, Variable]
    left_out: dict[str, str]
    readings: Readings
    leaks: tuple[str, ...]
    kept: tuple[str, ...]
    leak_parts: tuple[str, ...]
    simulated: bool
    notes: tuple[Message, ...]

    def problem(self, seed: int) -> Problem:
        return Problem(self.schema.columns(self.task), self.classes, len(self.sample.y), seed)

    @cached_property
    def digest(self) -> str:
        """A hash of the factors, followed by one of the factors with their outcomes."""
        X, y = self.sample.X, self.sample.y
        return digest_rows(X) + digest_rows(np.column_stack([X, y]))

    @property
    def cautions(self) -> tuple[str, ...]:
        """What must stand above any figure from these rows."""
        leak = f"Suspected leak: {', '.join(self.leaks)}. These figures flatter every method."
        return tuple(filter(None, [SIMULATED_FIGURES if self.simulated else "", leak if self.leaks else ""]))

    def remarks(self) -> list[Message]:
        """The rows and cells that were not used as they stand, and the columns that need a second look."""
        problems = self.readings.problems
        named = problems.groupby("header").head(CELLS_NAMED_A_COLUMN).head(CELLS_NAMED)
        remarks = [*self.notes, *(note.within(self.source) for note in cell_notes(named))]
        if len(rest := problems["header"].drop(named.index).value_counts()):
            counts = ", ".join(f'{count:,} in "{header}"' for header, count in rest.items())
            remarks.append(
                Message("more_cells_left_out", "More cells were left out: {counts}.", counts=counts)
            )
        used = {variable.name for variable in self.schema.inputs}
        refused = problems["header"].value_counts()
        idle = {
            header: "its cells were left out" if refused.get(header, 0) > 1 else "it does not vary"
            for header, variable in self.described.items()
            if variable.name not in used
        }
        if unasked := [
            f"{header} ({why})"
            for header, why in (idle | self.left_out).items()
            if why not in (IGNORED, OUTCOME) and self.described[header] not in IDENTITY
        ]:
            remarks.append(Message("not_factors", "Not factors: {columns}.", columns=", ".join(unasked)))
        if suspects := ", ".join(self.leaks + self.leak_parts):
            remarks.append(
                Message(
                    "suspected_leaks",
                    "These look like the outcome, or parts of it: {columns}. Ignore any not known beforehand.",
                    columns=suspects,
                )
            )
        return remarks


def prepare(
    task: Spec,
    table: object,
    label: str,
    *,
    positive: object = None,
    id: str | None = None,
    date: str | None = None,
    ignore: Iterable[str] | None = None,
    keep: Iterable[str] | None = None,
    choices: Choices = Choices(),
) -> Dataset:
    """Read and check a labelled table. See `sportsrisk.train` for the arguments."""
    sheet = as_sheet(table)
    label = find_header(sheet, label)
    outcome = read_outcome(sheet, label, task.outcome, task.flags_risk, positive)
    named = {
        variable.name: header for variable, header in ((ATHLETE, id), (DATE, date)) if header is not None
    }
    check_mapping((*IDENTITY, *task.declared), choices)
    choices = replace(choices, mapping={**choices.mapping, **named})
    excluded = dict.fromkeys(_headers(sheet, ignore) + _headers(sheet, choices.ignore), IGNORED) | {
        label: OUTCOME
    }
    headers, sheet = sheet.headers, task.restate(sheet, choices)
    if sheet.headers != headers:
        raise InputError(
            "one_test_a_row",
            "{file} has one test a row. Training needs a column for each test.",
            file=sheet.name,
        )

    described, left_out = assign_columns(task, sheet, choices, excluded)
    schema, readings, X = read_factors(task, sheet, choices, described, left_out)
    athletes = athlete_codes(readings.values)
    dates = row_dates(readings.values)
    rows, notes = _usable_rows(sheet, label, X, outcome.codes, athletes, dates)
    notes += tuple(what_was_settled(schema.inputs, readings, sheet, choices))
    readings = replace(readings, problems=readings.problems[readings.problems["kind"] != "rare"])
    grouping = _grouping(athletes[rows], readings)
    X, y = X[rows], outcome.codes[rows]
    sample = Sample(X, y, link_rows(X, y, athletes[rows]), len(outcome.classes))
    _check_enough_athletes(sheet, label, outcome.classes, sample, grouping)

    suspects, leak_parts = _suspected_leaks(task, schema, sample, readings)
    vouched = _headers(sheet, keep)
    rules = None
    if task.rule_classes:
        used = {v.name: readings.headers.get(v.name, "") for v in (*IDENTITY, *task.variables)}
        ruled = task.rule_classes(sheet, Choices(used, choices.units, ignore=list(excluded)))
        rules = pd.Index(outcome.classes).get_indexer(ruled)[rows]
    return Dataset(
        task=task,
        source=sheet.name,
        label=label,
        classes=outcome.classes,
        schema=schema,
        sample=sample,
        dates=dates[rows],
        rules=rules,
        described=described,
        left_out=left_out,
        readings=readings,
        leaks=tuple(header for header in suspects if header not in vouched),
        kept=tuple(header for header in suspects if header in vouched),
        leak_parts=tuple(header for header in leak_parts if header not in vouched),
        simulated=is_simulated(readings.values),
        notes=(*notes, grouping) if grouping else notes,
    )


def read_factors(
    task: Spec, sheet: Sheet, choices: Choices, described: dict[str, Variable], left_out: dict[str, str]
) -> tuple[Schema, Readings, np.ndarray]:
    """The schema that a sheet offers, its readings, and its matrix of factors that vary."""
    inputs = {header: variable for header, variable in described.items() if header not in left_out}
    identity = {variable.name: header for header, variable in described.items() if variable in IDENTITY}
    mapping = identity | {variable.name: header for header, variable in inputs.items()}
    schema = Schema(
        tuple(_as_trained(task, one, header, sheet, choices) for header, one in inputs.items()), ()
    )
    readings = read_settled(sheet, schema.readable(task), replace(choices, mapping=mapping))

    offered = (*schema.inputs, *(variable for variable in task.derived if variable.name not in mapping))
    barred = task.not_factors | {described[header].name for header in left_out}
    candidates = tuple(v for v in offered if v.kind in FACTOR_KINDS and v.name not in barred)
    X = to_matrix(with_derived(task, readings.values), candidates)
    varies = np.fmin.reduce(X, axis=0) < np.fmax.reduce(X, axis=0)
    factors = tuple(factor for factor, used in zip(candidates, varies, strict=True) if used)
    if not 0 < len(factors) <= MOST_FACTORS:
        raise InputError(
            "wrong_factor_count",
            "{file} has {count:,} columns that vary and can serve as factors. A model needs from 1 to "
            "{most:,}: the template has the usual ones.",
            file=sheet.name,
            count=len(factors),
            most=MOST_FACTORS,
        )
    needed = {factor.name for factor in factors} | {variable.name for variable in task.variables}
    filled = readings.values.notna().any()
    inputs_used = tuple(v for v in schema.inputs if v.name in needed and filled[v.name])
    return Schema(inputs_used, factors), readings, X[:, varies]


def _as_trained(task: Spec, variable: Variable, header: str, sheet: Sheet, choices: Choices) -> Variable:
    """Return a variable as the model keeps it: with its unit and codes settled, its levels closed, and this
    header as an alias.
    """
    variable = with_body_unit(variable, header, sheet, choices)
    if not task.is_read_by_rules(variable.name):
        variable = with_missing_codes(variable, header, sheet, choices)
    aliases = variable.aliases if header == variable.name else (header, *variable.aliases)
    return replace(variable, open_levels=False, aliases=aliases)


def _headers(sheet: Sheet, wanted: Iterable[str] | None) -> list[str]:
    if wanted is None:
        return []
    return [find_header(sheet, name) for name in ([wanted] if isinstance(wanted, str) else wanted)]


def _usable_rows(
    sheet: Sheet, label: str, X: np.ndarray, y: np.ndarray, athletes: np.ndarray, dates: np.ndarray
) -> tuple[np.ndarray, tuple[Message, ...]]:
    """The rows to learn from, and a note for each kind that is not."""
    contents = pd.util.hash_pandas_object(pd.DataFrame(X), index=False)
    repeated = (
        pd.DataFrame({"athlete": athletes, "date": dates, "y": y, "X": contents}).duplicated().to_numpy()
    )
    dropped, notes = np.zeros(len(y), dtype=bool), []
    for unusable, reason in (
        (y < 0, "no outcome"),
        (np.isnan(X).all(axis=1), "no factor"),
        (repeated & (athletes >= 0), "the same athlete and values as an earlier row"),
    ):
        if (rows := np.flatnonzero(unusable & ~dropped)).size:
            notes.append(
                Message(
                    "rows_left_out",
                    "Left out {count:,} row(s) with {reason}, first at {address}.",
                    count=len(rows),
                    reason=reason,
                    address=sheet.address(int(rows[0]), label),
                )
            )
        dropped |= unusable
    return np.flatnonzero(~dropped), tuple(notes)


def _grouping(athletes: np.ndarray, readings: Readings) -> Message | None:
    """A note on athletes who have more than one row, if any has."""
    if not (returning := np.count_nonzero(np.bincount(athletes[athletes >= 0]) > 1)):
        return None
    header = readings.headers[ATHLETE.name]
    return Message(
        "returning_athletes",
        "Going by '{header}', {count:,} athlete(s) have several rows, which validation keeps together.",
        header=header,
        count=returning,
    )


def _check_enough_athletes(
    sheet: Sheet, label: str, classes: tuple[str, ...], sample: Sample, grouping: Message | None
) -> None:
    athletes = sample.athletes_by_class()
    second = np.argsort(-athletes, kind="stable")[1]
    if athletes[second] < LEAST_ATHLETES_PER_CLASS:
        raise InputError(
            "too_few_athletes",
            "{file}, column '{label}': only {count} athlete(s) have the outcome '{outcome}'. Testing a model needs "
            "at least {least}, one for each fold. Add another season or squad. {grouping}",
            "If that is the wrong column, name the right one ({named}), or none ({none})."
            if grouping
            else "",
            file=sheet.name,
            label=label,
            count=athletes[second],
            outcome=classes[second],
            least=LEAST_ATHLETES_PER_CLASS,
            grouping=grouping or "",
            named=Option("id", "COL"),
            none=Option("id", ""),
        )


def _suspected_leaks(
    task: Spec, schema: Schema, sample: Sample, readings: Readings
) -> tuple[list[str], list[str]]:
    """The undeclared columns that give the outcome away, and those that are a part of it or of them."""
    declared, columns = {variable.name for variable in task.declared}, schema.columns(task)
    tried = {
        readings.headers[column.name]: (values, column)
        for column, values in zip(columns, sample.X.T, strict=True)
        if column.name not in declared
    }
    leaks = [
        h
        for h, (values, column) in tried.items()
        if gives_outcome_away(values, column, sample.y, len(columns))
    ]
    wholes = [sample.y, *(tried[header][0] for header in leaks)]
    parts = [
        h for h, (values, _) in tried.items() if any(is_part_of(values, w, len(columns)) for w in wholes)
    ]
    return leaks, [header for header in parts if header not in leaks]
