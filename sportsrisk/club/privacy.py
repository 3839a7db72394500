"""Everything that is held about one athlete: handed over, or destroyed."""

import json

from sqlalchemy import Select, Table, exists, select, union

from sportsrisk.club.squad.athletes import read_athlete
from sportsrisk.club.squad.imports import RECORDS
from sportsrisk.club.squad.models import delete_model, find_models
from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.schema import (
    aliases,
    athletes,
    decisions,
    imports,
    injuries,
    models,
    results,
    reviews,
    stops,
)
from sportsrisk.club.store.transaction import transaction
from sportsrisk.modelling.prepare.identity import ORIGIN, SIMULATED

NAME_ERASED = "(name erased)"


def export_athlete(actor: Actor, athlete_id: int) -> bytes:
    """Every stored row about the athlete, with the models that their results cite, as JSON by table."""
    with transaction(actor, audit=("exported", f"athlete {athlete_id}")) as tx:
        read_athlete(tx, athlete_id)
        own_results = select(results).filter_by(athlete_id=athlete_id).subquery()
        whose = {
            athletes: athletes.c.id == athlete_id,
            **{table: table.c.athlete_id == athlete_id for table in (aliases, *RECORDS)},
            **{
                table: table.c.result_id.in_(select(own_results.c.id))
                for table in (decisions, stops, reviews)
            },
            models: models.c.id.in_(select(own_results.c.model_id)),
        }
        export = {
            table.name: [row._asdict() for row in tx.execute(tx.select(table).where(theirs))]
            for table, theirs in whose.items()
        }
    origin = {ORIGIN.name: SIMULATED} if actor.workspace == "demo" else {}
    return json.dumps(origin | export, indent=1, ensure_ascii=False, default=str).encode()


def erase_athlete(actor: Actor, athlete_id: int, *, personal_models: bool = True) -> None:
    """Destroy all that is stored about an athlete, leaving no copy in the data folder.

    A model marked personal holds training rows without saying whose, so every such model goes too, unless
    `personal_models` is false. The athlete's imports lose their file names, which may have named them.
    """
    with transaction(actor, audit=("erased", f"athlete {athlete_id}")) as tx:
        read_athlete(tx, athlete_id)
        theirs = union(
            *(_imports_of(table, "import_id", athlete_id) for table in (aliases, *RECORDS)),
            _imports_of(injuries, "closed_by", athlete_id),
        )
        tx.execute(tx.update(imports).where(imports.c.id.in_(theirs)).values(name=NAME_ERASED))
        tx.execute(tx.delete(athletes).filter_by(id=athlete_id))
        citing = [*(table.c.import_id for table in (aliases, *RECORDS)), injuries.c.closed_by]
        tx.execute(tx.delete(imports).where(*(~exists().where(column == imports.c.id) for column in citing)))
        for saved in find_models(tx, personal=True) if personal_models else ():
            delete_model(actor, saved.id)


def _imports_of(table: Table, column: str, athlete_id: int) -> Select:
    return select(table.c[column]).where(table.c.athlete_id == athlete_id)
