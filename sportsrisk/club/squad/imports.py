"""Rows enter the store in imports, typed or from a file: all or nothing, and each can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from sqlalchemy import ColumnElement, Select, func

from sportsrisk.club.squad.athletes import enrol
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.names import tidy
from sportsrisk.club.squad.origin import check_athletes
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.base import now
from sportsrisk.club.store.relations import keys_to, uncited
from sportsrisk.club.store.schema import aliases, athletes, decisions, imports, results
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.errors import InputError

MOST_LISTED = 200
KINDS = {
    **{task: column.results_title for task, column in COLUMNS.items()},
    "injuries": "Injuries",
    "exposure": "Exposure hours",
}


@dataclass(frozen=True)
class ImportSource:
    """Where rows come from, whether they carry the simulator's mark, and the replies to `similar_names`."""

    name: str = "Typed"
    simulated: bool = False
    matches: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Receipt:
    """What an import did. It has no id when nothing in it was new."""

    import_id: int | None
    added: int
    repeated: int
    new_athletes: int


@dataclass(frozen=True)
class Import:
    """A past import. Undoing it also removes the `decisions` that were made on its results."""

    id: int
    kind: str
    name: str
    rows: int
    account: str
    saved_at: datetime
    decisions: int


class ImportBatch:
    """An import in progress: it has an `id`, and an id in `athlete_ids` for each name."""

    def __init__(
        self, tx: Transaction, kind: str, source: ImportSource, rows: Sequence[tuple[str, date]]
    ) -> None:
        _check_rows(source, rows)
        names = dict.fromkeys(name for name, _ in rows)
        check_athletes(tx.workspace, [tidy(name) for name in names], source.simulated)
        self._tx, self._kind, self._squad_before = tx, kind, _squad_size(tx)
        self.id = tx.insert(
            imports, kind=kind, name=source.name, rows=0, account=tx.user.name, saved_at=now()
        )
        self.athlete_ids = enrol(tx, names, source.matches, self.id)

    def close(self, added: int, offered: int) -> Receipt:
        """Log the import, or drop it if it added nothing."""
        tx = self._tx
        if not added:
            tx.execute(tx.delete(imports).filter_by(id=self.id))
            return Receipt(None, 0, offered, 0)
        tx.execute(tx.update(imports).filter_by(id=self.id).values(rows=added))
        tx.audit(AuditEntry("changed", f"import {self.id}: {KINDS[self._kind].lower()}, {added} rows"))
        return Receipt(self.id, added, offered - added, _squad_size(tx) - self._squad_before)


def list_imports(actor: Actor) -> list[Import]:
    """Return the latest imports, newest first."""
    with transaction(actor, Permission.READ_RECORDS, AuditEntry("viewed", "imports")) as tx:
        decided = _decisions_on(tx, imports.c.id)
        columns = imports.c["id", "kind", "name", "rows", "account", "saved_at"]
        query = tx.select(imports, *columns, decided.scalar_subquery()).order_by(imports.c.id.desc())
        return [Import(*row) for row in tx.execute(query.limit(MOST_LISTED))]


def undo_import(actor: Actor, import_id: int, *, with_decisions: bool = False) -> None:
    """Take back all that an import added, with the athletes of whom nothing else is known.

    The decisions made on its results would go too, so it is refused unless the doctor has agreed to that.
    """
    with transaction(actor, Permission.EDIT_RECORDS, AuditEntry("erased", f"import {import_id}")) as tx:
        if not with_decisions and tx.execute(_decisions_on(tx, import_id)).scalar():
            raise InputError(
                "import_has_decisions",
                "Decisions have been made on these results since. To remove them too, undo the import under "
                "Settings, Imports.",
            )
        for column in (key.parent for key in keys_to(imports) if "filled" in key.parent.info):
            emptied = dict.fromkeys(column.info["filled"])
            tx.execute(tx.update(column.table).where(column == import_id).values(emptied))
        if not tx.execute(tx.delete(imports).filter_by(id=import_id)).rowcount:
            raise InputError("already_undone", "That import has been undone already.")
        records = [key for key in keys_to(athletes) if key.parent.table is not aliases]
        tx.execute(tx.delete(athletes).where(*uncited(records)))


def _check_rows(source: ImportSource, rows: Sequence[tuple[str, date]]) -> None:
    today = date.today()
    for number, (name, day) in enumerate(rows, 1):
        if not name.strip():
            raise InputError(
                "entry_without_athlete",
                "{file}: entry {number} names no athlete. Fill it in. Nothing was saved.",
                file=source.name,
                number=number,
            )
        if day > today:
            raise InputError(
                "entry_in_future",
                "{file}: entry {number} ({name}) is dated {day:%d %B %Y}, which is in the future. Check the "
                "order of day and month. Nothing was saved.",
                file=source.name,
                number=number,
                name=name,
                day=day,
            )


def _decisions_on(tx: Transaction, import_id: int | ColumnElement[int]) -> Select:
    return tx.select(decisions, func.count()).join(results).where(results.c.import_id == import_id)


def _squad_size(tx: Transaction) -> int:
    return tx.execute(tx.select(athletes, func.count())).scalar_one()
