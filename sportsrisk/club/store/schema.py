"""The tables of a club's season. Export, erasure and undo follow their foreign keys: see `relations`."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

from sportsrisk.club.store.base import metadata, workspace_column


def _numbered(name: str, *items: SchemaItem) -> Table:
    """Declare a table whose ids are never used twice, since the audit log goes on citing them."""
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, workspace_column(), *items, sqlite_autoincrement=True)


def _part_of(name: str, parent: str, index: bool = False) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False, index=index)


def _completed_by(name: str, *filled: str) -> Column[int]:
    """Declare the later import, if any, that filled in these columns. Undoing it empties them again."""
    return Column(name, Integer, ForeignKey("imports.id", ondelete="SET NULL"), info={"filled": filled})


settings = Table(
    "settings",
    metadata,
    workspace_column(),
    Column("key", Text, nullable=False),
    Column("value", JSON, nullable=False),
    PrimaryKeyConstraint("workspace", "key"),
)

imports = _numbered(
    "imports",
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("rows", Integer, nullable=False),
    Column("account", Text, nullable=False),
    Column("saved_at", DateTime, nullable=False),
)

athletes = _numbered(
    "athletes",
    Column("name", Text, nullable=False),
    Column("left_on", Date),
    UniqueConstraint("workspace", "name"),
)

# Other spellings of athletes' names that a user has confirmed.
aliases = _numbered(
    "aliases",
    _part_of("athlete_id", "athletes"),
    _part_of("import_id", "imports"),
    Column("name", Text, nullable=False),
    UniqueConstraint("workspace", "name"),
)

# A model's row outlives its file, so that results can always say what scored them.
models = _numbered(
    "models",
    Column("task", Text, nullable=False),
    Column("method", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("personal", Boolean, nullable=False),
    Column("data_digest", Text, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("saved_at", DateTime, nullable=False),
)

model_files = Table(
    "model_files",
    metadata,
    _part_of("model_id", "models"),
    workspace_column(),
    Column("digest", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    PrimaryKeyConstraint("model_id"),
)

# Results that share athlete, task, date and `inputs_digest` are scorings of one measurement.
# The long columns come last, so that the board never reads past the start of a row.
results = _numbered(
    "results",
    _part_of("athlete_id", "athletes"),
    _part_of("import_id", "imports", index=True),
    Column("model_id", Integer, ForeignKey("models.id")),
    Column("task", Text, nullable=False),
    Column("taken_on", Date, nullable=False),
    Column("status", Text, nullable=False),
    Column("inputs_digest", Text, nullable=False),
    Column("advice", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("inputs", JSON, nullable=False),
    Index(None, "athlete_id", "task", "taken_on"),
)

decisions = _numbered(
    "decisions",
    _part_of("result_id", "results", index=True),
    Column("status", Text, nullable=False),
    Column("overrides", Boolean, nullable=False),
    Column("advice", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("account", Text, nullable=False),
    Column("decided_at", DateTime, nullable=False),
)

# A result that stopped an athlete. It stands over every later result until a decision lifts it.
stops = _numbered(
    "stops",
    _part_of("result_id", "results", index=True),
    Column("lifted_by", Integer, ForeignKey("decisions.id", ondelete="SET NULL"), index=True),
)

# A result that the doctor has to see `now`, `today` or `soon`. It waits, whatever follows, for a decision.
reviews = _numbered(
    "reviews",
    _part_of("result_id", "results", index=True),
    Column("urgency", Text, nullable=False),
    Column("seen_by", Integer, ForeignKey("decisions.id", ondelete="SET NULL"), index=True),
)

injuries = _numbered(
    "injuries",
    _part_of("athlete_id", "athletes"),
    _part_of("import_id", "imports", index=True),
    _completed_by("closed_by", "returned_on"),
    Column("injured_on", Date, nullable=False),
    Column("returned_on", Date),
    Column("region", Text, nullable=False),
    Column("setting", Text, nullable=False),
    Column("diagnosis", Text, nullable=False),
    UniqueConstraint("athlete_id", "injured_on", "region"),
)

exposure = _numbered(
    "exposure",
    _part_of("athlete_id", "athletes"),
    _part_of("import_id", "imports", index=True),
    Column("day", Date, nullable=False),
    Column("setting", Text, nullable=False),
    Column("hours", Float, nullable=False),
    UniqueConstraint("athlete_id", "day", "setting"),
)
