"""Short ways to put a squad's results into the store."""

from datetime import date, timedelta
from functools import cache

import numpy as np
import pandas as pd

from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.cells import read_cell
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.inputs import inputs_table
from sportsrisk.club.squad.results import Result, add_results, latest_results, read_history
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.base import metadata
from sportsrisk.club.store.database import reading
from sportsrisk.club.store.transaction import transaction
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.modelling.prepare.identity import mark_simulated
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.training import train_model

CLUB, DEMO = Actor("club", owner=True), Actor("demo", owner=True)


def ago(days):
    return date.today() - timedelta(days)


def store(athlete, status, days_ago=0, task="load", actor=CLUB, **details):
    return add_results(actor, task, [Result(athlete, ago(days_ago), status, **details)], ImportSource())


def id_of(name, actor=CLUB):
    return next(athlete.id for athlete in list_athletes(actor) if athlete.name == name)


def cell_of(name, task="load", actor=CLUB):
    with transaction(actor, Permission.READ_RECORDS) as tx:
        return read_cell(tx, id_of(name, actor), task)


def screening(rows, seed=0):
    """A made-up screening that carries no simulator's mark, so Club takes it. Weak hamstrings get hurt."""
    rng = np.random.default_rng(seed)
    strength = rng.normal(size=rows)
    return pd.DataFrame(
        {
            "Player": [f"P{number:03d}" for number in range(1, rows + 1)],
            "Nordic strength (N)": (330 + 50 * strength).round(),
            "Jump (cm)": rng.normal(38, 4, rows).round(1),
            "Surface": rng.choice(["grass", "turf"], rows),
            "injured": np.where(strength + rng.normal(size=rows) < -0.6, "yes", "no"),
        }
    )


@cache
def small_model(method="recommended", simulated=False):
    table = screening(90)
    return train_model(
        prepare(get_task("injury"), mark_simulated(table) if simulated else table, "injured"), method
    )


def contents():
    """Every row of the store, but for the audit log."""
    with reading() as connection:
        tables = [table for table in metadata.sorted_tables if table.name != "audit"]
        return {table.name: connection.execute(table.select()).all() for table in tables}


def history(actor, task):
    with transaction(actor, Permission.READ_RECORDS) as tx:
        return read_history(tx, task)


def latest_inputs(actor, task):
    return inputs_table(latest_results(actor, task))
