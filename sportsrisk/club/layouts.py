"""A user's replies to questions about a file, kept for the next file with the same headers."""

import hashlib
from collections.abc import Iterable, Mapping

from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import AuditEntry, transaction


def layout_of(headers: Iterable[str]) -> str:
    return hashlib.sha256(repr(sorted(headers)).encode()).hexdigest()[:24]


def get_replies(actor: Actor, layout: str) -> dict[str, str | bool]:
    """Return each reply, by its question."""
    with transaction(actor, Permission.DESCRIBE_FILES) as tx:
        return read_setting(tx, f"answers:{layout}", {})


def set_replies(actor: Actor, layout: str, replies: Mapping[str, str | bool]) -> None:
    with transaction(actor, Permission.DESCRIBE_FILES, AuditEntry("changed", "how a file is read")) as tx:
        write_setting(tx, f"answers:{layout}", dict(replies))
