"""Results that wait for the doctor."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "reviews",
        Column("id", Integer, primary_key=True),
        Column("workspace", Text, ForeignKey("workspaces.name"), nullable=False),
        Column(
            "result_id", Integer, ForeignKey("results.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        Column("urgency", Text, nullable=False),
        Column("seen_by", Integer, ForeignKey("decisions.id", ondelete="SET NULL"), index=True),
        sqlite_autoincrement=True,
    )
