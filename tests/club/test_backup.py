import io
import shutil
import sqlite3
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from alembic import command

from sportsrisk.club.accounts.audit import audit_trail
from sportsrisk.club.store import backup, database
from sportsrisk.club.store.access import OWNER, SignedOutError
from sportsrisk.club.store.base import now
from sportsrisk.club.store.folder import store_path
from sportsrisk.club.store.transaction import whoami
from sportsrisk.errors import NotAllowedError, SportsriskError
from tests.messages import refused
from tests.people import sign_in_as
from tests.squad import DEMO, contents, store


@pytest.fixture
def saved(tmp_path):
    """A backup of a store with rows in both workspaces."""
    store("Ann", "hold", inputs={"urea": 7.1}, note="a note")
    store("SIM-0001", "raise", actor=DEMO)
    backup.save_backup(OWNER, tmp_path / "club.zip")
    return tmp_path / "club.zip"


def zipped(content, name=backup.MEMBER):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def edited(file, statement):
    with zipfile.ZipFile(file) as archive:
        unpacked = archive.extract(backup.MEMBER, file.parent)
    with closing(sqlite3.connect(unpacked)) as connection, connection:
        connection.execute(statement)
    return zipped(file.with_name(backup.MEMBER).read_bytes())


def with_one_bit_flipped(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    return content


def test_another_machine_gets_identical_data(tmp_path, monkeypatch, saved):
    doctor = sign_in_as("doctor")
    backup.save_backup(doctor, saved)
    expected, trail = contents() | {"sessions": []}, audit_trail(OWNER, "doctor")
    monkeypatch.setenv("SPORTSRISK_HOME", str(tmp_path / "elsewhere"))
    backup.restore_backup(OWNER, saved)
    assert contents() == expected
    assert len(trail) and audit_trail(OWNER, "doctor").equals(trail)
    assert len(audit_trail(OWNER, "restored a backup")) == 1
    with pytest.raises(SignedOutError):
        whoami(doctor)
    assert whoami(sign_in_as("doctor")).role == "doctor"


def test_a_restore_can_itself_be_undone(saved):
    earlier = contents()
    store("Bea", "reduce")
    later = contents()
    kept = backup.restore_backup(OWNER, saved)
    assert contents() == earlier
    backup.restore_backup(OWNER, kept)
    assert contents() == later
    assert len(backup.kept_copies(OWNER)) == 2
    backup.delete_kept_copies(OWNER)
    assert backup.kept_copies(OWNER) == []


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda file: b"", "damaged_backup"),
        (lambda file: file.read_bytes()[:-200], "damaged_backup"),
        (with_one_bit_flipped, "damaged_backup"),
        (lambda file: zipped(b"a,b", "squad.csv"), "damaged_backup"),
        (lambda file: zipped(b""), "damaged_backup"),
        (lambda file: zipped(b"text" * 999), "damaged_backup"),
        (lambda file: edited(file, "DELETE FROM alembic_version"), "damaged_backup"),
        (lambda file: edited(file, "UPDATE alembic_version SET version_num = '9999'"), "newer_store"),
    ],
)
def test_a_bad_file_changes_nothing(home, saved, spoil, code):
    saved.write_bytes(spoil(saved))
    store("Bea", "reduce")
    before, files = contents(), set(home.iterdir())
    with refused(code, kind=SportsriskError):
        backup.restore_backup(OWNER, saved)
    assert (contents(), set(home.iterdir())) == (before, files)


def test_too_little_room_is_refused_before_anything_changes(saved, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    store("Bea", "reduce")
    before = contents()
    with refused("disk_too_full", kind=database.StoreError):
        backup.restore_backup(OWNER, saved)
    assert contents() == before


def test_a_backup_from_the_first_revision_is_brought_up_to_date(saved, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        upgrade = command.upgrade
        patched.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        with database.migrated(tmp_path / "old.db"):
            pass
    saved.write_bytes(zipped((tmp_path / "old.db").read_bytes()))
    backup.restore_backup(OWNER, saved)
    assert contents()["athletes"] == []


@pytest.mark.parametrize("sound_bytes", [0, 8192])
def test_a_backup_mends_a_damaged_store(saved, sound_bytes):
    expected, path = contents(), store_path()
    database.close()
    damaged = path.read_bytes()[:sound_bytes].ljust(path.stat().st_size, b"x")
    path.write_bytes(damaged)
    with refused("store_damaged", kind=database.StoreError):
        contents()
    assert backup.restore_backup(OWNER, saved).read_bytes() == damaged
    assert contents() == expected


def test_a_backup_never_replaces_the_store_or_copies_an_empty_folder(tmp_path):
    with refused("nothing_to_back_up"):
        backup.save_backup(OWNER, tmp_path / "club.zip")
    store("Ann", "hold")
    with refused("would_replace_input"):
        backup.save_backup(OWNER, store_path())


def test_a_coach_can_neither_back_up_nor_restore(saved):
    coach = sign_in_as("coach")
    with pytest.raises(NotAllowedError):
        backup.backup_bytes(coach)
    with pytest.raises(NotAllowedError):
        backup.restore_backup(coach, saved)


def test_the_last_backup_is_known_from_either_workspace():
    assert backup.last_backup(OWNER) is None
    before = now()
    backup.backup_bytes(OWNER)
    assert before <= backup.last_backup(DEMO) <= now()
