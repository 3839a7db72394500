"""The Squad board: a row for each athlete. It holds no medical value, so doctors and coaches share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlalchemy import func

from sportsrisk.club.squad.athletes import one_or_squad
from sportsrisk.club.squad.cells import COLUMNS, BoardCell, read_cells
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import athletes, injuries
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.tasks.statuses import Urgency

NEWS_DAYS = 14
OUT_ADVICE = "Out injured: keep to the doctor's plan for their return."


@dataclass(frozen=True)
class BoardRow:
    """One row of the board. `out_since` is the day of an injury from which the athlete has not returned."""

    athlete_id: int
    name: str
    cells: dict[str, BoardCell]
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
        if self._restricting:
            return self._restricting[0].advice
        return OUT_ADVICE if self.out_since else ""

    @property
    def _restricting(self) -> list[BoardCell]:
        return [cell for task, cell in self.cells.items() if COLUMNS[task].status(cell.status).restricts]

    def advice(self, task: str) -> str:
        """Return what the coach is told of one task. No good result reads as leave to train while restricted."""
        return self.restriction if self.is_overruled(task) else self.cells[task].advice

    def is_overruled(self, task: str) -> bool:
        """Whether the `restriction` takes the place of this task's advice."""
        cell = self.cells[task]
        stands = cell.urgency is Urgency.STOP or self._advised_knowingly(cell)
        return COLUMNS[task].about_training and not stands and bool(self.restriction)

    @property
    def instructions(self) -> list[str]:
        """The advice that asks something of the coach, each once: what is `always_told`, then warnings."""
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

    def _advised_knowingly(self, cell: BoardCell) -> bool:
        """Return whether the doctor wrote this advice after every restriction began, and so with it in mind."""
        began = (self.out_since, *(restricting.taken_on for restricting in self._restricting))
        written = cell.advised_on
        return bool(written and not self.stopped and all(day < written for day in began if day))

    @property
    def unknown(self) -> bool:
        return any(cell.stale or cell.urgency is Urgency.UNKNOWN for cell in self.cells.values())

    @property
    def changed(self) -> bool:
        return any(cell.previous and (cell.age_days or 0) <= NEWS_DAYS for cell in self.cells.values())


def squad_board(actor: Actor) -> list[BoardRow]:
    """Return everyone in the squad: the stopped first, then those who wait for a decision, then by urgency."""
    with transaction(actor, Permission.VIEW_BOARD, AuditEntry("viewed", "squad board")) as tx:
        return sorted(read_board(tx), key=_sort_key)


def headline(board: Sequence[BoardRow]) -> str:
    counts = {
        "stopped": sum(row.stopped for row in board),
        "waiting for a decision": sum(row.waiting for row in board),
        "out injured": sum(row.out_since is not None for row in board),
    }
    said = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return f"{len(board)} in the squad: {said or 'nobody is stopped or waits for a decision'}."


def read_board(tx: Transaction, athlete_id: int | None = None) -> list[BoardRow]:
    """Return the row of one athlete, or those of everyone in the squad."""
    cells = {task: read_cells(tx, task, athlete_id) for task in COLUMNS}
    still_out = tx.select(injuries, injuries.c.athlete_id, func.min(injuries.c.injured_on))
    out = dict(tx.execute(still_out.filter_by(returned_on=None).group_by("athlete_id")).all())
    squad = tx.select(athletes, athletes.c.id, athletes.c.name).where(one_or_squad(athlete_id))
    empty = BoardCell()
    return [
        BoardRow(who, name, {task: cells[task].get(who, empty) for task in COLUMNS}, out.get(who))
        for who, name in tx.execute(squad)
    ]


def _sort_key(row: BoardRow) -> tuple[bool, bool, bool, list[Urgency], str]:
    levels = sorted(cell.urgency for cell in row.cells.values())
    return (
        not any(cell.is_emergency for cell in row.cells.values()),
        not row.stopped,
        not row.waiting,
        levels,
        row.name.casefold(),
    )
