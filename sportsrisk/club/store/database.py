"""The one SQLite file in the data folder: opening it, keeping it current, and explaining its errors."""

import sqlite3
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Engine, QueuePool, create_engine, event, inspect
from sqlalchemy.exc import StatementError

from sportsrisk.club.store.folder import data_folder, store_path
from sportsrisk.errors import SportsriskError

MIGRATIONS = Path(__file__).with_name("migrations")
WAIT_FOR_OTHER_PROCESS_S = 120

_DAMAGED = "store_damaged", "The store is damaged. Put back a backup with `sportsrisk restore FILE`."
# A code and its words, by SQLite's own code.
_FAILURES = {
    sqlite3.SQLITE_FULL: (
        "disk_full",
        "The disk is full, so nothing was saved. Free some space and try again.",
    ),
    sqlite3.SQLITE_IOERR: (
        "disk_failed",
        "The disk failed or is full, so nothing was saved. Free some space and try again.",
    ),
    sqlite3.SQLITE_CANTOPEN: (
        "store_closed",
        "The store cannot be opened. Check the folder's permissions and free space.",
    ),
    sqlite3.SQLITE_BUSY: ("store_busy", "Another program is holding the store. Close it and try again."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}

# SQLite lets one writer in at a time. Threads queue here, so that none of them times out.
write_lock = threading.RLock()
_opening = threading.Lock()
_this_thread = threading.local()


class StoreError(SportsriskError):
    """The store could not be read or written. The message never holds a stored value."""


class DamagedStoreError(StoreError):
    """The file is no longer a sound database."""


@contextmanager
def reading() -> Iterator[Connection]:
    """Open a consistent view that waits for no writer and cannot write. Inside `writing`, it sees those writes."""
    if outer := getattr(_this_thread, "writer", None):
        yield outer
        return
    with plain_errors(), _engines()[0].begin() as connection:
        yield connection


@contextmanager
def writing() -> Iterator[Connection]:
    """Keep all of the block's changes or none. Inside another such block, it stands or falls with that one."""
    if outer := getattr(_this_thread, "writer", None):
        with plain_errors(), outer.begin_nested():
            yield outer
        return
    with plain_errors(), write_lock, _engines()[1].begin() as connection:
        _this_thread.writer = connection
        try:
            yield connection
        finally:
            _this_thread.writer = None


def scrub() -> None:
    """Empty the write-ahead log, where deleted rows would otherwise linger."""
    if getattr(_this_thread, "writer", None):
        return
    with plain_errors(), write_lock, _engines()[1].connect() as connection:
        connection.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def check() -> None:
    """Open the store and read all of it. Raises `DamagedStoreError`."""
    with reading() as connection:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DamagedStoreError(*_DAMAGED)


def replace_with(source: Path) -> None:
    """Make the store a copy of `source` in one transaction, which open connections simply see."""
    create_private(store_path())
    with plain_errors(), write_lock, closing(connect(source)) as new, closing(connect(store_path())) as live:
        new.backup(live)
    scrub()


def close() -> None:
    """Let go of the file. The next use opens it again."""
    with suppress(StoreError):
        for engine in _engines():
            engine.dispose()
    _open.cache_clear()


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn a database error into a `StoreError`, dropping the statement and its values."""
    try:
        yield
    except (StatementError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, StatementError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        # SQLite's own messages name tables and columns; those of a value's converter may quote the value.
        detail = cause if code else type(cause).__name__
        name, text = _FAILURES.get(
            code, ("store_refused", "The store refused ({detail}), so nothing was changed.")
        )
        kind = DamagedStoreError if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else StoreError
        raise kind(
            name, text + " The data folder is {folder}.", detail=detail, folder=data_folder()
        ) from None


def connect(path: Path | str, *pragmas: str) -> sqlite3.Connection:
    """Open a connection that leaves it to the caller to begin each transaction."""
    connection = sqlite3.connect(
        path, timeout=WAIT_FOR_OTHER_PROCESS_S, isolation_level=None, check_same_thread=False
    )
    try:
        _use_write_ahead_log(connection)
        for pragma in ("synchronous=FULL", "secure_delete=ON", *pragmas):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Switch the log on, with retries: of two programs that do so at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + WAIT_FOR_OTHER_PROCESS_S
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def migrated(path: Path) -> Iterator[Connection]:
    """Open a transaction on the store at `path`, after bringing it up to this release."""
    revisions = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    # Foreign keys stay off: a migration that copies a table would otherwise delete that table's children.
    engine = _engine(path, "BEGIN IMMEDIATE")
    try:
        with plain_errors(), engine.begin() as connection:
            current = _revision(connection)
            if current is not None and current not in revisions:
                raise StoreError(
                    "newer_store",
                    "This data was written by a newer release of sportsrisk (store version {current}; this "
                    "release reads up to {newest}). Upgrade sportsrisk. Nothing was changed.",
                    current=current,
                    newest=revisions[-1],
                )
            if current != revisions[-1]:
                _upgrade(connection)
            yield connection
    finally:
        engine.dispose()


def create_private(path: Path) -> None:
    """Make the data folder and the store's file, for their owner alone."""
    folder = path.parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & stat.S_ISVTX:
            raise StoreError(
                "shared_folder",
                "{folder} is shared between users. Set SPORTSRISK_HOME to a folder of your own.",
                folder=folder,
            )
        folder.chmod(0o700)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(
            "unusable_folder",
            "The data folder {folder} cannot be used: {cause}. Set SPORTSRISK_HOME to a folder of your own "
            "with free space.",
            folder=folder,
            cause=error.strerror,
        ) from None


def _engines() -> tuple[Engine, Engine]:
    with _opening:
        return _open(store_path())


@lru_cache(maxsize=1)
def _open(path: Path) -> tuple[Engine, Engine]:
    """Return the reading engine and the writing one. A writer takes the lock first, so it never fails midway."""
    create_private(path)
    with migrated(path):
        reader = _engine(path, "BEGIN", "query_only=ON")
        return reader, _engine(path, "BEGIN IMMEDIATE", "foreign_keys=ON")


def _engine(path: Path, begin: str, *pragmas: str) -> Engine:
    engine = create_engine(
        "sqlite://",
        creator=partial(connect, path, *pragmas),
        poolclass=QueuePool,
        max_overflow=-1,
        hide_parameters=True,
    )
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
