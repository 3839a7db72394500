"""The store and the backup that the first release wrote open whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sportsrisk.club.accounts.audit import audit_trail
from sportsrisk.club.accounts.users import sign_in
from sportsrisk.club.blood.settings import get_limits
from sportsrisk.club.demo.progress import BUILDER, read_built_imports
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.models import active_model
from sportsrisk.club.store.access import OWNER, Actor, Permission
from sportsrisk.club.store.backup import last_backup, restore_backup
from sportsrisk.club.store.folder import store_path
from sportsrisk.club.store.transaction import transaction

FROZEN = Path(__file__).with_name("0.1.0")
STORE = gzip.decompress((FROZEN / "store.sqlite.gz").read_bytes())
PASSWORD = "a long enough password"


@pytest.fixture(params=["store", "backup"], autouse=True)
def opened(request, home):
    if request.param == "backup":
        restore_backup(OWNER, FROZEN / "backup.zip")
    else:
        home.mkdir()
        store_path().write_bytes(STORE)


@pytest.mark.parametrize("workspace", ["demo", "club"])
def test_the_board_shows_the_same_statuses(workspace):
    board = {
        one.name: {task: [cell.status, cell.decided] for task, cell in one.cells.items()}
        | {"out_since": str(one.out_since or "")}
        for one in squad_board(Actor(workspace, sign_in("coach", PASSWORD)))
    }
    assert board == json.loads((FROZEN / "boards.json").read_text())[workspace]


def test_its_settings_and_its_model_are_in_use():
    doctor = Actor("club", sign_in("doctor", PASSWORD))
    assert get_limits(doctor)["ck_refer"] == 4500
    assert active_model(doctor, "injury")[1].source.rows == 120


def test_its_audit_entries_keep_their_athletes():
    trail = audit_trail(OWNER).query("athlete != ''")
    names = {athlete.id: athlete.name for athlete in list_athletes(OWNER)}
    assert trail[["subject", "athlete"]].to_numpy().tolist() == [
        ["athlete 9 membership", names[9]],
        ["athlete 11 decision on result 59", names[11]],
        ["athlete 8 decision on result 56", names[8]],
    ]


def test_its_last_backup_and_the_imports_that_built_its_demo_are_still_known():
    (made,) = audit_trail(OWNER).query("action == 'exported'")["at"]
    assert last_backup(OWNER) == made.tz_localize(None)
    with transaction(BUILDER, Permission.READ_RECORDS) as tx:
        assert read_built_imports(tx) == [3, 4, 5]


def test_no_cell_of_any_table_is_lost(tmp_path):
    squad_board(OWNER)
    (tmp_path / "first").write_bytes(STORE)
    with closing(sqlite3.connect(tmp_path / "first")) as first, closing(sqlite3.connect(store_path())) as now:
        tables = first.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        for table in {name for (name,) in tables} - {"alembic_version", "sqlite_sequence"}:
            rows = first.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            assert set(rows) <= set(now.execute(f"SELECT {columns} FROM {table}")), table
