import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from sportsrisk.errors import InputError
from sportsrisk.tasks.race.logs import tracks
from tests.boats import ROWS, moments, read
from tests.messages import refused


def gpx(prologue="", name="", timed=True):
    points = "".join(
        f'<trkpt lat="{tick / 36000 + 50}" lon="1">'
        + timed * f"<time>{time:%Y-%m-%dT%H:%M:%SZ}</time>"
        + "</trkpt>"
        for tick, time in enumerate(moments("2024-07-16"))
    )
    root = '<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">'
    track = f"<trk><name>{name}</name><trkseg>{points}</trkseg></trk>"
    return f'<?xml version="1.0"?>{prologue}{root}{track}</gpx>'.encode()


def test_gpx_gives_speed_and_course():
    readings = read(gpx()).readings[1:]
    np.testing.assert_allclose(readings[["speed", "heading"]], [[6, 0]] * (ROWS - 1), atol=1e-6)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gpx('<!DOCTYPE gpx [<!ENTITY a "expanded">]>', "&a;"), "not valid GPX"),
        (gpx()[:-40], "not valid GPX"),
        (b"<gpx>" + b"<a>" * 200_000 + b"</a>" * 200_000 + b"</gpx>", "nested over 32 deep"),
        (gpx(timed=False), "no track points with times"),
    ],
    ids=["entity", "cut short", "nested", "route"],
)
def test_an_unusable_track_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_a_track_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tracks, "MOST_TRACK_BYTES", 1000)
    with refused("track_too_large"):
        read(gpx())


def with_prefix(data):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1gpx:", data).replace(b"xmlns=", b"xmlns:gpx=")


@pytest.mark.parametrize(
    "data",
    [
        gpx(name="Сумма").decode().encode("utf-16"),
        gpx(name="Søndag på Øresund").decode().encode("cp1252"),
        with_prefix(gpx()),
        gpx().replace(b"</time>", b"</time><extensions><x:speed>40</x:speed><time>1</time></extensions>"),
        gpx().replace(b"T00:03:00Z", b"T05:33:00+05:30"),
        gpx().replace(b"<trk>", b'<wpt lat="1" lon="1"><time>2024-07-16T09:00:00Z</time></wpt><trk>'),
        re.sub(rb"<trkseg>.*</trkseg>", rb"\g<0>\g<0>", gpx()),
    ],
    ids=["utf-16", "cp1252", "prefix", "extensions", "zone", "waypoint", "repeated segment"],
)
def test_a_track_reads_as_its_plain_twin(data):
    pd.testing.assert_frame_equal(read(data).readings, read(gpx()).readings)


def test_a_points_own_speed_is_in_metres_a_second():
    data = gpx().replace(b"</time>", b"</time><course>3</course><speed>1.852</speed>")
    assert read(data).readings.loc[0, ["speed", "heading"]].tolist() == pytest.approx([3.6, 3])


def test_any_damage_is_read_or_refused():
    random = np.random.default_rng(0)
    pieces = [b"<", b">", b'"', b"&", b"\0", b"\xff", b"9" * 400, b"e999", b"-", b"<trkpt>", b"</trkpt>", b""]
    for _ in range(30):
        data, at = gpx(), random.integers(len(gpx()))
        with suppress(InputError):
            read(data[:at] + pieces[random.integers(len(pieces))] + data[at + 1 :])
