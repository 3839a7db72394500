import os
import sqlite3
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func

from sportsrisk.club.accounts.audit import audit_trail
from sportsrisk.club.store import database
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.base import audit_log, metadata
from sportsrisk.club.store.database import StoreError
from sportsrisk.club.store.folder import store_path
from sportsrisk.club.store.schema import athletes
from sportsrisk.club.store.transaction import AuditEntry, log_action, transaction
from tests.messages import refused
from tests.squad import CLUB, DEMO

EDIT = Permission.EDIT_RECORDS
SECRET = "Zyxwv Patientname"


def add(name, actor=CLUB):
    with transaction(actor, EDIT, AuditEntry("changed", "an athlete")) as store:
        return store.insert(athletes, name=name)


def names(actor=CLUB):
    with transaction(actor, EDIT) as store:
        return store.execute(store.select(athletes, athletes.c.name)).scalars().all()


def logged(action):
    return audit_trail(CLUB).query("action == @action and subject != 'the audit log'")["subject"].tolist()


def test_the_migrations_build_exactly_the_declared_tables():
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_every_table_but_the_accounts_belongs_to_a_workspace():
    shared = {table.name for table in metadata.sorted_tables if "workspace" not in table.c}
    assert shared == {"workspaces", "accounts", "sessions"}


def test_a_workspace_neither_sees_nor_changes_the_other():
    add("Ann")
    add("SIM-0001", DEMO)
    with transaction(DEMO, EDIT, write=True) as store:
        store.execute(store.update(athletes).values(name="SIM-0002"))
        assert names(DEMO) == ["SIM-0002"]
        store.execute(store.delete(athletes))
    assert (names(CLUB), names(DEMO)) == (["Ann"], [])


def test_a_change_and_its_audit_row_stand_or_fall_together():
    with pytest.raises(ZeroDivisionError), transaction(CLUB, EDIT, AuditEntry("changed", "outer")):
        add("Ann")
        raise ZeroDivisionError
    assert (names(), logged("changed")) == ([], [])


def test_a_failed_inner_step_is_undone_alone():
    with transaction(CLUB, EDIT, write=True):
        add("Ann")
        with pytest.raises(StoreError), transaction(CLUB, EDIT, write=True):
            add("Bea")
            add("Ann")
    assert names() == ["Ann"]


def test_a_view_cannot_write_and_is_logged_once():
    for _ in range(3):
        log_action(CLUB, EDIT, AuditEntry.about(1, "viewed"))
    with pytest.raises(StoreError), transaction(CLUB, EDIT, AuditEntry("viewed", "athlete 2")) as store:
        store.insert(athletes, name="Ann")
    assert logged("viewed") == ["athlete 2", "athlete 1"]


def test_foreign_keys_hold():
    with refused("store_refused", "FOREIGN KEY", kind=StoreError):
        add("Ann", Actor("elsewhere", owner=True))


@pytest.mark.parametrize("values", [{"name": SECRET}, {"name": "Ann", "left_on": SECRET}])
def test_an_error_never_quotes_a_value(values):
    add(SECRET)
    with pytest.raises(StoreError) as raised, transaction(CLUB, EDIT, write=True) as store:
        store.insert(athletes, **values)
    assert SECRET not in "".join(traceback.format_exception(raised.value))


def test_a_full_disk_is_said_plainly_and_loses_nothing():
    add("Ann")
    with refused("disk_full", kind=StoreError), transaction(CLUB, EDIT, write=True) as store:
        store.connection.exec_driver_sql("PRAGMA max_page_count=1")
        store.insert_many(athletes, ({"name": f"{number:0999}"} for number in range(500)))
    assert names() == ["Ann"]


def test_an_erasure_leaves_no_copy_on_disk(home):
    def on_disk():
        # Another process reads, because closing a file drops every lock that this one holds on it.
        return subprocess.run(["grep", "-rq", SECRET, home]).returncode == 0

    add(SECRET)
    assert on_disk()
    with transaction(CLUB, EDIT, AuditEntry("erased", "athlete 1")) as store:
        store.execute(store.delete(athletes))
    assert not on_disk()


def count_up():
    """Reads, then writes what it read: two writers that overlapped would write the same number."""
    for _ in range(20):
        with transaction(CLUB, EDIT, write=True) as store:
            count = store.execute(store.select(audit_log, func.count())).scalar()
            store.audit(AuditEntry("changed", str(count)))


def test_ten_threads_and_another_process_lose_no_update(pytestconfig):
    program = "from tests.club.test_store import count_up; print(flush=True); count_up()"
    with (
        subprocess.Popen(
            [sys.executable, "-c", program], stdout=subprocess.PIPE, cwd=pytestconfig.rootpath
        ) as other,
        ThreadPoolExecutor(10) as threads,
    ):
        other.stdout.readline()
        list(threads.map(lambda _: count_up(), range(10)))
    assert other.returncode == 0
    assert sorted(map(int, logged("changed"))) == list(range(220))


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_only_the_owner_can_read_the_folder(home):
    home.mkdir(0o755)
    add("Ann")
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_a_folder_shared_between_users_is_refused_and_left_alone(home):
    home.mkdir()
    home.chmod(0o1777)
    with refused("shared_folder", kind=StoreError):
        names()
    assert home.stat().st_mode & 0o777 == 0o777


def test_a_store_from_a_newer_release_is_refused():
    names()
    database.close()
    with closing(sqlite3.connect(store_path())) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with refused("newer_store", kind=StoreError):
        names()
