"""Where each athlete stands now. Nothing here is medical, so the doctor and the coach read the same board."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from sqlalchemy import Date, Select, bindparam, case, func, select

from sportsrisk.club.squad.athletes import IN_SQUAD
from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.schema import athletes, decisions, injuries, models, results, reviews, stops
from sportsrisk.club.store.transaction import Transaction, transaction
from sportsrisk.tasks.registry import board_columns
from sportsrisk.tasks.statuses import DOCTOR_DEADLINES, NOW, Urgency

COLUMNS = board_columns()
NEWS_DAYS = 14
VERDICTS = {
    "supported": "model beats chance",
    "too_few_cases": "provisional model",
    "no_skill": "model no better than chance",
    "suspected_leak": "model with a suspected leak",
}
OUT_ADVICE = "Out injured: keep to the doctor's plan for their return."
WITH_THE_DOCTOR = "No increase until the doctor has seen the results."
STALE_ADVICE = "This is out of date, so do not rely on it. A new check is due."


class Review(NamedTuple):
    deadline: str
    since: date


class Cell(NamedTuple):
    """One athlete's standing in one check.

    Attributes
    ----------
    status : the doctor's decision on the latest result, or else that result's own status.
    urgency : its urgency. A stale status that was reassuring counts as unknown.
    held_since : the day of an earlier stop that no doctor has lifted, and that therefore is the status.
    review : the most urgent result that the doctor has yet to see: how soon, and of which day.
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
    held_since: date | None = None
    review: Review | None = None
    advised_on: date | None = None
    previous: str = ""
    verdict: str = ""

    @property
    def is_emergency(self) -> bool:
        return self.review is not None and self.review.deadline == NOW

    @property
    def shown_as_stale(self) -> bool:
        """A stop never is, or it would seem to have lapsed."""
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
            f"stopped since {self.held_since:%d %b %Y}" if self.held_since else "",
            f"was {self.previous.lower()}" if self.previous else "",
            "decided" if self.decided else "",
            VERDICTS.get(self.verdict, ""),
        ]
        return [remark for remark in remarks if remark]


@dataclass(frozen=True)
class Standing:
    """One row of the board. `out_since` is the day of an injury from which the athlete has not returned."""

    athlete_id: int
    name: str
    cells: dict[str, Cell]
    out_since: date | None

    @cached_property
    def waiting(self) -> bool:
        return any(cell.waiting for cell in self.cells.values())

    @cached_property
    def stopped(self) -> bool:
        return any(cell.urgency is Urgency.STOP for cell in self.cells.values())

    @property
    def restriction(self) -> str:
        """What outranks any advice on training: a stop, a wait for clearance, or an injury."""
        for cell in self.cells.values():
            if cell.urgency is Urgency.STOP:
                return cell.advice
        for cell in self._restricting:
            return cell.advice
        return OUT_ADVICE if self.out_since else ""

    @property
    def _restricting(self) -> list[Cell]:
        return [cell for task, cell in self.cells.items() if COLUMNS[task].status(cell.status).restricts]

    def advice(self, task: str) -> str:
        """What the coach is told of one check. Good blood never reads as leave to train while restricted."""
        cell = self.cells[task]
        stands = cell.urgency is Urgency.STOP or self._advised_knowingly(cell)
        return cell.advice if stands or not COLUMNS[task].about_training else self.restriction or cell.advice

    @property
    def instructions(self) -> list[str]:
        """The advice that asks something of the coach, each once: on load first, then limits and warnings."""
        told = [
            self.advice(task)
            for task, cell in self.cells.items()
            if COLUMNS[task].always_told and (self.restriction or not cell.stale)
        ]
        told += [
            self.advice(task)
            for task, cell in self.cells.items()
            if cell.advised_on or cell.urgency not in (Urgency.CLEAR, Urgency.UNKNOWN)
        ]
        return [advice for advice in dict.fromkeys(told) if advice]

    def _advised_knowingly(self, cell: Cell) -> bool:
        """Whether the doctor wrote this advice after every restriction began, and so with it in mind."""
        began = (self.out_since, *(restricting.taken_on for restricting in self._restricting))
        written = cell.advised_on
        return bool(written and not self.stopped and all(day < written for day in began if day))

    @property
    def unknown(self) -> bool:
        return any(cell.stale or cell.urgency is Urgency.UNKNOWN for cell in self.cells.values())

    @property
    def changed(self) -> bool:
        return any(cell.previous and (cell.age_days or 0) <= NEWS_DAYS for cell in self.cells.values())


def squad_board(actor: Actor) -> list[Standing]:
    """Everyone in the squad: the stopped first, then those who wait for a decision, then by urgency."""
    with transaction(actor, "coach", ("viewed", "squad board")) as tx:
        return sorted(read_standings(tx), key=_urgency)


def headline(board: Sequence[Standing]) -> str:
    counts = {
        "stopped": sum(standing.stopped for standing in board),
        "waiting for a decision": sum(standing.waiting for standing in board),
        "out injured": sum(standing.out_since is not None for standing in board),
    }
    said = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return f"{len(board)} in the squad: {said or 'nobody is stopped or waits for a decision'}."


def read_cell(tx: Transaction, athlete_id: int, task: str) -> Cell:
    return _read_cells(tx, task, athlete_id).get(athlete_id, Cell())


def read_standings(tx: Transaction, athlete_id: int | None = None) -> list[Standing]:
    """The standing of one athlete, or of everyone in the squad."""
    cells = {task: _read_cells(tx, task, athlete_id) for task in COLUMNS}
    still_out = tx.select(injuries, injuries.c.athlete_id, func.min(injuries.c.injured_on))
    out = dict(tx.execute(still_out.filter_by(returned_on=None).group_by("athlete_id")).all())
    squad = _narrow(tx.select(athletes, athletes.c.id, athletes.c.name), athlete_id)
    empty = Cell()
    return [
        Standing(who, name, {task: cells[task].get(who, empty) for task in COLUMNS}, out.get(who))
        for who, name in tx.execute(squad)
    ]


def _urgency(standing: Standing) -> tuple[bool, bool, bool, list[Urgency], str]:
    levels = sorted(cell.urgency for cell in standing.cells.values())
    return (
        not any(cell.is_emergency for cell in standing.cells.values()),
        not standing.stopped,
        not standing.waiting,
        levels,
        standing.name.casefold(),
    )


def _narrow(query: Select, athlete_id: int | None) -> Select:
    return query.where(IN_SQUAD if athlete_id is None else athletes.c.id == int(athlete_id))


def _read_cells(tx: Transaction, task: str, athlete_id: int | None) -> dict[int, Cell]:
    standing_stops: dict[int, dict[int, date]] = defaultdict(dict)
    stopped = tx.select(stops, *results.c["athlete_id", "id", "taken_on"]).join(results)
    for who, result_id, day in tx.execute(stopped.filter_by(task=task, lifted_by=None)):
        standing_stops[who][result_id] = day
    waiting = _read_reviews(tx, task)
    lasting = [status.code for status in COLUMNS[task].statuses if status.outlasts_blank]
    latest = tx.execute(
        _narrow(_latest_two().where(tx.owns(athletes)), athlete_id), {"task": task, "lasting": lasting}
    )
    # A squad is tested together, so most cells are alike but for their result: each kind is worked out once.
    cell_of, cells = cache(partial(_cell, task, date.today())), {}
    for who, result_id, *facts in latest.all():
        earlier_stops = [day for stop, day in standing_stops.get(who, {}).items() if stop != result_id]
        cell = cell_of(_Latest._make(facts), min(earlier_stops) if earlier_stops else None, waiting.get(who))
        cells[who] = Cell(result_id, *cell[1:])
    return cells


def _read_reviews(tx: Transaction, task: str) -> dict[int, Review]:
    unseen = tx.select(reviews, results.c.athlete_id, reviews.c.urgency, results.c.taken_on).join(results)
    rows = tx.execute(unseen.filter_by(task=task, seen_by=None)).all()
    rows = sorted(rows, key=lambda row: (DOCTOR_DEADLINES.index(row.urgency), row.taken_on), reverse=True)
    return {who: Review(urgency, day) for who, urgency, day in rows}


class _Latest(NamedTuple):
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
    """Each athlete's last two results and their decisions. It seeks an index, so old seasons cost nothing."""
    last, before = results.alias(), results.alias()
    decision, decision_before = decisions.alias(), decisions.alias()
    newest_first = (
        select(results.c.id)
        .where(results.c.athlete_id == athletes.c.id, results.c.task == bindparam("task"))
        .order_by(results.c.taken_on.desc(), results.c.id.desc())
        .limit(1)
    )

    judged = newest_first.where(results.c.status != "")
    outlasts = (
        judged.with_only_columns(results.c.status).scalar_subquery().in_(bindparam("lasting", expanding=True))
    )
    standing = case((outlasts, judged.scalar_subquery()), else_=newest_first.scalar_subquery())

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
        .join_from(athletes, last, last.c.id == standing)
        .outerjoin(before, before.c.id == newest_first.offset(1).scalar_subquery())
        .outerjoin(models, models.c.id == last.c.model_id)
        .outerjoin(decision, decision.c.id == final_decision(last))
        .outerjoin(decision_before, decision_before.c.id == final_decision(before))
    )


def _cell(task: str, today: date, latest: _Latest, held_since: date | None, review: Review | None) -> Cell:
    check = COLUMNS[task]
    code, advice = latest.status, latest.advice
    if latest.decided_status is not None:
        code, confirmed = latest.decided_status, latest.decided_status == latest.status
        # A hold's own advice may be to ask the doctor, who has now answered.
        advice = latest.decided_advice or (advice if confirmed and code != check.while_waiting else "")
    if held_since and check.stop and latest.decided_status != check.stop:
        code, advice = check.stop, ""
    elif review and check.while_waiting and check.status(code).urgency >= Urgency.STEADY:
        code, advice = check.while_waiting, WITH_THE_DOCTOR
    status, decided = check.status(code), code == latest.decided_status
    age = (today - latest.taken_on).days
    stale = age > check.fresh_days
    lapsed = stale and status.urgency > Urgency.ATTENTION
    changed = latest.status_before is not None and latest.status_before != code
    from_model = check.decided_by != "rules" and code == latest.status and status.urgency is not Urgency.STOP
    return Cell(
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
        held_since=held_since,
        review=review,
        advised_on=None if lapsed else latest.advised_on,
        previous=check.status(latest.status_before or "").label if changed else "",
        verdict=(latest.verdict or "") if from_model else "",
    )
