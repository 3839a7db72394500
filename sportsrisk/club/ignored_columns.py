"""The columns of which someone has said, once for the whole club, that they hold nothing medical."""

from collections.abc import Iterable

from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import Transaction, transaction

_KEY = "columns.ignored"


def get_ignored(actor: Actor) -> dict[str, str]:
    """Each header, with the account that said so. A coach may ask."""
    with transaction(actor, "coach") as tx:
        return read_ignored(tx)


def ignore_columns(actor: Actor, names: Iterable[str]) -> None:
    """A coach may. A symptom, a flag or a range in such a column still counts."""
    with transaction(actor, "coach", ("changed", "columns that hold nothing medical")) as tx:
        write_setting(tx, _KEY, dict.fromkeys(names, tx.user.name) | read_ignored(tx))


def ask_again(actor: Actor, names: Iterable[str]) -> None:
    """Take back what was said of these columns. A coach may, since that only adds caution."""
    with transaction(actor, "coach", ("changed", "columns that hold nothing medical")) as tx:
        dropped = set(names)
        write_setting(tx, _KEY, {name: who for name, who in read_ignored(tx).items() if name not in dropped})


def read_ignored(tx: Transaction) -> dict[str, str]:
    return read_setting(tx, _KEY, {})
