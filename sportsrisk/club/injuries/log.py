"""Injuries, and the hours of training and matches in which they could have happened."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import isclose

import pandas as pd
from sqlalchemy import Row, Table

from sportsrisk.club.injuries.surveillance import days_lost
from sportsrisk.club.squad.athletes import read_leaving_days
from sportsrisk.club.squad.imports import ImportBatch, ImportSource, Receipt
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import athletes, exposure, injuries
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.errors import InputError

REGIONS = (
    "hamstring", "quadriceps", "adductor", "calf", "hip and groin", "thigh, other", "knee",
    "shin and Achilles", "ankle", "foot", "back and trunk", "shoulder", "arm and hand",
    "head and neck", "other",
)  # fmt: skip
UNKNOWN_SETTING = "not stated"
SETTINGS = ("training", "match", UNKNOWN_SETTING)


@dataclass(frozen=True)
class Injury:
    """An injury, identified by athlete, day and region. It has no `returned_on` while the athlete is out."""

    athlete: str
    injured_on: date
    region: str
    setting: str = UNKNOWN_SETTING
    returned_on: date | None = None
    diagnosis: str = ""


@dataclass(frozen=True)
class Exposure:
    """One athlete's hours on a day, or in the period that ends on it."""

    athlete: str
    day: date
    hours: float
    setting: str = UNKNOWN_SETTING


@dataclass(frozen=True)
class InjuryLog:
    """`injuries` has the fields of `Injury` with ids and `days_lost`; `exposure` those of `Exposure`."""

    injuries: pd.DataFrame
    exposure: pd.DataFrame

    def between(self, first: date, last: date) -> "InjuryLog":
        """Return the injuries that began, and the hours that were played, from the first day to the last."""
        period = pd.Timestamp(first), pd.Timestamp(last)
        return InjuryLog(
            self.injuries[self.injuries["injured_on"].between(*period)],
            self.exposure[self.exposure["day"].between(*period)],
        )


def add_injuries(actor: Actor, new: Sequence[Injury], source: ImportSource) -> Receipt:
    """Log all of these or none. A known injury is passed over, unless this brings its day of return."""
    with transaction(actor, Permission.EDIT_RECORDS, write=True) as tx:
        batch = ImportBatch(tx, "injuries", source, [(injury.athlete, injury.injured_on) for injury in new])
        added = sum(_log_injury(tx, batch, injury) for injury in new)
        return batch.close(added, len(new))


def add_exposure(actor: Actor, new: Sequence[Exposure], source: ImportSource) -> Receipt:
    """Log all of these or none. An athlete's sessions of one day and setting become one total."""
    with transaction(actor, Permission.EDIT_RECORDS, write=True) as tx:
        batch = ImportBatch(tx, "exposure", source, [(entry.athlete, entry.day) for entry in new])
        sessions: dict[tuple[int, date, str], list[Exposure]] = defaultdict(list)
        for entry in new:
            sessions[batch.athlete_ids[entry.athlete], entry.day, entry.setting].append(entry)
        stored = tx.execute(tx.select(exposure, *exposure.c["athlete_id", "day", "setting", "hours"]))
        known = {(who, day, setting): hours for who, day, setting, hours in stored}
        rows = [
            {"athlete_id": who, "import_id": batch.id, "day": day, "setting": setting, "hours": hours}
            for (who, day, setting), entries in sessions.items()
            if (hours := _new_hours(entries, known.get((who, day, setting)))) is not None
        ]
        tx.insert_many(exposure, rows)
        return batch.close(len(rows), len(sessions))


def set_return(actor: Actor, injury_id: int, returned_on: date | None) -> None:
    """Record or correct the first day back in full training. None means still out."""
    with transaction(actor, Permission.EDIT_RECORDS, write=True) as tx:
        injury = _one_injury(tx, injury_id)
        _check_return("This athlete", injury.injured_on, returned_on)
        tx.audit(AuditEntry.about(injury.athlete_id, "changed", f"return from injury {injury_id}"))
        tx.execute(
            tx.update(injuries).filter_by(id=injury_id).values(returned_on=returned_on, closed_by=None)
        )


def delete_injury(actor: Actor, injury_id: int) -> None:
    """Remove an entry that was made in error."""
    with transaction(actor, Permission.EDIT_RECORDS, AuditEntry("erased", f"injury {injury_id}")) as tx:
        tx.execute(tx.delete(injuries).filter_by(id=_one_injury(tx, injury_id).id))


def get_log(actor: Actor) -> InjuryLog:
    with transaction(actor, Permission.READ_RECORDS, AuditEntry("viewed", "injury log")) as tx:
        return read_log(tx)


def read_log(tx: Transaction, athlete_id: int | None = None) -> InjuryLog:
    """Return the whole log, or one athlete's, newest first."""
    hurt = _read(tx, injuries, athlete_id, "injured_on", "returned_on", "region", "setting", "diagnosis")
    hurt = hurt.astype({"injured_on": "datetime64[s]", "returned_on": "datetime64[s]"})
    # Nobody records the return of an athlete who left while out, so their days stop when they leave.
    left_on = pd.to_datetime(hurt["athlete_id"].map(read_leaving_days(tx)))
    until = hurt["returned_on"].fillna(left_on.where(left_on >= hurt["injured_on"]))
    hurt["days_lost"] = days_lost(hurt["injured_on"], until, date.today())
    hours = _read(tx, exposure, athlete_id, "day", "setting", "hours")
    return InjuryLog(hurt, hours.astype({"day": "datetime64[s]", "hours": float}))


def _read(tx: Transaction, table: Table, athlete_id: int | None, day: str, *others: str) -> pd.DataFrame:
    query = tx.select(table, *table.c[("id", "athlete_id", day, *others)], athletes.c.name.label("athlete"))
    if athlete_id is not None:
        query = query.where(table.c.athlete_id == athlete_id)
    return tx.frame(query.join(athletes).order_by(table.c[day].desc())).astype({"athlete_id": int})


def _log_injury(tx: Transaction, batch: ImportBatch, injury: Injury) -> bool:
    """Store an injury or its day of return, and return whether either was new."""
    if injury.region not in REGIONS or injury.setting not in SETTINGS:
        raise InputError(
            "unknown_region",
            "Choose a region from {regions}, and training or match.",
            regions="; ".join(REGIONS),
        )
    _check_return(injury.athlete, injury.injured_on, injury.returned_on)
    who = batch.athlete_ids[injury.athlete]
    same = {"athlete_id": who, "injured_on": injury.injured_on, "region": injury.region}
    known = tx.execute(tx.select(injuries).filter_by(**same)).first()
    if known is None:
        details = {
            "setting": injury.setting,
            "returned_on": injury.returned_on,
            "diagnosis": injury.diagnosis,
        }
        tx.insert(injuries, import_id=batch.id, **same, **details)
        return True
    if injury.returned_on in (None, known.returned_on):
        return False
    if known.returned_on is not None:
        raise InputError(
            "two_days_of_return",
            "{athlete}'s injury of {injured_on:%d %b %Y} has two days of return: {logged:%d %b %Y} and "
            "{given:%d %b %Y}. Correct the log or the file.",
            athlete=injury.athlete,
            injured_on=injury.injured_on,
            logged=known.returned_on,
            given=injury.returned_on,
        )
    closing = tx.update(injuries).filter_by(id=known.id)
    tx.execute(closing.values(returned_on=injury.returned_on, closed_by=batch.id))
    return True


def _check_return(who: str, injured_on: date, returned_on: date | None) -> None:
    if returned_on is not None and not injured_on <= returned_on <= date.today():
        raise InputError(
            "impossible_return",
            "{who} was injured on {injured_on:%d %b %Y}, so cannot have returned on {returned_on:%d %b %Y}. "
            "Give a day between the injury and today, or none while the athlete is still out.",
            who=who,
            injured_on=injured_on,
            returned_on=returned_on,
        )


def _new_hours(sessions: list[Exposure], logged: float | None) -> float | None:
    """Return the total of one day's sessions, or None if the log has it already."""
    first, hours = sessions[0], sum(session.hours for session in sessions)
    whose = f"{first.athlete}, {first.day:%d %b %Y}"
    if not all(session.hours >= 0 and session.setting in SETTINGS for session in sessions):
        raise InputError(
            "bad_hours", "{whose}: give hours of zero or more, for training or match.", whose=whose
        )
    if logged is None:
        return hours
    if isclose(hours, logged, abs_tol=0.01):
        return None
    raise InputError(
        "hours_contradict_log",
        "{whose}: the log has {logged:g} hours ({setting}), not {hours:g}. To change them, undo the earlier "
        "import and enter the day's total. Nothing was saved.",
        whose=whose,
        logged=logged,
        setting=first.setting,
        hours=hours,
    )


def _one_injury(tx: Transaction, injury_id: int) -> Row:
    if found := tx.execute(tx.select(injuries).filter_by(id=injury_id)).first():
        return found
    raise InputError("unknown_injury", "That injury is not in the log any more.")
