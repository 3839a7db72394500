"""How far the Demo has been built. Every page asks, so this imports none of what building needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import Transaction, transaction

BUILDER = Actor("demo", owner=True)
NETWORK = "network"
_SETTING = "demo"


def steps_done() -> dict[str, str]:
    """The day to which each finished step was dated."""
    with transaction(BUILDER) as tx:
        return read_setting(tx, _SETTING, {})


def first_day() -> date:
    """The Demo's "today": that of its first step, so that a build resumed later still fits together."""
    return date.fromisoformat(steps_done().get("squad", date.today().isoformat()))


@contextmanager
def storing(step: str, day: date) -> Iterator[Transaction]:
    """One transaction for all that a step stores, and for the note that it is done."""
    with transaction(BUILDER, write=True) as tx:
        yield tx
        write_setting(tx, _SETTING, read_setting(tx, _SETTING, {}) | {step: day.isoformat()})
