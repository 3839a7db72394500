"""The one way into the store: a transaction that has checked who is acting and keeps to their workspace."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Any, Literal

import pandas as pd
import sqlalchemy as sql

from sportsrisk.club.store import database
from sportsrisk.club.store.access import LOCAL_USER, Actor, Role, SignedOutError, User, Workspace
from sportsrisk.club.store.base import accounts, audit_log, now, sessions
from sportsrisk.errors import NotAllowedError

Action = Literal["viewed", "exported", "changed", "erased", "signed in", "signed out", "refused"]

# A page runs again at every click; looking at the same thing within this time is one view.
ONE_VIEW = timedelta(minutes=10)


@dataclass(frozen=True)
class Transaction:
    """An open transaction. Its statements reach only the rows of `workspace`."""

    connection: sql.Connection
    workspace: Workspace
    user: User

    def select(self, table: sql.Table, *columns: Any) -> sql.Select:
        """These columns, or all, of the workspace's rows in `table`. Add joins and conditions to it."""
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
        import pandas as pd

        result = self.execute(statement)
        return pd.DataFrame.from_records(result.all(), columns=list(result.keys()))

    def audit(self, action: Action, subject: str) -> None:
        """Add to the audit log. It outlives an erasure, so `subject` holds ids, never a name or a value."""
        self.insert(audit_log, at=now(), account=self.user.name, action=action, subject=subject)


@contextmanager
def transaction(
    actor: Actor, role: Role = "doctor", audit: tuple[Action, str] | None = None, *, write: bool = False
) -> Iterator[Transaction]:
    """Check the actor's account and role in the database, then open a transaction.

    Parameters
    ----------
    role : the least role needed. A doctor may do all that a coach may.
    audit : the action and its subject. A view is read-only. Any other action may write, and is logged in
        the same transaction as its changes. After an erasure no copy of the deleted rows stays on disk.
    write : write without an `audit` given in advance; `Transaction.audit` can then add one.
    """
    viewing = audit is not None and audit[0] == "viewed"
    if audit and viewing:
        _log_view(actor, role, audit[1])
    writes = write or (audit is not None and not viewing)
    with database.writing() if writes else database.reading() as connection:
        tx = Transaction(connection, actor.workspace, _authorise(connection, actor, role))
        yield tx
        if audit and not viewing:
            tx.audit(*audit)
    if audit and audit[0] == "erased":
        database.scrub()


def whoami(actor: Actor) -> User:
    """The actor's name and role as they stand now. Raises `SignedOutError`."""
    with transaction(actor, "coach") as tx:
        return tx.user


def record(actor: Actor, role: Role, action: Action, subject: str) -> None:
    """Check the role and log an action that touches no table."""
    with transaction(actor, role, (action, subject)):
        pass


def token_hash(token: str) -> str:
    """What the store keeps of a sign-in, so that a copy of the store signs nobody in."""
    return sha256(token.encode()).hexdigest()


def _authorise(connection: sql.Connection, actor: Actor, role: Role) -> User:
    user = _identify(connection, actor)
    if role != "coach" and not user.is_doctor:
        raise NotAllowedError("doctors_only", "Only a doctor's account can do this.")
    return user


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


def _log_view(actor: Actor, role: Role, subject: str) -> None:
    with transaction(actor, role) as tx:
        recent = tx.select(audit_log, audit_log.c.id).where(audit_log.c.at > now() - ONE_VIEW)
        same = recent.filter_by(account=tx.user.name, action="viewed", subject=subject)
        if tx.execute(same.limit(1)).first():
            return
    with transaction(actor, role, write=True) as tx:
        tx.audit("viewed", subject)
