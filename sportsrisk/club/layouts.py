"""What was answered about how to read a file, kept for the next one with the same headers. A coach may do both."""

import hashlib
from collections.abc import Iterable, Mapping

from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import transaction


def layout_of(headers: Iterable[str]) -> str:
    return hashlib.sha256(repr(sorted(headers)).encode()).hexdigest()[:24]


def get_answers(actor: Actor, layout: str) -> dict[str, str | bool]:
    """Each answer, by its question."""
    with transaction(actor, "coach") as tx:
        return read_setting(tx, f"answers:{layout}", {})


def set_answers(actor: Actor, layout: str, answers: Mapping[str, str | bool]) -> None:
    with transaction(actor, "coach", ("changed", "how a file is read")) as tx:
        write_setting(tx, f"answers:{layout}", dict(answers))
