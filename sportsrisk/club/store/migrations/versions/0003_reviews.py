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
    # Version 0002 held the load for a symptom that it could not judge, and told no doctor.
    op.execute(
        """
        INSERT INTO reviews (workspace, result_id, urgency)
        SELECT workspace, id, 'soon' FROM results AS unread
        WHERE task = 'load' AND note LIKE '%The rules cannot judge the symptoms%' AND NOT EXISTS (
            SELECT 1 FROM decisions JOIN results ON results.id = decisions.result_id
            WHERE results.athlete_id = unread.athlete_id AND results.task = 'load' AND results.id >= unread.id
        )
        """
    )
