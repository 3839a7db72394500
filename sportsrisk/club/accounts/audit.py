"""Reading the audit log. `store.transaction` writes it."""

import pandas as pd
from sqlalchemy import Integer, cast, func, or_

from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.base import audit_log
from sportsrisk.club.store.schema import athletes
from sportsrisk.club.store.transaction import transaction

CITES = "athlete "


def audit_trail(actor: Actor, search: str = "", limit: int | None = None) -> pd.DataFrame:
    """The workspace's log, newest first: `at` (UTC), `account`, `action`, `subject` and `athlete`.

    The log cites athletes by number. The name is looked up here, so it is empty once they have been erased.
    """
    subject = audit_log.c.subject
    # SQLite reads the number at the start of a text, and drops the rest.
    cited = subject.startswith(CITES) & (athletes.c.id == cast(func.substr(subject, len(CITES) + 1), Integer))
    words = (
        *audit_log.c["account", "action", "subject"],
        func.coalesce(athletes.c.name, "").label("athlete"),
    )
    with transaction(actor, audit=("viewed", "the audit log")) as tx:
        matching = or_(*(column.icontains(search, autoescape=True) for column in words))
        rows = tx.select(audit_log, audit_log.c.at, *words).outerjoin(athletes, cited & tx.owns(athletes))
        trail = tx.frame(rows.where(matching).order_by(audit_log.c.id.desc()).limit(limit))
    return trail.assign(at=pd.to_datetime(trail["at"], utc=True))
