"""The squad, and which athlete a name in a file stands for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Select, exists

from sportsrisk.club.squad.names import resemblances, tidy
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import aliases, athletes, results
from sportsrisk.club.store.transaction import AuditEntry, Transaction, transaction
from sportsrisk.errors import InputError

MOST_IN_ONE_IMPORT = 5000
# Someone who has been tested since leaving counts as back, or their referral could go unseen.
IN_SQUAD = athletes.c.left_on.is_(None) | exists().where(
    results.c.athlete_id == athletes.c.id, results.c.taken_on > athletes.c.left_on
)


@dataclass(frozen=True)
class Athlete:
    id: int
    name: str
    left_on: date | None


def list_athletes(actor: Actor) -> list[Athlete]:
    """Return everyone, by name, including those who have left."""
    with transaction(actor, Permission.VIEW_BOARD) as tx:
        everyone = [Athlete(*row) for row in tx.execute(_everyone(tx))]
    return sorted(everyone, key=lambda athlete: athlete.name.casefold())


def set_left(actor: Actor, athlete_id: int, left_on: date | None) -> None:
    """Record the day an athlete left the club, or with None that they are in the squad."""
    if left_on and left_on > date.today():
        raise InputError(
            "leaving_in_future", "The day of leaving is in the future. Record it once the athlete has left."
        )
    with transaction(
        actor, Permission.EDIT_RECORDS, AuditEntry.about(athlete_id, "changed", "membership")
    ) as tx:
        tx.execute(tx.update(athletes).filter_by(id=read_athlete(tx, athlete_id).id).values(left_on=left_on))


def similar_names(actor: Actor, names: Iterable[str]) -> dict[str, list[str]]:
    """Return, for each new name, the known names and earlier `names` that it resembles, if any."""
    with transaction(actor, Permission.VIEW_BOARD) as tx:
        return resemblances(_distinct(names), _known(tx))


def unknown_names(actor: Actor, names: Iterable[str]) -> list[str]:
    """Return the names that are not on the roster. While it is empty, none is in doubt."""
    with transaction(actor, Permission.VIEW_BOARD) as tx:
        return [name for name in _distinct(names) if name not in known] if (known := read_roster(tx)) else []


def read_roster(tx: Transaction) -> dict[str, int]:
    """Return the ids of Club's athletes by every known spelling. The Demo has no roster to hold names against."""
    return _known(tx) if tx.workspace == "club" else {}


def read_athlete(tx: Transaction, athlete_id: int) -> Athlete:
    if found := tx.execute(_everyone(tx).filter_by(id=athlete_id)).first():
        return Athlete(*found)
    raise InputError(
        "unknown_athlete",
        "That athlete is not in this workspace any more. Choose another on the Squad board.",
    )


def one_or_squad(athlete_id: int | None) -> ColumnElement[bool]:
    """Return the condition for one athlete, who may have left, or with None for everyone in the squad."""
    return IN_SQUAD if athlete_id is None else athletes.c.id == int(athlete_id)


def read_leaving_days(tx: Transaction) -> dict[int, date]:
    """Return the day on which each athlete who has left did so, by id."""
    leavers = tx.execute(_everyone(tx).where(athletes.c.left_on.is_not(None)))
    return {leaver.id: leaver.left_on for leaver in leavers}


def find_athletes(tx: Transaction, names: Iterable[str], matches: Mapping[str, str] = {}) -> dict[str, int]:
    """Return the id of each name that is already someone's, as it stands or through `matches`."""
    known = _known(tx)
    spellings = {name: tidy(name) if tidy(name) in known else matches.get(tidy(name)) for name in set(names)}
    return {name: known[spelling] for name, spelling in spellings.items() if spelling in known}


def enrol(
    tx: Transaction, names: Iterable[str], matches: Mapping[str, str], import_id: int
) -> dict[str, int]:
    """Return the id of every name, adding the athletes that are new and remembering the confirmed spellings.

    `matches` answers `similar_names`: a name maps to the one that it is, or to itself for someone new.
    """
    as_given = list(dict.fromkeys(names))
    known, wanted = _known(tx), _distinct(as_given)
    for name, alike in resemblances(wanted, known).items():
        if matches.get(name) not in (name, *alike) and matches.get(name) not in known:
            raise InputError(
                "similar_name",
                "“{name}” is new, but resembles “{similar}”. Say whether they are one person.",
                name=name,
                similar=alike[0],
            )
    for name in wanted:
        if name in known:
            continue
        if matches.get(name) in known:
            known[name] = known[matches[name]]
            tx.insert(aliases, athlete_id=known[name], import_id=import_id, name=name)
        else:
            known[name] = tx.insert(athletes, name=name)
    return {name: known[tidy(name)] for name in as_given}


def _everyone(tx: Transaction) -> Select:
    return tx.select(athletes, *athletes.c["id", "name", "left_on"])


def _known(tx: Transaction) -> dict[str, int]:
    own = tx.select(athletes, athletes.c.name, athletes.c.id)
    others = tx.select(aliases, aliases.c.name, aliases.c.athlete_id)
    return dict(tx.execute(own.union_all(others)).all())


def _distinct(names: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(map(tidy, dict.fromkeys(names))))
    if len(distinct) > MOST_IN_ONE_IMPORT:
        raise InputError(
            "too_many_athletes",
            "This names {count:,} athletes, and one import keeps at most {most:,}. Check that the athlete "
            "column is the right one, or split the file.",
            count=len(distinct),
            most=MOST_IN_ONE_IMPORT,
        )
    return distinct
