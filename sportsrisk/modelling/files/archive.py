"""Reading a zip that anyone may have written, in bounded memory."""

import json
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

MOST_BYTES = 2**30
MOST_JSON_BYTES = 2**26
# Parsed, each takes up to a hundred bytes. A model of 10,000 factors has about half as many.
MOST_JSON_VALUES = 2_000_000


class TooLargeError(ValueError):
    """A file unpacks to more than any model does."""


class Archive(ZipFile):
    """A zip from which no more than `MOST_BYTES` can be unpacked, however often a member is read."""

    def __init__(self, source: Path | bytes) -> None:
        super().__init__(BytesIO(source) if isinstance(source, bytes) else source)
        self.bytes_left = MOST_BYTES

    def unpack(self, name: str, most: int = MOST_BYTES) -> bytes:
        member = self.getinfo(name)
        if member.file_size > min(most, self.bytes_left):
            raise TooLargeError(name)
        # Python sets no limit on what the other methods unpack in one step.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError(f"{name} is compressed by an unknown method.")
        self.bytes_left -= member.file_size
        with self.open(member) as stream:
            return stream.read(member.file_size + 1)

    def parse_json(self, name: str, object_hook: Callable[[dict], Any] | None = None) -> Any:
        text = self.unpack(name, MOST_JSON_BYTES)
        if sum(map(text.count, (b"[", b"{", b","))) > MOST_JSON_VALUES:
            raise TooLargeError(name)
        return json.loads(text, object_hook=object_hook)
