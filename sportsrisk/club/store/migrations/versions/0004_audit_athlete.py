"""The audit log's athlete column, and two settings for what used to be told from wording."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("audit", Column("athlete_id", Integer))
    # SQLite reads the number at the start of a text, and drops the rest.
    op.execute(
        """
        UPDATE audit SET athlete_id = CAST(substr(subject, length('athlete ') + 1) AS INTEGER)
        WHERE subject GLOB 'athlete [0-9]*'
        """
    )
    op.execute(
        """
        INSERT INTO settings (workspace, key, value)
        SELECT workspace, 'backup.last', json_quote(at) FROM audit
        WHERE workspace = 'club' AND action = 'exported' AND subject = 'a backup' ORDER BY id DESC LIMIT 1
        """
    )
    op.execute(
        """
        INSERT INTO settings (workspace, key, value)
        SELECT workspace, 'demo.imports', json_group_array(id) FROM imports
        WHERE workspace = 'demo' AND (name LIKE 'Simulated %' OR name = 'the table') GROUP BY workspace
        """
    )
