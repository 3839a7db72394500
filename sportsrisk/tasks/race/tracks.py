"""Open a log as a sheet, be it a table, a GPX track or NMEA 0183 sentences."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.progress import report
from sportsrisk.tables import Sheet, as_sheet, read_sheet
from sportsrisk.tasks.race.geometry import METRES_A_SECOND_PER_KNOT

MOST_TRACK_BYTES = 50_000_000

_OPENING_BYTES = 8192
_GPX_ROOT = re.compile(rb"<gpx[\s>]")
_SENTENCE = re.compile(rb"\$[A-Z]{5},[^\r\n$]*")
# gpxpy's search for namespaces takes time in the square of the length of such text.
_BROKEN_NAMESPACE = re.compile(r"xmlns[^=]{100}")

_CLOCK_SENTENCES = ("RMC", "GGA", "GLL", "ZDA")
_KNOTS_PER = {"N": 1.0, "K": 1 / 1.852, "M": 1 / METRES_A_SECOND_PER_KNOT, "S": 0.868976}
_FIELDS = {
    "VHW": {"Boat speed (kn)": "water_speed_knots", "HDT": "heading_true", "HDM": "heading_magnetic"},
    "HDT": {"HDT": "heading"},
    "HDG": {"HDG": "heading"},
    "HDM": {"HDM": "heading"},
    "RMC": {"SOG (kn)": "spd_over_grnd", "COG": "true_course"},
    "VTG": {"SOG (kn)": "spd_over_grnd_kts", "COG": "true_track"},
    "MWD": {"TWS (kn)": "wind_speed_knots", "TWD": "direction_true"},
    "VWR": {"AWS (kn)": "wind_speed_kn"},
    "VWT": {"TWS (kn)": "wind_speed_knots"},
}


def open_log(source: str | Path | bytes, *, name: str | None = None, **options: Any) -> Sheet:
    """Read a file or its bytes; its content decides the format. `options` are those of `read_sheet`."""
    name = name or ("the log" if isinstance(source, bytes) else Path(source).name)
    opening = _first_bytes(source, _OPENING_BYTES)
    is_gpx = _GPX_ROOT.search(opening)
    if not is_gpx and len(_SENTENCE.findall(opening)) < 3:
        return read_sheet(source, name=name, **options)
    data = _first_bytes(source, MOST_TRACK_BYTES + 1)
    if len(data) > MOST_TRACK_BYTES:
        raise InputError(
            f"{name} is over the limit of {MOST_TRACK_BYTES / 1e6:.0f} MB for GPX and NMEA. Export one race."
        )
    # Starting at the root leaves out any DTD, and with it every entity that could expand or fetch.
    table, notes = _read_gpx(name, data[is_gpx.start() :]) if is_gpx else _read_nmea(name, data)
    return replace(as_sheet(table.dropna(axis="columns", how="all")), name=name, notes=notes)


def _first_bytes(source: str | Path | bytes, count: int) -> bytes:
    """Nothing from a pipe, which reads only once, or a missing file, which `read_sheet` explains."""
    if isinstance(source, bytes):
        return source[:count]
    try:
        if not Path(source).is_file():
            return b""
        with Path(source).open("rb") as file:
            return file.read(count)
    except OSError:
        return b""


def _read_gpx(name: str, data: bytes) -> tuple[pd.DataFrame, list[str]]:
    import gpxpy

    text, remedy = data.decode(errors="replace"), "Export the track again."
    if _BROKEN_NAMESPACE.search(text):
        raise InputError(f"{name} is not valid GPX: a namespace has no address. {remedy}")
    try:
        points = gpxpy.parse(text).walk(only_points=True)
    except (gpxpy.gpx.GPXException, ValueError) as error:
        raise InputError(f"{name} is not valid GPX ({str(error)[:200]}). {remedy}") from error
    rows = [
        (point.time.isoformat(), point.latitude, point.longitude, point.speed, point.course)
        for point in points
        if point.time
    ]
    if not rows:
        raise InputError(f"{name} has no track points with times. Export the recorded track, not a route.")
    return pd.DataFrame(rows, columns=["Time", "Latitude", "Longitude", "SOG (m/s)", "COG"]), []


def _read_nmea(name: str, data: bytes) -> tuple[pd.DataFrame, list[str]]:
    """A row for each fix, with whatever the instruments said since the fix before."""
    import pynmea2

    lines = [line.decode(errors="replace").strip() for line in _SENTENCE.findall(data)]
    counts = Counter(line[1:6] for line in lines if line[3:6] in _CLOCK_SENTENCES)
    if not counts:
        raise InputError(
            f"{name} has no times. Record {', '.join(_CLOCK_SENTENCES)} or another GPS sentence too."
        )
    clock = counts.most_common(1)[0][0]
    rows: list[dict[str, Any]] = []
    row: dict[str, Any] = {}
    damaged = 0
    for number, line in enumerate(lines):
        if number % 20_000 == 0:
            report("Reading NMEA sentences", number / len(lines))
        if line[3:6] not in (*_FIELDS, *_CLOCK_SENTENCES, "MWV"):
            continue
        try:
            sentence = pynmea2.parse(line)
            row.update(_values(sentence))
            if line[1:6] == clock and sentence.timestamp:
                rows.append({"Time": sentence.timestamp.strftime("%H:%M:%S.%f"), **row})
                row = {}
        except (ValueError, AttributeError, KeyError):
            damaged += 1
    if not rows:
        raise InputError(f"{name} has no sound sentence with a time. Check that the GPS had a fix.")
    return pd.DataFrame(rows), [f"Damaged sentences, left out: {damaged:,}."] if damaged else []


def _values(sentence: Any) -> Iterator[tuple[str, float]]:
    kind = sentence.sentence_type
    if not getattr(sentence, "is_valid", True):
        return
    for header, field in _FIELDS.get(kind, {}).items():
        if (value := getattr(sentence, field)) not in (None, ""):
            yield header, float(value)
    if kind in ("RMC", "GGA", "GLL") and sentence.lat:
        yield from (("Latitude", sentence.latitude), ("Longitude", sentence.longitude))
    elif kind == "MWV" and None not in (sentence.wind_angle, sentence.wind_speed):
        wind = "TW" if sentence.reference == "T" else "AW"
        yield f"{wind}A", float(sentence.wind_angle)
        yield f"{wind}S (kn)", float(sentence.wind_speed) * _KNOTS_PER[sentence.wind_speed_units]
    elif kind in ("VWR", "VWT") and sentence.data[0]:
        angle, side = sentence.data[:2]
        yield "AWA" if kind == "VWR" else "TWA", (-float(angle) if side == "L" else float(angle)) % 360
