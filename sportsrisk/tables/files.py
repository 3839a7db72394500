"""Paths, and writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sportsrisk.errors import InputError


def from_home(path: str | Path) -> Path:
    """Expand a leading `~`. `Path.expanduser` would raise for a file called `~old.csv`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def write_whole(path: str | Path, data: bytes, *, inputs: Iterable[str | Path] = ()) -> None:
    """Write a file whole or not at all, readable by its owner alone, and never over one of `inputs`."""
    with _draft_of(path, inputs) as draft:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(from_home(path).resolve())


def check_writable(path: str | Path, *, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse, before any long work, a path that `write_whole` would refuse after it."""
    with _draft_of(path, inputs):
        pass


@contextmanager
def _draft_of(path: str | Path, inputs: Iterable[str | Path]) -> Iterator[Path]:
    """An empty file on the same disk as `path`, which is gone afterwards."""
    target = from_home(path).resolve()
    try:
        if target.exists() and any(Path(source).exists() and target.samefile(source) for source in inputs):
            raise InputError(
                "would_replace_input",
                "{path} is an input, and would be replaced. Choose another name for the output.",
                path=path,
            )
        if target.exists() and not target.is_file():
            raise InputError(
                "output_not_a_file", "{path} is not a file. Give the output a file name.", path=path
            )
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".sportsrisk-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            yield draft
    except OSError as error:
        raise InputError(
            "cannot_write",
            "{path} cannot be written: {cause}. Check that its folder exists and has room, and that no other "
            "program has the file open.",
            path=path,
            cause=error.strerror,
        ) from error
