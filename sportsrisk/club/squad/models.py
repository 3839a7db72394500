"""Saved models. Their files live in the store, so that a save is whole or absent and a backup holds them."""

from dataclasses import dataclass, fields
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any

from sportsrisk.club.squad.origin import check_origin
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.base import now
from sportsrisk.club.store.schema import model_files, models, results
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.errors import InputError
from sportsrisk.tasks.model import Model, load

MODELS_IN_MEMORY = 8


@dataclass(frozen=True)
class SavedModel:
    """What is known of a model without opening it. The `active` one of a task scores the squad."""

    id: int
    task: str
    method: str
    name: str
    verdict: str
    personal: bool
    data_digest: str
    active: bool
    saved_at: datetime


def save_model(actor: Actor, model: Model, name: str) -> int:
    """Keep a model, once, and return its id. It becomes the active one only if its task has none."""
    check_origin(actor.workspace, model.simulated)
    content = model.to_bytes()
    digest = sha256(content).hexdigest()
    with transaction(actor, Permission.MANAGE_MODELS, write=True) as tx:
        if kept := tx.execute(
            tx.select(model_files, model_files.c.model_id).filter_by(digest=digest)
        ).scalar():
            return kept
        model_id = tx.insert(
            models,
            task=model.task,
            method=model.method,
            name=name,
            verdict=model.verdict.code,
            personal=model.personal,
            data_digest=model.data_digest,
            active=not find_models(tx, task=model.task, active=True),
            saved_at=now(),
        )
        tx.insert(model_files, model_id=model_id, digest=digest, content=content)
        tx.audit(AuditEntry("changed", f"model {model_id} saved"))
    return model_id


def list_models(actor: Actor, task: str | None = None) -> list[SavedModel]:
    """Return the saved models, newest first."""
    with transaction(actor, Permission.USE_MODELS) as tx:
        return find_models(tx, task=task) if task else find_models(tx)


def get_model(actor: Actor, model_id: int) -> Model:
    with transaction(actor, Permission.USE_MODELS, AuditEntry("viewed", f"model {model_id}")) as tx:
        return _read(tx, _one(tx, model_id).id)


def choose_model(actor: Actor, model_id: int) -> None:
    """Make this the model that scores the squad from now on."""
    with transaction(
        actor, Permission.MANAGE_MODELS, AuditEntry("changed", f"model {model_id} chosen")
    ) as tx:
        same_task = tx.update(models).filter_by(task=_one(tx, model_id).task)
        tx.execute(same_task.values(active=models.c.id == model_id))


def save_checked_model(actor: Actor, model_id: int, checked: Model, season: str) -> int:
    """Save a model's checked copy in its place, so that its scores carry what the check found."""
    with transaction(actor, Permission.MANAGE_MODELS, write=True) as tx:
        unchecked = _one(tx, model_id)
        kept = save_model(actor, checked, f"{unchecked.name}, checked on {season}")
        tx.execute(tx.update(results).filter_by(model_id=model_id).values(model_id=kept))
        if unchecked.active:
            choose_model(actor, kept)
    return kept


def delete_model(actor: Actor, model_id: int) -> None:
    """Destroy a model's file. Results that it gave keep its name and verdict."""
    with transaction(actor, Permission.MANAGE_MODELS, AuditEntry("erased", f"model {model_id}")) as tx:
        tx.execute(tx.delete(model_files).filter_by(model_id=_one(tx, model_id).id))
        tx.execute(tx.update(models).filter_by(id=model_id).values(active=False))
    _parse.cache_clear()


def active_model(actor: Actor, task: str) -> tuple[int, Model] | None:
    with transaction(actor, Permission.USE_MODELS) as tx:
        return read_active_model(tx, task)


def model_of_same_rows(actor: Actor, model_id: int, method: str) -> tuple[int, Model] | None:
    """Return the model of `method` that was trained on the same rows: this one itself, or else the newest."""
    with transaction(actor, Permission.USE_MODELS) as tx:
        own = _one(tx, model_id)
        alike = find_models(tx, task=own.task, data_digest=own.data_digest, method=method)
        return _first(tx, [own] if own.method == method else alike)


def read_active_model(tx: Transaction, task: str) -> tuple[int, Model] | None:
    return _first(tx, find_models(tx, task=task, active=True))


def find_models(tx: Transaction, **wanted: Any) -> list[SavedModel]:
    """Return the models that still have their file and the `wanted` values, newest first."""
    columns = (models.c[field.name] for field in fields(SavedModel))
    query = tx.select(models, *columns).filter_by(**wanted).join(model_files).order_by(models.c.id.desc())
    return [SavedModel(*row) for row in tx.execute(query)]


def _one(tx: Transaction, model_id: int) -> SavedModel:
    if found := find_models(tx, id=model_id):
        return found[0]
    raise InputError(
        "unknown_model", "That model is not in this workspace any more. Choose another, or train a new one."
    )


def _first(tx: Transaction, saved: list[SavedModel]) -> tuple[int, Model] | None:
    return (saved[0].id, _read(tx, saved[0].id)) if saved else None


def _read(tx: Transaction, model_id: int) -> Model:
    query = tx.select(model_files, model_files.c.content).filter_by(model_id=model_id)
    return _parse(tx.execute(query).scalar_one())


# Keyed by the bytes themselves, so that neither a restore nor another workspace can meet a stale model.
@lru_cache(maxsize=MODELS_IN_MEMORY)
def _parse(content: bytes) -> Model:
    return load(content)
