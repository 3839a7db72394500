"""Reading the audit log. `store.transaction` writes it."""

import pandas as pd
from sqlalchemy import or_

from sportsrisk.club.access import Actor
from sportsrisk.club.base import audit_log
from sportsrisk.club.store import transaction


def audit_trail(actor: Actor, search: str = "", limit: int | None = None) -> pd.DataFrame:
    """The workspace's log, newest first: `at` (UTC), `account`, `action` and `subject`."""
    words = audit_log.c["account", "action", "subject"]
    with transaction(actor, audit=("viewed", "the audit log")) as tx:
        matching = or_(*(column.icontains(search, autoescape=True) for column in words))
        rows = tx.select(audit_log, audit_log.c.at, *words).where(matching)
        trail = tx.frame(rows.order_by(audit_log.c.id.desc()).limit(limit))
    return trail.assign(at=pd.to_datetime(trail["at"], utc=True))
