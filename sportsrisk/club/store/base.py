"""The tables that the rest of the store rests on: workspaces, accounts, sign-ins and the audit log."""

from datetime import UTC, datetime

from sqlalchemy import Column, DateTime, ForeignKey, Index, Integer, MetaData, Table, Text

# SQLite alters a table by copying it, which works only if every constraint has a name.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def now() -> datetime:
    """Return the time in UTC, without a zone, as the store keeps it."""
    return datetime.now(UTC).replace(tzinfo=None)


def workspace_column() -> Column[str]:
    """Return the column by which a `Transaction` keeps the Demo's rows and the Club's apart."""
    return Column("workspace", Text, ForeignKey("workspaces.name"), nullable=False)


workspaces = Table("workspaces", metadata, Column("name", Text, primary_key=True))

accounts = Table(
    "accounts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("account", Text, ForeignKey("accounts.name", ondelete="CASCADE"), nullable=False),
    Column("expires_at", DateTime, nullable=False),
)

last_workspaces = Table(
    "last_workspaces", metadata, Column("account", Text, primary_key=True), workspace_column()
)

# `account` and `athlete_id` are no foreign keys, so that an entry outlives the account and the athlete.
audit_log = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", DateTime, nullable=False),
    workspace_column(),
    Column("account", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("athlete_id", Integer),
    Index(None, "at"),
)
