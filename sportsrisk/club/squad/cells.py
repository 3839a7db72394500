"""An athlete's current status in one task, from their results, stops and the doctor's decisions."""

from collections import defaultdict
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Date, Select, bindparam, case, func, select, tuple_

from sportsrisk.club.squad.athletes import one_or_squad
from sportsrisk.club.store.schema import athletes, decisions, models, results, reviews, stops
from sportsrisk.club.store.transaction import Transaction
from sportsrisk.tasks.registry import board_columns
from sportsrisk.tasks.statuses import DOCTOR_DEADLINES, NOW, BoardColumn, Urgency

COLUMNS = board_columns()
VERDICTS = {
    "supported": "model beats chance",
    "too_few_cases": "provisional model",
    "no_skill": "model no better than chance",
    "suspected_leak": "model with a suspected leak",
}
WITH_THE_DOCTOR = "No increase until the doctor has seen the results."
STALE_ADVICE = "This is out of date, so do not rely on it. A new check is due."


class Review(NamedTuple):
    """A result that the doctor has yet to see: how soon, and of which day."""

    deadline: str
    since: date


class BoardCell(NamedTuple):
    """One athlete's status in one task.

    Attributes
    ----------
    status : the doctor's decision on the latest result, or else that result's own status.
    urgency : its urgency. A stale status that was reassuring counts as unknown.
    stopped_since : the day of an earlier stop that no doctor has lifted, and that therefore is the status.
    review : the most urgent result that the doctor has yet to see.
    advised_on : the day on which the doctor wrote the advice, if it is their own.
    previous : the label of the status before, if it was another.
    verdict : the verdict's code, if a model gave the status.
    """

    result_id: int | None = None
    status: str = ""
    label: str = "No result"
    urgency: Urgency = Urgency.UNKNOWN
    advice: str = ""
    taken_on: date | None = None
    age_days: int | None = None
    stale: bool = False
    decided: bool = False
    waiting: bool = False
    stopped_since: date | None = None
    review: Review | None = None
    advised_on: date | None = None
    previous: str = ""
    verdict: str = ""

    @property
    def is_emergency(self) -> bool:
        return self.review is not None and self.review.deadline == NOW

    @property
    def shown_as_stale(self) -> bool:
        """Whether to mark it as out of date. A stop never is, or it would seem to have lapsed."""
        return self.stale and self.urgency is not Urgency.STOP

    @property
    def remarks(self) -> list[str]:
        """What must be read with the status: its age, what changed, and on whose word it rests."""
        if self.age_days is None:
            return []
        span = f"{self.age_days} days" if self.age_days <= 60 else f"{self.age_days / 30.44:.0f} months"
        age = {0: "today", 1: "yesterday"}.get(self.age_days, f"{span} ago")
        remarks = [
            f"out of date: {age}" if self.shown_as_stale else age,
            f"stopped since {self.stopped_since:%d %b %Y}" if self.stopped_since else "",
            f"was {self.previous.lower()}" if self.previous else "",
            "decided" if self.decided else "",
            VERDICTS.get(self.verdict, ""),
        ]
        return [remark for remark in remarks if remark]


def read_cell(tx: Transaction, athlete_id: int, task: str) -> BoardCell:
    return read_cells(tx, task, athlete_id).get(athlete_id, BoardCell())


def read_cells(tx: Transaction, task: str, athlete_id: int | None) -> dict[int, BoardCell]:
    """Return the cells of one athlete or of the squad, by id. An athlete with no result has none."""
    open_stops: dict[int, dict[int, date]] = defaultdict(dict)
    stopped = tx.select(stops, *results.c["athlete_id", "id", "taken_on"]).join(results)
    for who, result_id, day in tx.execute(stopped.filter_by(task=task, lifted_by=None)):
        open_stops[who][result_id] = day
    waiting = _read_reviews(tx, task)
    lasting = [status.code for status in COLUMNS[task].statuses if status.outlasts_blank]
    query = _latest_two().where(tx.owns(athletes), one_or_squad(athlete_id))
    today, cells = date.today(), {}
    for who, *values in tx.execute(query, {"task": task, "lasting": lasting}).all():
        latest = _LatestResults._make(values)
        earlier_stops = [day for stop, day in open_stops[who].items() if stop != latest.result_id]
        cells[who] = _cell(COLUMNS[task], today, latest, min(earlier_stops, default=None), waiting.get(who))
    return cells


def _read_reviews(tx: Transaction, task: str) -> dict[int, Review]:
    """Return each athlete's most urgent review, and of equally urgent ones the oldest."""
    unseen = tx.select(reviews, results.c.athlete_id, reviews.c.urgency, results.c.taken_on).join(results)
    rows = tx.execute(unseen.filter_by(task=task, seen_by=None)).all()
    rows = sorted(rows, key=lambda row: (DOCTOR_DEADLINES.index(row.urgency), row.taken_on), reverse=True)
    return {who: Review(urgency, day) for who, urgency, day in rows}


class _LatestResults(NamedTuple):
    result_id: int
    taken_on: date
    status: str
    advice: str
    verdict: str | None
    decided_status: str | None
    decided_advice: str | None
    advised_on: date | None
    status_before: str | None
    overridden_before: bool | None


@cache
def _latest_two() -> Select:
    """Select each athlete's current result, the one before, and their decisions. Old seasons cost nothing."""
    last, before = results.alias(), results.alias()
    decision, decision_before = decisions.alias(), decisions.alias()
    newest_first = (
        select(results.c.id)
        .where(results.c.athlete_id == athletes.c.id, results.c.task == bindparam("task"))
        .order_by(results.c.taken_on.desc(), results.c.id.desc())
        .limit(1)
    )

    last_word = (
        select(decisions.c.status)
        .where(decisions.c.result_id == results.c.id)
        .order_by(decisions.c.id.desc())
    )
    status = func.coalesce(last_word.limit(1).scalar_subquery(), results.c.status)
    judged = newest_first.where(status != "")
    outlasts = (
        judged.with_only_columns(status)
        .select_from(results)
        .scalar_subquery()
        .in_(bindparam("lasting", expanding=True))
    )
    current = case((outlasts, judged.scalar_subquery()), else_=newest_first.scalar_subquery())
    earlier = newest_first.where(tuple_(*results.c["taken_on", "id"]) < tuple_(*last.c["taken_on", "id"]))

    def final_decision(result: Any) -> Any:
        return select(func.max(decisions.c.id)).where(decisions.c.result_id == result.c.id).scalar_subquery()

    return (
        select(
            athletes.c.id,
            *last.c["id", "taken_on", "status", "advice"],
            models.c.verdict,
            *decision.c["status", "advice"],
            case((decision.c.advice != "", func.date(decision.c.decided_at, "localtime", type_=Date))),
            func.coalesce(decision_before.c.status, before.c.status),
            decision_before.c.overrides,
        )
        .join_from(athletes, last, last.c.id == current)
        .outerjoin(before, before.c.id == earlier.scalar_subquery())
        .outerjoin(models, models.c.id == last.c.model_id)
        .outerjoin(decision, decision.c.id == final_decision(last))
        .outerjoin(decision_before, decision_before.c.id == final_decision(before))
    )


def _cell(
    column: BoardColumn,
    today: date,
    latest: _LatestResults,
    stopped_since: date | None,
    review: Review | None,
) -> BoardCell:
    code, advice = latest.status, latest.advice
    if latest.decided_status is not None:
        code, confirmed = latest.decided_status, latest.decided_status == latest.status
        # The advice of a waiting status may be to ask the doctor, who has now answered.
        advice = latest.decided_advice or (advice if confirmed and code != column.while_waiting else "")
    if stopped_since and column.stop and latest.decided_status != column.stop:
        code, advice = column.stop, ""
    elif review and column.while_waiting and column.status(code).urgency >= Urgency.STEADY:
        code, advice = column.while_waiting, WITH_THE_DOCTOR
    status, decided = column.status(code), code == latest.decided_status
    age = (today - latest.taken_on).days
    stale = age > column.fresh_days
    lapsed = stale and status.urgency > Urgency.ATTENTION
    changed = latest.status_before is not None and latest.status_before != code
    from_model = column.decided_by != "rules" and code == latest.status and status.urgency is not Urgency.STOP
    return BoardCell(
        result_id=latest.result_id,
        status=code,
        label=status.label,
        urgency=Urgency.UNKNOWN if lapsed else status.urgency,
        advice=STALE_ADVICE if lapsed else advice or status.advice,
        taken_on=latest.taken_on,
        age_days=age,
        stale=stale,
        decided=decided,
        # An override ends with its result, so the doctor is asked again even if the new one looks well.
        waiting=bool(review)
        or (not decided and (status.urgency <= Urgency.ATTENTION or bool(latest.overridden_before))),
        stopped_since=stopped_since,
        review=review,
        advised_on=None if lapsed else latest.advised_on,
        previous=column.status(latest.status_before or "").label if changed else "",
        verdict=(latest.verdict or "") if from_model else "",
    )
