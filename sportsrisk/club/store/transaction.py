"""The one way into the store: a transaction that has checked who is acting and keeps to their workspace."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Any, Literal, Self

import pandas as pd
import sqlalchemy as sql

from sportsrisk.club.store import database
from sportsrisk.club.store.access import LOCAL_USER, Actor, Permission, SignedOutError, User, Workspace
from sportsrisk.club.store.base import accounts, audit_log, now, sessions

Action = Literal["viewed", "exported", "changed", "erased", "signed in", "signed out", "refused"]

# A page runs again at every click; looking at the same thing within this time is one view.
ONE_VIEW = timedelta(minutes=10)


@dataclass(frozen=True)
class AuditEntry:
    """What the audit log records of an action.

    The log outlives an erasure, so it cites athletes by id, never by name, and holds no medical value.
    `subject` is for people to read; programs go by `action` and `athlete_id`.
    """

    action: Action
    subject: str = ""
    athlete_id: int | None = None

    @classmethod
    def about(cls, athlete_id: int, action: Action, detail: str = "") -> Self:
        """Return an entry about one athlete."""
        return cls(action, f"athlete {athlete_id} {detail}".strip(), int(athlete_id))


@dataclass(frozen=True)
class Transaction:
    """An open transaction. Its statements reach only the rows of `workspace`."""

    connection: sql.Connection
    workspace: Workspace
    user: User

    def select(self, table: sql.Table, *columns: Any) -> sql.Select:
        """Select these columns, or all, of the workspace's rows in `table`. Add joins and conditions to it."""
        return sql.select(*(columns or [table])).select_from(table).where(self.owns(table))

    def update(self, table: sql.Table) -> sql.Update:
        return table.update().where(self.owns(table))

    def delete(self, table: sql.Table) -> sql.Delete:
        return table.delete().where(self.owns(table))

    def owns(self, table: sql.FromClause) -> sql.ColumnElement[bool]:
        return table.c.workspace == self.workspace

    def insert(self, table: sql.Table, /, **values: Any) -> Any:
        """Add one row now, and return its key."""
        statement = table.insert().values(**values, workspace=self.workspace)
        return self.execute(statement.returning(*table.primary_key)).scalar()

    def insert_many(self, table: sql.Table, rows: Iterable[Mapping[str, Any]]) -> None:
        if scoped := [{**row, "workspace": self.workspace} for row in rows]:
            self.execute(table.insert(), scoped)

    def execute(self, statement: sql.Executable, parameters: Any = None) -> sql.CursorResult:
        return self.connection.execute(statement, parameters)

    def frame(self, statement: sql.Executable) -> pd.DataFrame:
        result = self.execute(statement)
        return pd.DataFrame.from_records(result.all(), columns=list(result.keys()))

    def audit(self, entry: AuditEntry) -> None:
        self.insert(audit_log, at=now(), account=self.user.name, **asdict(entry))


@contextmanager
def transaction(
    actor: Actor, permission: Permission, audit: AuditEntry | None = None, *, write: bool = False
) -> Iterator[Transaction]:
    """Check that the actor's account has the permission, then open a transaction.

    Parameters
    ----------
    audit : a view is read-only. Any other action may write, and is logged in the same transaction as its
        changes. After an erasure no copy of the deleted rows stays on disk.
    write : write without an `audit` given in advance; `Transaction.audit` can then add one.
    """
    change = audit
    if audit and audit.action == "viewed":
        _log_view(actor, permission, audit)
        change = None
    with database.writing() if write or change else database.reading() as connection:
        user = _identify(connection, actor)
        user.require(permission)
        tx = Transaction(connection, actor.workspace, user)
        yield tx
        if change:
            tx.audit(change)
    if change and change.action == "erased":
        database.scrub()


def whoami(actor: Actor) -> User:
    """Return the actor's name and role as they stand now. Raises `SignedOutError`."""
    with transaction(actor, Permission.SIGN_IN) as tx:
        return tx.user


def log_action(actor: Actor, permission: Permission, entry: AuditEntry) -> None:
    """Check the permission and log an action that touches no table."""
    with transaction(actor, permission, entry):
        pass


def token_hash(token: str) -> str:
    """Hash a sign-in for the store, so that a copy of the store signs nobody in."""
    return sha256(token.encode()).hexdigest()


def _identify(connection: sql.Connection, actor: Actor) -> User:
    if actor.owner:
        return LOCAL_USER
    if actor.token is None:
        if connection.scalar(sql.select(accounts.c.name).limit(1)) is None:
            return LOCAL_USER
    elif found := connection.execute(
        sql.select(accounts.c.name, accounts.c.role)
        .join(sessions)
        .where(sessions.c.token_hash == token_hash(actor.token), sessions.c.expires_at > now())
    ).first():
        return User(*found)
    raise SignedOutError("signed_out", "You are signed out. Sign in to go on.")


def _log_view(actor: Actor, permission: Permission, view: AuditEntry) -> None:
    with transaction(actor, permission) as tx:
        recent = tx.select(audit_log, audit_log.c.id).where(audit_log.c.at > now() - ONE_VIEW)
        if tx.execute(recent.filter_by(account=tx.user.name, **asdict(view)).limit(1)).first():
            return
    with transaction(actor, permission, write=True) as tx:
        tx.audit(view)
