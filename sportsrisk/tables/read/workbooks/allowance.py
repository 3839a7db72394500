"""A few bytes can claim any number of cells, so a child process reads them, with capped memory and time."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Timer
from typing import Any

from sportsrisk.errors import InputError
from sportsrisk.tables.read import limits
from sportsrisk.tables.read.delimited import not_a_table
from sportsrisk.tables.read.workbooks.child.sheets import STRAYS


def allowance(size: int) -> dict[str, int]:
    """What a file of so many bytes may cost."""
    return {
        "seconds": 30 + size // 50_000,
        "memory": min(150_000_000 + 500 * size, 8_000_000_000),
        "unpacked": limits.MOST_UNPACKED_BYTES,
        "cells": min(1_000_000 + 10 * size, limits.MOST_WORKBOOK_CELLS),
        "with a stray": 1_000_000,
        "rows": limits.MOST_ROWS,
        "columns": limits.MOST_COLUMNS,
    }


def too_costly(name: str) -> InputError:
    return InputError(
        "workbook_too_costly",
        "{file} takes more memory or time to read than a file of its size should. {advice}",
        file=name,
        advice=STRAYS,
    )


@contextmanager
def opened(name: str, data: bytes) -> Iterator[tuple[dict[str, bool], Callable[[str], Any]]]:
    """Whether each sheet is visible, by title, and a function that fetches a sheet's cells."""
    most = allowance(len(data))
    # Run as a package of its own, it starts without importing sportsrisk.
    path = os.pathsep.join([str(Path(__file__).parent), *map(str, sys.path)])
    command, env = [sys.executable, "-P", "-S", "-m", "child"], os.environ | {"PYTHONPATH": path}
    child: Any = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)

    def ask(question: object) -> Any:
        try:
            pickle.dump(question, child.stdin)
            child.stdin.flush()
            answer = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise too_costly(name) from error
        if isinstance(answer, tuple):
            code, words = answer
            raise InputError(code, "{file}{words}", file=name, words=words)
        return answer

    timer = Timer(most["seconds"], child.kill)
    timer.start()
    try:
        if not (tabs := ask((data, most))):
            raise not_a_table(name)
        yield tabs, ask
    finally:
        timer.cancel()
        with suppress(OSError), child:  # Closing a pipe fails if the child died before reading it all.
            child.kill()
        child.wait()
