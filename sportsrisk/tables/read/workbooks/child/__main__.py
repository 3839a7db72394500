"""Answers a workbook with its sheets, then each title with that sheet's cells. A refusal is a tuple."""

import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from zipfile import ZipFile

from python_calamine import PasswordError

from .sheets import STRAYS, RefusalError


def answers() -> Iterator[dict]:
    data, most = pickle.load(sys.stdin.buffer)
    with suppress(ImportError, ValueError, OSError):  # Windows has no such cap, and macOS may refuse it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (most["memory"], most["memory"]))
    names = []
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        names = archive.namelist()
        if sum(part.file_size for part in archive.infolist()) > most["unpacked"]:
            raise RefusalError(
                "workbook_too_large",
                f" unpacks to more than the limit of {most['unpacked'] / 1e6:,.0f} MB. {STRAYS}",
            )
    if data.startswith(b"\xd0"):
        from .xls import open_book
    elif "content.xml" in names or "encrypted-package" in names:
        from .ods import open_book
    else:
        from .xlsx import open_book
    tabs, load = open_book(data, most)
    yield tabs
    while True:
        yield load(pickle.load(sys.stdin.buffer))


def send(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.flush()


if __name__ == "__main__":
    try:
        for answer in answers():
            send(answer)
    except RefusalError as refusal:
        send(refusal.args)
    except PasswordError:
        send(("password", " is protected by a password. Save a copy without one."))
    except MemoryError:
        raise
    except BaseException:  # Damage raises errors of every kind, down to failed assertions and Rust's panics.
        send(("damaged_workbook", " is damaged or cut off. Save or download it again."))
