"""Small JSON settings, kept for each workspace."""

from typing import Any

from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import settings
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction


def get_setting(actor: Actor, key: str) -> Any:
    with transaction(actor, Permission.MANAGE_SETTINGS) as tx:
        return read_setting(tx, key)


def set_setting(actor: Actor, key: str, value: Any) -> None:
    """Store a value. The audit log names the key as far as its first colon: the rest is a digest."""
    with transaction(
        actor, Permission.MANAGE_SETTINGS, AuditEntry("changed", f"setting {key.partition(':')[0]}")
    ) as tx:
        write_setting(tx, key, value)


def read_setting(tx: Transaction, key: str, default: Any = None) -> Any:
    found = tx.execute(tx.select(settings, settings.c.value).filter_by(key=key)).first()
    return default if found is None else found.value


def write_setting(tx: Transaction, key: str, value: Any) -> None:
    tx.execute(tx.delete(settings).filter_by(key=key))
    tx.insert(settings, key=key, value=value)
