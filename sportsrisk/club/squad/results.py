"""Dated results of any task, each with the inputs and the model behind it."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd
from sqlalchemy import ColumnElement, select

from sportsrisk.club.squad.athletes import IN_SQUAD
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.imports import ImportBatch, ImportSource, Receipt
from sportsrisk.club.squad.models import find_models
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import athletes, imports, models, results, reviews, stops
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.errors import InputError

MEASUREMENT = ["athlete_id", "date", "inputs_digest"]


@dataclass(frozen=True)
class Result:
    """One athlete's answer on one day.

    `note` is the reason, for the doctor alone. `advice` may be shown to a coach; empty means the status's
    default. `inputs` come from `input_records`, and `answers` hold whatever else the scoring said. An
    answer under `doctor` puts the result in the doctor's queue.
    """

    athlete: str
    taken_on: date
    status: str
    note: str = ""
    advice: str = ""
    inputs: Mapping[str, Any] = field(default_factory=dict)
    answers: Mapping[str, Any] = field(default_factory=dict)
    model_id: int | None = None


def add_results(actor: Actor, task: str, new: Sequence[Result], source: ImportSource) -> Receipt:
    """Store all of these results or none. One that repeats a stored result is skipped."""
    with transaction(actor, Permission.EDIT_RECORDS, write=True) as tx:
        return insert_results(tx, task, new, source)


def latest_results(actor: Actor, task: str) -> pd.DataFrame:
    """Return the newest result of each athlete who is still in the squad, by name. See `read_results`."""
    with transaction(actor, Permission.READ_RECORDS, AuditEntry("viewed", f"{task} results")) as tx:
        own = results.alias()
        newest = select(own.c.id).where(own.c.athlete_id == athletes.c.id, own.c.task == task)
        newest = newest.order_by(own.c.taken_on.desc(), own.c.id.desc()).limit(1).correlate(athletes)
        ids = tx.execute(tx.select(athletes, newest.scalar_subquery()).where(IN_SQUAD)).scalars().all()
        latest = _read(tx, task, results.c.id.in_(ids))
    return latest.sort_values("athlete", ignore_index=True)


def insert_results(tx: Transaction, task: str, new: Sequence[Result], source: ImportSource) -> Receipt:
    """Do what `add_results` does, within a transaction whose permission the caller has chosen."""
    _check_models(tx, task, new)
    batch = ImportBatch(tx, task, source, [(result.athlete, _day(result.taken_on)) for result in new])
    rows = _unrepeated(tx, task, [_row(result, task, batch) for result in new])
    tx.insert_many(results, rows)
    if stop := COLUMNS[task].stop:
        stopped = tx.select(results, results.c.workspace, results.c.id).filter_by(
            import_id=batch.id, status=stop
        )
        tx.execute(stops.insert().from_select(["workspace", "result_id"], stopped))
    urgency = results.c.answers["doctor"].as_string()
    waiting = tx.select(results, results.c.workspace, results.c.id, urgency).filter_by(import_id=batch.id)
    tx.execute(
        reviews.insert().from_select(["workspace", "result_id", "urgency"], waiting.where(urgency != ""))
    )
    return batch.close(len(rows), len(new))


def read_history(tx: Transaction, task: str, athlete_ids: Collection[int] | None = None) -> pd.DataFrame:
    """Return one row for each measurement, with its latest scoring, oldest first. See `read_results`."""
    return read_results(tx, task, athlete_ids).drop_duplicates(MEASUREMENT, keep="last", ignore_index=True)


def read_results(tx: Transaction, task: str, athlete_ids: Collection[int] | None = None) -> pd.DataFrame:
    """Return every stored result, oldest first, with its athlete's name and its model's name and verdict."""
    if athlete_ids is None:
        return _read(tx, task)
    return _read(tx, task, results.c.athlete_id.in_([int(one) for one in athlete_ids]))


def _read(tx: Transaction, task: str, *conditions: ColumnElement[bool]) -> pd.DataFrame:
    query = (
        tx.select(
            results,
            results.c.id.label("result_id"),
            results.c.athlete_id,
            athletes.c.name.label("athlete"),
            results.c.taken_on.label("date"),
            *results.c["status", "note", "advice", "model_id", "inputs", "answers", "inputs_digest"],
            models.c.name.label("model"),
            models.c.verdict,
            imports.c.saved_at,
        )
        .where(results.c.task == task, *conditions)
        .join(athletes, athletes.c.id == results.c.athlete_id)
        .join(imports, imports.c.id == results.c.import_id)
        .outerjoin(models, models.c.id == results.c.model_id)
        .order_by(results.c.taken_on, results.c.id)
    )
    types = {"date": "datetime64[s]", "saved_at": "datetime64[us]", "athlete_id": int, "model_id": "Int64"}
    return tx.frame(query).astype(types).assign(simulated=tx.workspace == "demo")


def _check_models(tx: Transaction, task: str, new: Sequence[Result]) -> None:
    """Refuse results of another workspace's model, which keeps simulated models off real athletes."""
    used = {result.model_id for result in new} - {None}
    if used and not used <= {saved.id for saved in find_models(tx, task=task)}:
        raise InputError(
            "model_of_other_workspace",
            "The model that gave these results is not in this workspace. Score them again here.",
        )


def _row(result: Result, task: str, batch: ImportBatch) -> dict[str, Any]:
    inputs = _plain(result.inputs)
    present = json.dumps({name: value for name, value in inputs.items() if value is not None}, sort_keys=True)
    return {
        "athlete_id": batch.athlete_ids[result.athlete],
        "import_id": batch.id,
        "model_id": result.model_id,
        "task": task,
        "taken_on": _day(result.taken_on),
        "status": result.status,
        "inputs_digest": sha256(present.encode()).hexdigest()[:16],
        "advice": result.advice,
        "note": result.note,
        "answers": _plain(result.answers),
        "inputs": inputs,
    }


def _unrepeated(tx: Transaction, task: str, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the rows that differ from the latest scoring of the same measurement."""
    if not rows:
        return rows
    key = ("athlete_id", "taken_on", "inputs_digest")
    compared = ("status", "model_id") if COLUMNS[task].decided_by == "model" else ("status",)
    stored = tx.select(results, *results.c[(*key, *compared)]).where(
        results.c.task == task,
        results.c.athlete_id.in_({row["athlete_id"] for row in rows}),
        results.c.taken_on >= min(row["taken_on"] for row in rows),
    )
    latest = {row[: len(key)]: row[len(key) :] for row in tx.execute(stored.order_by(results.c.id))}
    offered = {tuple(row[name] for name in key): row for row in rows}
    return [
        row
        for same, row in offered.items()
        if same not in latest or (_is_scored(row) and latest[same] != tuple(row[name] for name in compared))
    ]


def _is_scored(row: Mapping[str, Any]) -> bool:
    """Return whether a row has answers. One that has only inputs must not take the place of a status."""
    return bool(row["status"] or row["answers"])


def _day(moment: date) -> date:
    return date(moment.year, moment.month, moment.day)


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values as JSON can hold them."""
    return {
        name: None if pd.isna(value) else value.item() if isinstance(value, np.generic) else value
        for name, value in values.items()
    }
