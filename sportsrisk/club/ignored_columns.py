"""Columns that a user has marked, for the whole club, as holding nothing medical."""

from collections.abc import Iterable

from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction

_KEY = "columns.ignored"
_CHANGE = AuditEntry("changed", "columns that hold nothing medical")


def get_ignored(actor: Actor) -> dict[str, str]:
    """Return each marked header, with the account that marked it."""
    with transaction(actor, Permission.DESCRIBE_FILES) as tx:
        return read_ignored(tx)


def ignore_columns(actor: Actor, names: Iterable[str]) -> None:
    """Mark these columns. A symptom, a flag or a range in such a column still counts."""
    with transaction(actor, Permission.DESCRIBE_FILES, _CHANGE) as tx:
        write_setting(tx, _KEY, dict.fromkeys(names, tx.user.name) | read_ignored(tx))


def stop_ignoring(actor: Actor, names: Iterable[str]) -> None:
    with transaction(actor, Permission.DESCRIBE_FILES, _CHANGE) as tx:
        dropped = set(names)
        write_setting(tx, _KEY, {name: who for name, who in read_ignored(tx).items() if name not in dropped})


def read_ignored(tx: Transaction) -> dict[str, str]:
    return read_setting(tx, _KEY, {})
