"""Which rows belong to which, read from the schema's foreign keys.

A row belongs to another if it is deleted with it, by `ON DELETE CASCADE`. Export, erasure and undo go by
this, so a new table needs only its foreign keys.
"""

from collections.abc import Iterable

from sqlalchemy import Column, ColumnElement, ForeignKey, Select, Table, exists, or_, select

Condition = ColumnElement[bool]
# For each table, the condition that picks some of its rows.
Rows = dict[Table, Condition]


def with_parts(table: Table, condition: Condition) -> Rows:
    """Return the rows of `table` that meet the condition, and all that belong to them at any depth."""
    rows = {table: condition}
    for child in table.metadata.sorted_tables:
        keys = [key for key in _keys(child) if key.ondelete == "CASCADE" and key.column.table in rows]
        if keys and child is not table:
            rows[child] = or_(*(key.parent.in_(_values(key.column, rows)) for key in keys))
    return rows


def cited_by(rows: Rows, table: Table) -> Condition:
    """Return the condition that a row of `table` is referred to by one of `rows`."""
    keys = [key for key in keys_to(table) if key.parent.table in rows]
    return or_(*(key.column.in_(_values(key.parent, rows)) for key in keys))


def sources_of(rows: Rows) -> Rows:
    """Return the workspace's rows that `rows` refer to and that cannot be deleted while they do, such as models."""
    targets = (key.column.table for table in rows for key in _keys(table) if key.ondelete is None)
    return {table: cited_by(rows, table) for table in targets if "workspace" in table.c and table not in rows}


def uncited(keys: Iterable[ForeignKey]) -> list[Condition]:
    """Return the conditions that no row refers to a row through any of these keys."""
    return [~exists().where(key.parent == key.column) for key in keys]


def keys_to(table: Table) -> list[ForeignKey]:
    """Return every foreign key that points at `table`."""
    return [key for child in table.metadata.sorted_tables for key in _keys(child) if key.references(table)]


def _keys(table: Table) -> list[ForeignKey]:
    return [key for column in table.c for key in column.foreign_keys]


def _values(column: Column, rows: Rows) -> Select:
    # Uncorrelated, since the enclosing statement may read the same table.
    return select(column).where(rows[column.table]).correlate(None)
