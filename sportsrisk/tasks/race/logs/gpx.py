"""A GPX track as a table. It is read as a stream, so no tree is built."""

import re
from datetime import datetime
from xml.parsers import expat

import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message

ROOT = re.compile(r"<(?:\w+:)?gpx[\s>]")

# A watch's extensions go some eight deep.
_DEEPEST = 32
_HEADERS = {"time": "Time", "lat": "Latitude", "lon": "Longitude", "speed": "SOG (m/s)", "course": "COG"}


def read_gpx(name: str, text: str) -> tuple[pd.DataFrame, list[Message]]:
    """A row for each track point that has a time, and notes on the rest."""
    try:
        points = _points(text)
    except (expat.ExpatError, ValueError) as error:
        raise InputError(
            "bad_gpx", "{file} is not valid GPX ({error}). Export the track again.", file=name, error=error
        ) from error
    table = pd.DataFrame(points, columns=list(_HEADERS), dtype="str")
    table = table.assign(time=table["time"].map(_moment, na_action="ignore")).dropna(subset="time")
    if table.empty:
        raise InputError(
            "no_track_points",
            "{file} has no track points with times. Export the recorded track, not a route.",
            file=name,
        )
    untimed = len(points) - len(table)
    notes = (
        [Message("untimed_points", "Track points without a time, left out: {count:,}.", count=untimed)]
        if untimed
        else []
    )
    return table.rename(columns=_HEADERS), notes


def _points(text: str) -> list[dict[str, str]]:
    points: list[dict[str, str]] = []
    path: list[str] = []
    content: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        path.append(tag.rpartition(":")[2])
        content.clear()
        if len(path) > _DEEPEST:
            raise ValueError(f"elements are nested over {_DEEPEST} deep: line {parser.CurrentLineNumber}")
        if path[-1] == "trkpt":
            points.append({key: attributes.get(key, "") for key in ("lat", "lon")})

    def end(_: str) -> None:
        tag = path.pop()
        # Only the standard's own fields: a speed among the extensions has no agreed unit.
        if tag in _HEADERS and path[-1] == "trkpt":
            points[-1][tag] = "".join(content).strip()

    parser = expat.ParserCreate(intern=None)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = content.append
    parser.Parse(text, True)
    return points


def _moment(text: str) -> str | None:
    """Parse a time into UTC, so that a change of zone is no leap of the clock."""
    try:
        moment = datetime.fromisoformat(text)
        return (
            (moment - offset if (offset := moment.utcoffset()) else moment).replace(tzinfo=None).isoformat()
        )
    except (ValueError, OverflowError):
        return None
