from contextlib import suppress
from functools import reduce
from operator import xor

import numpy as np
import pandas as pd
import pytest

from sportsrisk.errors import InputError
from tests.boats import ROWS, moments, read
from tests.messages import codes, fields, refused

TIMES = moments("23:58").strftime("%H%M%S")
TRUE_WIND = "WIMWD,30,T,,M,12,N,,M"


def sentence(body):
    return f"${body}*{reduce(xor, body.encode()):02X}\r\n"


def heading(tick, offset=0):
    return f"{(350 + tick / 10 + offset) % 360:.1f}"


def rmc(tick, talker="GP", variation=",", end="A", north=0):
    position = f"{4629 + north + tick / 600:.5f},N,00640.230,W"
    return f"{talker}RMC,{TIMES[tick]},A,{position},{5 + tick / 100:.2f},{heading(tick)},180608,{variation},{end}"


def plain(tick):
    return [f"HCHDT,{heading(tick)},T", TRUE_WIND, rmc(tick)]


def stream(cycle):
    return "".join(sentence(body) for tick in range(ROWS) for body in cycle(tick)).encode()


def assert_same_as_plain(data):
    pd.testing.assert_frame_equal(read(data).readings, read(stream(plain)).readings, atol=1e-6)


def test_the_plain_stream_is_as_worked_by_hand():
    readings = read(stream(plain)).readings
    assert len(readings) == ROWS
    assert readings.loc[0, ["speed", "heading", "wind_speed", "wind_angle"]].tolist() == [5, 350, 12, 40]


NORTHS = {
    "HDG": lambda t: [f"HCHDG,{heading(t, -15)},,,15,E", TRUE_WIND, rmc(t)],
    "deviation": lambda t: [f"HCHDG,{heading(t, 10)},2,E,12,W", TRUE_WIND, rmc(t)],
    "HDM by RMC": lambda t: [f"HCHDM,{heading(t, 7)},M", TRUE_WIND, rmc(t, variation="7,W")],
    "seldom": lambda t: [
        f"HCHDM,{heading(t, 7)},M",
        TRUE_WIND,
        rmc(t, variation="," if t % 60 - 9 else "7,W"),
    ],
    "0 in RMC": lambda t: [f"HCHDG,{heading(t, -15)},,,15,E", TRUE_WIND, rmc(t, variation="0.0,E")],
    "VHW by MWD": lambda t: [f"VWVHW,,T,{heading(t, -15)},M,,N,,K", "WIMWD,30,T,15,M,,N,6.1733333,M", rmc(t)],
    "HDM by VTG": lambda t: [f"HCHDM,{heading(t, 7)},M", "GPVTG,358,T,5,M,,N,,K", TRUE_WIND, rmc(t)],
    "magnetic wind": lambda t: [f"HCHDT,{heading(t)},T", "WIMWD,,T,37,M,12,N,,M", rmc(t, variation="7,W")],
}


@pytest.mark.parametrize("name", NORTHS)
def test_magnetic_bearings_become_true(name):
    assert_same_as_plain(stream(NORTHS[name]))


@pytest.mark.parametrize("variation", [",", "0.0,E"])
def test_without_a_variation_two_norths_give_no_wind_angle(variation):
    log = read(stream(lambda t: [f"HCHDM,{heading(t, -15)},M", TRUE_WIND, rmc(t, variation=variation)]))
    assert log.readings["wind_angle"].isna().all()
    assert "norths_differ" in codes(log.notes)


def spare_gps(tick, time=None):
    return rmc(tick, "GN", north=0.01).replace(TIMES[tick], time or TIMES[tick], 1)


TALKERS = {
    "handover": lambda t: [*plain(t)[:2], rmc(t, "GP" if t < 170 else "GN")],
    "late handover": lambda t: [*plain(t)[:2], rmc(t, "GP" if t < ROWS - 1 else "GN")],
    "new compass": lambda t: [f"{'HC' if t < 99 else 'II'}HDT,{heading(t)},T", *plain(t)[1:]],
    "spare after": lambda t: [*plain(t), *[spare_gps(t)] * (t % 10 > 0)],
    "spare before": lambda t: [*[spare_gps(t)] * (t % 10 > 0), *plain(t)],
    "spare half a second on": lambda t: [*plain(t), *[spare_gps(t, TIMES[t] + ".5")] * (t % 10 > 0)],
    "local time": lambda t: [*plain(t), f"IIZDA,05{TIMES[t][2:]},18,06,2008,,"],
    "spare compass": lambda t: [*plain(t)[:2], *[f"IIHDT,{heading(t, 4)},T"] * (t % 2), rmc(t)],
    "echo": lambda t: [body for body in plain(t) for _ in range(2)],
    "whole cycle twice": lambda t: plain(t) * 2,
    "4.1": lambda t: [*plain(t)[:2], rmc(t, "GN", end="A,V")],
    "2.0": lambda t: [*plain(t)[:2], rmc(t).removesuffix(",A")],
}


@pytest.mark.parametrize("name", TALKERS)
def test_talkers_and_versions_give_each_fix_once(name):
    assert_same_as_plain(stream(TALKERS[name]))


@pytest.mark.parametrize("seed", range(4))
def test_talkers_that_take_turns_at_random_lose_nothing(seed):
    talkers = np.random.default_rng(seed).choice(["GP", "GN", "GL"], ROWS)
    assert_same_as_plain(stream(lambda t: [*plain(t)[:2], rmc(t, talkers[t])]))


@pytest.mark.parametrize(
    "data",
    [
        stream(plain).replace(b"$", b"\\s:mux1,c:1213833480*00\\$"),
        stream(plain).replace(b"\r\n", b",1213833480\r"),
        stream(plain).decode().encode("utf-16"),
        stream(plain) * 2,
    ],
    ids=["tag blocks", "logger's stamp", "utf-16", "twice"],
)
def test_what_surrounds_the_sentences_changes_nothing(data):
    assert_same_as_plain(data)


def test_tag_blocks_are_the_clock_without_a_gps_and_tell_two_compasses_apart():
    lines = [
        f"\\s:{source},c:{1_700_000_000 + tick}*00\\" + sentence(body)
        for tick in range(ROWS)
        for source, body in [("a", f"IIVHW,{heading(tick)},T,,M,,N,9.26,K"), ("b", "IIVHW,7,T,,M,,N,,K")][
            : 1 + tick % 2
        ]
    ]
    readings = read("".join(lines).encode()).readings
    np.testing.assert_allclose(
        readings[["seconds", "speed", "heading"]], [[t, 5, float(heading(t))] for t in range(ROWS)]
    )


def test_what_is_damaged_cut_short_or_void_is_skipped():
    def cycle(tick):
        wind = ["IIMWV,310,T,5.0,M,A", "IIMWV,10,T,50,N,V"]
        return [f"IIVHW,,,,M,{5 + tick / 100:.2f},N,,", f"IIHDT,{100 + tick / 10},T", *wind, rmc(tick)]

    data = (
        stream(cycle).replace(b"5.07,N", b"9.07,N").replace(sentence("IIHDT,102.5,T").encode(), b"$IIHDT,102")
    )
    log = read(data)

    first = log.readings.iloc[0]
    assert first[["speed", "heading", "wind_angle"]].tolist() == [5, 100, -50]
    assert first["wind_speed"] == pytest.approx(5 * 3600 / 1852)
    assert [np.flatnonzero(log.readings[name].isna()).tolist() for name in ("speed", "heading")] == [
        [7],
        [25],
    ]
    assert log.pace.follows[1:].all()
    assert fields(log.notes, "damaged_sentences") == {"count": 2}


def test_a_fix_marked_not_valid_gives_no_speed():
    readings = read(stream(lambda t: [rmc(t, end="N,V" if t == 9 else "A,V")])).readings
    assert np.flatnonzero(readings["speed"].isna()).tolist() == [9]


def test_a_stream_without_times_is_refused():
    with refused("no_times"):
        read(stream(lambda t: plain(t)[:2]))


def test_any_fields_are_read_or_refused():
    random = np.random.default_rng(0)
    kinds = ["RMC", "GGA", "GNS", "GLL", "ZDA", "HDT", "HDG", "VHW", "VTG", "MWV", "MWD", "VWT", "VWR"]
    fields = [
        "",
        "",
        "A",
        "N",
        "E",
        "T",
        "1",
        "-3",
        "nan",
        "1e308",
        "120000",
        "235959.9999999",
        "4629.8",
        "x",
    ]

    def cycle(tick):
        junk = ",".join(random.choice(fields, random.integers(1, 14)))
        return [f"II{random.choice(kinds)},{junk}", *plain(tick)[: random.integers(4)]]

    for _ in range(15):
        with suppress(InputError):
            read(stream(cycle))
