"""The Demo's season is always under way: each week, all that was built for it moves a week on."""

from datetime import date, datetime, timedelta

from sqlalchemy import Column, ColumnElement, Date, DateTime, bindparam

from sportsrisk.club.demo.progress import BUILDER, read_built_imports, season_day, storing
from sportsrisk.club.store.access import Permission
from sportsrisk.club.store.base import now
from sportsrisk.club.store.relations import with_parts
from sportsrisk.club.store.schema import athletes, imports
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction


def catch_up() -> None:
    """Move the season on by the whole weeks that have passed since its day. A user's own rows stay."""
    with transaction(BUILDER, Permission.EDIT_RECORDS, write=True):
        day = season_day()
        weeks = timedelta(weeks=(date.today() - day).days // 7)
        if weeks <= timedelta():
            return
        with storing("squad", day + weeks) as tx:
            for table, built in with_parts(imports, imports.c.id.in_(read_built_imports(tx))).items():
                for column in table.c:
                    if isinstance(column.type, Date | DateTime):
                        _move(tx, column, built, weeks)
            _move(tx, athletes.c.left_on, athletes.c.left_on <= day, weeks)
            tx.audit(AuditEntry("changed", f"the Demo's dates, by {weeks.days} days"))


def _move(tx: Transaction, column: Column, rows: ColumnElement[bool], by: timedelta) -> None:
    """Move dates on, but not past the present. Latest first, so that none lands on a day still taken."""
    table, present = column.table, now() if column.type.python_type is datetime else date.today()
    found = tx.select(table, table.c.id, column).where(rows, column.is_not(None)).order_by(column.desc())
    if moved := [{"row": row, "to": min(moment + by, present)} for row, moment in tx.execute(found)]:
        update = tx.update(table).where(table.c.id == bindparam("row")).values({column: bindparam("to")})
        tx.execute(update.prefix_with("OR IGNORE"), moved)
