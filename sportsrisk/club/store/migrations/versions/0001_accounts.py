"""Workspaces, accounts, sign-ins and the audit log."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("workspaces", Column("name", Text, primary_key=True))
    op.execute("INSERT INTO workspaces VALUES ('demo'), ('club')")
    op.create_table(
        "accounts",
        Column("name", Text, primary_key=True),
        Column("role", Text, nullable=False),
        Column("password_hash", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("token_hash", Text, primary_key=True),
        Column("account", Text, ForeignKey("accounts.name", ondelete="CASCADE"), nullable=False),
        Column("expires_at", DateTime, nullable=False),
    )
    op.create_table(
        "last_workspaces",
        Column("account", Text, primary_key=True),
        Column("workspace", Text, ForeignKey("workspaces.name"), nullable=False),
    )
    op.create_table(
        "audit",
        Column("id", Integer, primary_key=True),
        Column("at", DateTime, nullable=False, index=True),
        Column("workspace", Text, ForeignKey("workspaces.name"), nullable=False),
        Column("account", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("subject", Text, nullable=False),
    )
