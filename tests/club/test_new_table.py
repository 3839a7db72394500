"""A table that only the schema knows of is exported, erased and undone with the rest."""

import json

import pytest
from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from sportsrisk.club.privacy import NAME_ERASED, erase_athlete, export_athlete
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.imports import ImportBatch, ImportSource, list_imports, undo_import
from sportsrisk.club.store import database
from sportsrisk.club.store.access import Permission
from sportsrisk.club.store.base import metadata, workspace_column
from sportsrisk.club.store.relations import keys_to, with_parts
from sportsrisk.club.store.schema import athletes, imports
from sportsrisk.club.store.transaction import transaction
from tests.squad import CLUB, ago, contents, id_of, store


@pytest.fixture
def add_scans():
    """Adds `scans`, and `slices` of them, under column names that no other table uses."""

    def table(name, *columns):
        return Table(name, metadata, Column("id", Integer, primary_key=True), workspace_column(), *columns)

    scans = table(
        "scans",
        Column("patient", ForeignKey("athletes.id", ondelete="CASCADE")),
        Column("came_with", ForeignKey("imports.id", ondelete="CASCADE")),
    )
    slices = table(
        "slices", Column("scan", ForeignKey("scans.id", ondelete="CASCADE")), Column("shows", Text)
    )
    with database.writing() as connection:
        metadata.create_all(connection, [scans, slices])

    def add(*names):
        with transaction(CLUB, Permission.EDIT_RECORDS, write=True) as tx:
            batch = ImportBatch(
                tx, "injuries", ImportSource(" and ".join(names)), [(n, ago(0)) for n in names]
            )
            for name in names:
                scan = tx.insert(scans, patient=batch.athlete_ids[name], came_with=batch.id)
                tx.insert(slices, scan=scan, shows=f"{name}'s knee")
            return batch.close(len(names), len(names)).import_id

    yield add
    metadata.remove(slices)
    metadata.remove(scans)


def test_it_is_exported(add_scans):
    add_scans("Ann", "Bo")
    export = json.loads(export_athlete(CLUB, id_of("Bo")))
    assert len(export["scans"]) == 1
    assert [row["shows"] for row in export["slices"]] == ["Bo's knee"]


def test_it_is_erased(add_scans):
    add_scans("Ann", "Bo")
    add_scans("Ann")
    add_scans("Cy")
    erase_athlete(CLUB, id_of("Ann"))
    assert [row.shows for row in contents()["slices"]] == ["Bo's knee", "Cy's knee"]
    assert [entry.name for entry in list_imports(CLUB)] == ["Cy", NAME_ERASED]


def test_it_is_undone_and_keeps_its_athletes_from_another_undo(add_scans):
    before = contents()
    scanned = add_scans("Ann")
    undo_import(CLUB, store("Ann", "hold").import_id)
    assert [athlete.name for athlete in list_athletes(CLUB)] == ["Ann"]
    undo_import(CLUB, scanned)
    assert contents() == before


@pytest.mark.parametrize("root", [athletes, imports], ids=str)
def test_every_key_into_what_can_be_deleted_says_what_then_happens(root):
    keys = [key for table in with_parts(root, root.c.id == 1) for key in keys_to(table)]
    assert {key.ondelete for key in keys} == {"CASCADE", "SET NULL"}
