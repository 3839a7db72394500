"""Reading the audit log. `store.transaction` writes it."""

import pandas as pd
from sqlalchemy import func, or_, select

from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.base import audit_log
from sportsrisk.club.store.schema import athletes
from sportsrisk.club.store.transaction import AuditEntry, transaction


def audit_trail(actor: Actor, search: str = "", limit: int | None = None) -> pd.DataFrame:
    """Return the workspace's log, newest first: `at` (UTC), `account`, `action`, `subject` and `athlete`.

    The log cites athletes by number. The name is looked up here, so it is empty once they have been erased.
    """
    words = (
        *audit_log.c["account", "action", "subject"],
        func.coalesce(athletes.c.name, "").label("athlete"),
    )
    with transaction(actor, Permission.READ_AUDIT_LOG, AuditEntry("viewed", "the audit log")) as tx:
        cited = (athletes.c.id == audit_log.c.athlete_id) & tx.owns(athletes)
        matching = or_(*(column.icontains(search, autoescape=True) for column in words))
        rows = tx.select(audit_log, audit_log.c.at, *words).outerjoin(athletes, cited)
        trail = tx.frame(rows.where(matching).order_by(audit_log.c.id.desc()).limit(limit))
    return trail.assign(at=pd.to_datetime(trail["at"], utc=True))


def last_change(actor: Actor) -> int:
    """Return a number that grows whenever either workspace changes, as a key for cached answers."""
    with transaction(actor, Permission.READ_RECORDS) as tx:
        changes = select(audit_log.c.id).where(audit_log.c.action.in_(["changed", "erased"]))
        return tx.execute(changes.order_by(audit_log.c.id.desc()).limit(1)).scalar() or 0
