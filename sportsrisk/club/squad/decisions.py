"""The doctor's decisions, which confirm or override a status."""

import pandas as pd
from sqlalchemy import select

from sportsrisk.club.squad.cells import COLUMNS, read_cell
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.base import now
from sportsrisk.club.store.schema import decisions, results, reviews, stops
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.errors import InputError


def decide(actor: Actor, result_id: int, status: str, reason: str = "", advice: str = "") -> None:
    """Confirm or override the status that rests on an athlete's latest result.

    An override needs a `reason`, which only doctors see. The coach is told `advice`, or the status's default.
    This is the only call that lifts a stop, and it does so for every stop that stands in that task. It
    also takes that task's results out of the doctor's queue.
    """
    with transaction(actor, Permission.DECIDE, write=True) as tx:
        whose = tx.select(results, *results.c["athlete_id", "task", "status"]).filter_by(id=result_id)
        result = tx.execute(whose).first()
        if result is None or (cell := read_cell(tx, result.athlete_id, result.task)).result_id != result_id:
            raise InputError(
                "stale_decision",
                "The results have changed since this page was drawn. Look again, then decide.",
            )
        column = COLUMNS[result.task]
        if not column.status(status).decidable:
            raise InputError(
                "undecidable_status",
                "Choose one of the {task} statuses to decide on.",
                task=column.title.lower(),
            )
        if status != cell.status and not reason.strip():
            raise InputError(
                "reason_needed",
                "Give a reason for changing “{old}” to “{new}”.",
                old=cell.label,
                new=column.status(status).label,
            )
        decision_id = tx.insert(
            decisions,
            result_id=result_id,
            status=status,
            overrides=status != result.status,
            advice=advice.strip(),
            reason=reason.strip(),
            account=tx.user.name,
            decided_at=now(),
        )
        tx.audit(AuditEntry.about(result.athlete_id, "changed", f"decision on result {result_id}"))
        own = select(results.c.id).filter_by(athlete_id=result.athlete_id, task=result.task)
        waiting = tx.update(reviews).where(reviews.c.seen_by.is_(None), reviews.c.result_id.in_(own))
        tx.execute(waiting.values(seen_by=decision_id))
        if status == column.stop:
            tx.insert(stops, result_id=result_id)
        else:
            unlifted = tx.update(stops).where(stops.c.lifted_by.is_(None), stops.c.result_id.in_(own))
            tx.execute(unlifted.values(lifted_by=decision_id))


def read_decisions(tx: Transaction, athlete_id: int | None = None) -> pd.DataFrame:
    """Return decisions in the order made, each with its result's `task`, `date` and status as `scored`."""
    query = tx.select(
        decisions,
        *decisions.c["result_id", "status", "overrides", "reason", "advice", "account", "decided_at"],
        results.c.task,
        results.c.taken_on.label("date"),
        results.c.status.label("scored"),
    ).join(results)
    if athlete_id is not None:
        query = query.where(results.c.athlete_id == athlete_id)
    return tx.frame(query.order_by(decisions.c.id)).astype({"result_id": int})
