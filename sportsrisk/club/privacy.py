"""Exporting and erasing all that is stored about one athlete."""

import json

from sportsrisk.club.squad.athletes import read_athlete
from sportsrisk.club.squad.models import delete_model, find_models
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.relations import cited_by, keys_to, sources_of, uncited, with_parts
from sportsrisk.club.store.schema import athletes, imports
from sportsrisk.club.store.transaction import AuditEntry, transaction
from sportsrisk.modelling.prepare.identity import ORIGIN, SIMULATED

NAME_ERASED = "(name erased)"


def export_athlete(actor: Actor, athlete_id: int) -> bytes:
    """Return every stored row about the athlete, with the models that their results cite, as JSON by table."""
    with transaction(actor, Permission.EXPORT_ATHLETE, AuditEntry.about(athlete_id, "exported")) as tx:
        read_athlete(tx, athlete_id)
        theirs = with_parts(athletes, athletes.c.id == athlete_id)
        export = {
            table.name: [row._asdict() for row in tx.execute(tx.select(table).where(condition))]
            for table, condition in (theirs | sources_of(theirs)).items()
        }
    origin = {ORIGIN.name: SIMULATED} if actor.workspace == "demo" else {}
    return json.dumps(origin | export, indent=1, ensure_ascii=False, default=str).encode()


def erase_athlete(actor: Actor, athlete_id: int, *, personal_models: bool = True) -> None:
    """Destroy all that is stored about an athlete, leaving no copy in the data folder.

    A model marked personal holds training rows without saying whose, so every such model goes too, unless
    `personal_models` is false. The athlete's imports lose their file names, which may have named them.
    """
    with transaction(actor, Permission.ERASE_ATHLETE, AuditEntry.about(athlete_id, "erased")) as tx:
        read_athlete(tx, athlete_id)
        theirs = with_parts(athletes, athletes.c.id == athlete_id)
        tx.execute(tx.update(imports).where(cited_by(theirs, imports)).values(name=NAME_ERASED))
        tx.execute(tx.delete(athletes).filter_by(id=athlete_id))
        tx.execute(tx.delete(imports).where(*uncited(keys_to(imports))))
        if personal_models:
            for saved in find_models(tx, personal=True):
                delete_model(actor, saved.id)
