"""Athletes, imports, models, results, decisions, the injury log and settings."""

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

revision = "0002"
down_revision = "0001"


def _workspace() -> Column[str]:
    return Column("workspace", Text, ForeignKey("workspaces.name"), nullable=False)


def _numbered(name: str, *items: SchemaItem) -> None:
    key = Column("id", Integer, primary_key=True)
    op.create_table(name, key, _workspace(), *items, sqlite_autoincrement=True)


def _part_of(name: str, parent: str, index: bool = False) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False, index=index)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "settings",
        _workspace(),
        *_texts("key"),
        Column("value", JSON, nullable=False),
        PrimaryKeyConstraint("workspace", "key"),
    )
    _create_athletes()
    _create_models()
    _create_results()
    _create_injury_log()


def _create_athletes() -> None:
    _numbered(
        "imports",
        *_texts("kind", "name"),
        Column("rows", Integer, nullable=False),
        *_texts("account"),
        Column("saved_at", DateTime, nullable=False),
    )
    _numbered("athletes", *_texts("name"), Column("left_on", Date), UniqueConstraint("workspace", "name"))
    _numbered(
        "aliases",
        _part_of("athlete_id", "athletes"),
        _part_of("import_id", "imports"),
        *_texts("name"),
        UniqueConstraint("workspace", "name"),
    )


def _create_models() -> None:
    _numbered(
        "models",
        *_texts("task", "method", "name", "verdict"),
        Column("personal", Boolean, nullable=False),
        *_texts("data_digest"),
        Column("active", Boolean, nullable=False),
        Column("saved_at", DateTime, nullable=False),
    )
    op.create_table(
        "model_files",
        _part_of("model_id", "models"),
        _workspace(),
        *_texts("digest"),
        Column("content", LargeBinary, nullable=False),
        PrimaryKeyConstraint("model_id"),
    )


def _create_results() -> None:
    _numbered(
        "results",
        _part_of("athlete_id", "athletes"),
        _part_of("import_id", "imports", index=True),
        Column("model_id", Integer, ForeignKey("models.id")),
        *_texts("task"),
        Column("taken_on", Date, nullable=False),
        *_texts("status", "inputs_digest", "advice", "note"),
        Column("answers", JSON, nullable=False),
        Column("inputs", JSON, nullable=False),
    )
    op.create_index("ix_results_athlete_id_task_taken_on", "results", ["athlete_id", "task", "taken_on"])
    _numbered(
        "decisions",
        _part_of("result_id", "results", index=True),
        *_texts("status"),
        Column("overrides", Boolean, nullable=False),
        *_texts("advice", "reason", "account"),
        Column("decided_at", DateTime, nullable=False),
    )
    _numbered(
        "stops",
        _part_of("result_id", "results", index=True),
        Column("lifted_by", Integer, ForeignKey("decisions.id", ondelete="SET NULL"), index=True),
    )


def _create_injury_log() -> None:
    _numbered(
        "injuries",
        _part_of("athlete_id", "athletes"),
        _part_of("import_id", "imports", index=True),
        Column("closed_by", Integer, ForeignKey("imports.id", ondelete="SET NULL")),
        Column("injured_on", Date, nullable=False),
        Column("returned_on", Date),
        *_texts("region", "setting", "diagnosis"),
        UniqueConstraint("athlete_id", "injured_on", "region"),
    )
    _numbered(
        "exposure",
        _part_of("athlete_id", "athletes"),
        _part_of("import_id", "imports", index=True),
        Column("day", Date, nullable=False),
        *_texts("setting"),
        Column("hours", Float, nullable=False),
        UniqueConstraint("athlete_id", "day", "setting"),
    )
