"""Backup and restore. A backup is the whole store in a zip file, whose checksum shows any damage."""

import io
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from sportsrisk.club.store import database
from sportsrisk.club.store.access import LOCAL_USER, Actor, Permission
from sportsrisk.club.store.base import audit_log, now
from sportsrisk.club.store.folder import data_folder, store_path
from sportsrisk.club.store.settings import read_setting, write_setting
from sportsrisk.club.store.transaction import AuditEntry, log_action, transaction
from sportsrisk.errors import InputError
from sportsrisk.tables import write_whole

MEMBER = "sportsrisk.db"
KEPT_PREFIX = "before-restore-"
_LAST_BACKUP = "backup.last"


def backup_bytes(actor: Actor) -> bytes:
    """Pack both workspaces, the models, the accounts and the audit log, as of one moment; no sign-ins."""
    with transaction(actor.in_club(), Permission.MANAGE_BACKUPS, AuditEntry("exported", "a backup")) as tx:
        write_setting(tx, _LAST_BACKUP, now().isoformat())
    return _snapshot()


def save_backup(actor: Actor, path: Path) -> None:
    if not store_path().exists():
        raise InputError(
            "nothing_to_back_up",
            "There is nothing to back up in {folder}. Check SPORTSRISK_HOME.",
            folder=data_folder(),
        )
    write_whole(path, backup_bytes(actor), inputs=_store_files())


def last_backup(actor: Actor) -> datetime | None:
    with transaction(actor.in_club(), Permission.MANAGE_BACKUPS) as tx:
        made = read_setting(tx, _LAST_BACKUP)
    return datetime.fromisoformat(made) if made else None


def restore_backup(actor: Actor, source: Path | BinaryIO) -> Path:
    """Replace everything with a backup, which signs everybody out. Returns a copy of what was there.

    The file is unpacked, checked and brought up to this release before the store is touched, and the store
    then changes in one transaction. So a failure at any point loses nothing.
    """
    account = _restoring_account(actor)
    database.create_private(store_path())
    with TemporaryDirectory(dir=data_folder(), prefix=".restore-") as folder:
        staged = Path(folder, MEMBER)
        _stage(source, staged, account)
        with database.write_lock:
            kept = _keep_present_data()
            database.replace_with(staged)
    return kept


def kept_copies(actor: Actor) -> list[Path]:
    """Return the copies of what each restore replaced, newest first."""
    with transaction(actor, Permission.MANAGE_BACKUPS):
        return sorted(data_folder().glob(f"{KEPT_PREFIX}*"), reverse=True)


def delete_kept_copies(actor: Actor) -> None:
    """Delete the copies, which still hold athletes who have since been erased."""
    entry = AuditEntry("erased", "the copies kept from before a restore")
    log_action(actor.in_club(), Permission.MANAGE_BACKUPS, entry)
    for copy in kept_copies(actor):
        copy.unlink()


def _restoring_account(actor: Actor) -> str:
    """Return who restores. The owner needs no look-up, so they can restore over a store that no longer opens."""
    if actor.owner:
        return LOCAL_USER.name
    with transaction(actor, Permission.MANAGE_BACKUPS) as tx:
        return tx.user.name


def _store_files() -> list[Path]:
    return [Path(f"{store_path()}{suffix}") for suffix in ("", "-wal", "-shm")]


def _snapshot() -> bytes:
    with database.plain_errors(), closing(database.connect(":memory:")) as copy:
        with closing(database.connect(store_path())) as live:
            live.backup(copy)
        copy.execute("DELETE FROM sessions")
        content = copy.serialize()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MEMBER, content)
    return packed.getvalue()


def _stage(source: Path | BinaryIO, staged: Path, account: str) -> None:
    """Unpack the backup and make it ready to take the store's place."""
    try:
        _unpack(source, staged)
        with closing(database.connect(staged)) as backup:
            sound = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            if not (sound and backup.execute("SELECT 1 FROM alembic_version, workspaces").fetchone()):
                raise sqlite3.DatabaseError
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, sqlite3.DatabaseError):
        raise InputError(
            "damaged_backup",
            "{file} is damaged or is not a sportsrisk backup. Choose another; nothing was changed.",
            file=source.name,
        ) from None
    except OSError as error:
        raise InputError(
            "cannot_restore",
            "{file} cannot be restored: {cause}. Nothing was changed.",
            file=source.name,
            cause=error.strerror,
        ) from None
    with database.migrated(staged) as connection:
        row = {"workspace": "club", "account": account, "action": "changed", "subject": "restored a backup"}
        connection.execute(audit_log.insert().values(at=now(), **row))


def _unpack(source: Path | BinaryIO, staged: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        # Room for the unpacked file, the write-ahead log and the grown store.
        needed = 3 * archive.getinfo(MEMBER).file_size
        if needed > shutil.disk_usage(staged.parent).free:
            raise database.StoreError(
                "disk_too_full",
                "The disk is too full: restoring needs {megabytes:,.0f} MB free. Nothing was changed.",
                megabytes=needed / 1e6,
            )
        archive.extract(MEMBER, staged.parent)


def _keep_present_data() -> Path:
    stem = f"{KEPT_PREFIX}{now():%Y%m%d-%H%M%S-%f}"
    try:
        database.check()
        kept = data_folder() / f"{stem}.zip"
        write_whole(kept, _snapshot())
    except database.DamagedStoreError:
        kept = data_folder() / f"{stem}-damaged.db"
        database.close()
        for file in filter(Path.exists, _store_files()):
            file.rename(kept.with_suffix(file.suffix))
    return kept
