"""How far the Demo has been built. Every page asks, so this imports none of what building needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import imports
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import Transaction, transaction

BUILDER = Actor("demo", owner=True)
NETWORK = "network"
_STEPS, _IMPORTS = "demo", "demo.imports"


def steps_done() -> dict[str, str]:
    """Return the day to which each finished step was dated."""
    with transaction(BUILDER, Permission.MANAGE_SETTINGS) as tx:
        return read_setting(tx, _STEPS, {})


def season_day() -> date:
    """Return the Demo's "today": that of its first step, so that a build resumed later still fits together."""
    return date.fromisoformat(steps_done().get("squad", date.today().isoformat()))


def read_built_imports(tx: Transaction) -> list[int]:
    """Return the ids of the imports that the Demo was built from, without those that a user has added."""
    return read_setting(tx, _IMPORTS, [])


@contextmanager
def storing(step: str, day: date) -> Iterator[Transaction]:
    """Open one transaction for all that a step stores, and for the note that it is done."""
    with transaction(BUILDER, Permission.EDIT_RECORDS, write=True) as tx:
        before = _import_ids(tx)
        yield tx
        write_setting(tx, _IMPORTS, read_built_imports(tx) + sorted(_import_ids(tx) - before))
        write_setting(tx, _STEPS, read_setting(tx, _STEPS, {}) | {step: day.isoformat()})


def _import_ids(tx: Transaction) -> set[int]:
    return set(tx.execute(tx.select(imports, imports.c.id)).scalars())
