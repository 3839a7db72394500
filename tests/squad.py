"""Short ways to put a squad's results into the store."""

from datetime import date, timedelta

from sportsrisk.club.access import Actor
from sportsrisk.club.athletes import list_athletes
from sportsrisk.club.base import metadata
from sportsrisk.club.board import current_status
from sportsrisk.club.database import reading
from sportsrisk.club.imports import Source
from sportsrisk.club.results import Result, add_results

CLUB, DEMO = Actor("club", owner=True), Actor("demo", owner=True)


def ago(days):
    return date.today() - timedelta(days)


def store(athlete, status, days_ago=0, task="load", actor=CLUB, **details):
    return add_results(actor, task, [Result(athlete, ago(days_ago), status, **details)], Source())


def id_of(name, actor=CLUB):
    return next(athlete.id for athlete in list_athletes(actor) if athlete.name == name)


def cell_of(name, task="load", actor=CLUB):
    return current_status(actor, id_of(name, actor), task)


def contents():
    """Every row of the store, but for the audit log."""
    with reading() as connection:
        tables = [table for table in metadata.sorted_tables if table.name != "audit"]
        return {table.name: connection.execute(table.select()).all() for table in tables}
