"""The Demo's season is always under way: each week, all that was built for it moves a week on."""

from datetime import date, datetime, timedelta

from sqlalchemy import Column, ColumnElement, bindparam, select

from sportsrisk.club.demo.progress import BUILDER, first_day, storing
from sportsrisk.club.store.base import now
from sportsrisk.club.store.schema import athletes, decisions, exposure, imports, injuries, results
from sportsrisk.club.store.transaction import Transaction, transaction

# The names under which the Demo is built. What a user has added keeps its dates.
_BUILT = imports.c.name.startswith("Simulated ") | (imports.c.name == "the table")


def catch_up() -> None:
    """Move the season on by the whole weeks that have passed since its day."""
    with transaction(BUILDER, write=True):
        day = first_day()
        weeks = timedelta(weeks=(date.today() - day).days // 7)
        if weeks <= timedelta():
            return
        with storing("squad", day + weeks) as tx:
            built = tx.select(imports, imports.c.id).where(_BUILT)
            for column in (results.c.taken_on, injuries.c.injured_on, injuries.c.returned_on, exposure.c.day):
                _move(tx, column, column.table.c.import_id.in_(built), weeks)
            built_results = select(results.c.id).where(results.c.import_id.in_(built))
            _move(tx, decisions.c.decided_at, decisions.c.result_id.in_(built_results), weeks)
            _move(tx, imports.c.saved_at, _BUILT, weeks)
            _move(tx, athletes.c.left_on, athletes.c.left_on <= day, weeks)
            tx.audit("changed", f"the Demo's dates, by {weeks.days} days")


def _move(tx: Transaction, column: Column, rows: ColumnElement[bool], by: timedelta) -> None:
    """Latest first, so that no row lands on a day that the next still holds. None passes the present."""
    table, present = column.table, now() if column.type.python_type is datetime else date.today()
    found = tx.select(table, table.c.id, column).where(rows, column.is_not(None)).order_by(column.desc())
    if moved := [{"row": row, "to": min(moment + by, present)} for row, moment in tx.execute(found)]:
        update = tx.update(table).where(table.c.id == bindparam("row")).values({column: bindparam("to")})
        tx.execute(update.prefix_with("OR IGNORE"), moved)
