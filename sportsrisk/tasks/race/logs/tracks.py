"""Open a log as a sheet, be it a table, a GPX track or NMEA 0183 sentences."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import chardet

from sportsrisk.errors import InputError
from sportsrisk.tables import Sheet, as_sheet, read_sheet
from sportsrisk.tasks.race.logs import gpx, nmea

MOST_TRACK_BYTES = 50_000_000

_OPENING_BYTES = 8192


def open_log(source: str | Path | bytes, *, name: str | None = None, **options: Any) -> Sheet:
    """Read a file or its bytes; its content decides the format. `options` are those of `read_sheet`."""
    name = name or ("the log" if isinstance(source, bytes) else Path(source).name)
    first = _first_bytes(source, _OPENING_BYTES)
    encoding = chardet.detect(first)["encoding"] or "ascii"
    opening = first.decode(encoding, "replace")
    root = gpx.ROOT.search(opening)
    if not root and len(nmea.SENTENCE.findall(opening)) < 3:
        return read_sheet(source, name=name, **options)
    data = _first_bytes(source, MOST_TRACK_BYTES + 1)
    if len(data) > MOST_TRACK_BYTES:
        raise InputError(
            "track_too_large",
            "{file} is over the limit of {megabytes:.0f} MB for GPX and NMEA. Export one race.",
            file=name,
            megabytes=MOST_TRACK_BYTES / 1e6,
        )
    text = data.decode(encoding, "replace")
    # Starting at the root leaves out any DTD, and with it every entity that could expand or fetch.
    table, notes = gpx.read_gpx(name, text[root.start() :]) if root else nmea.read_nmea(name, text)
    return replace(as_sheet(table.dropna(axis="columns", how="all")), name=name, notes=notes)


def _first_bytes(source: str | Path | bytes, count: int) -> bytes:
    """Return a file's start, or nothing for a pipe, which reads only once, and for a missing file."""
    if isinstance(source, bytes):
        return source[:count]
    try:
        if not Path(source).is_file():
            return b""
        with Path(source).open("rb") as file:
            return file.read(count)
    except OSError:
        return b""
