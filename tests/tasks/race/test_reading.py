import numpy as np
import pandas as pd
import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.race.logs.columns import find_columns
from tests.boats import ROWS, TICKS, moments, read, table
from tests.messages import codes, fields


@pytest.mark.parametrize(
    "time",
    [
        moments("2024-07-16 23:58").strftime("%Y-%m-%dT%H:%M:%S+03:00"),
        moments("2024-07-16 23:58"),
        moments("2024-01-02 11:58").strftime("%d/%m/%y %I:%M:%S %p"),
        moments("12:58").strftime("%I:%M:%S"),
        moments("23:58").strftime("%H%M%S"),
        moments("12:58").strftime("%M:%S.0"),
        1_721_137_517 + TICKS,
        1_721_137_517_000 + 1000 * TICKS,
        1_721_137_517_000_000 + 1_000_000 * TICKS,
        (45489.5 + TICKS / 86400).round(6),
        TICKS + np.random.default_rng(0).uniform(-0.1, 0.1, ROWS),
    ],
    ids=lambda time: str(time[1]),
)
def test_any_clock_reads_as_one_row_a_second(time):
    log = read(table(time=time))
    np.testing.assert_allclose(log.readings["seconds"], TICKS, atol=0.2)
    assert log.pace.follows[1:].all()
    assert log.pace.horizon == "the next second"


def test_a_clock_is_found_under_any_name():
    log = table(time=moments("12:00").strftime("%H:%M:%S")).rename(columns={"time": "Uhrzeit"})
    assert read(log).sources["Time"] == '"Uhrzeit"'


def test_a_second_day_comes_after_the_first():
    time = moments("2024-07-16 17:00") + pd.to_timedelta(17 * (TICKS >= 200), "h")
    log = read(table(time=time))
    assert log.readings["seconds"].is_monotonic_increasing
    assert np.flatnonzero(~log.pace.follows).tolist() == [0, 200]


def test_late_stamps_are_no_gaps_but_a_long_silence_is():
    late = TICKS + (TICKS % 10 == 3) + 60 * (TICKS >= 200)
    log = read(table(time=late))
    assert log.pace.kind == "jittery"
    assert np.flatnonzero(~log.pace.follows).tolist() == [0, 200]


def test_a_clock_without_seconds_still_gives_a_row_a_second():
    log = read(table(time=moments("12:00").strftime("%H:%M")))
    assert log.pace.follows[1:].all()
    assert log.pace.step == pytest.approx(1, abs=0.25)


def test_no_change_spans_a_lost_row():
    log = read(table().drop(index=[100]))
    assert np.flatnonzero(np.isnan(log.change("speed"))).tolist() == [99, ROWS - 2]
    np.testing.assert_allclose(log.change("heading")[100:-1], 0.1)


@pytest.mark.parametrize("whole_seconds", [True, False])
def test_a_fast_log_keeps_the_last_row_of_each_second(whole_seconds):
    tenths = np.arange(ROWS * 10)
    time = tenths // 10 if whole_seconds else tenths / 10
    log = read(pd.DataFrame({"time": time, "sog": 5 + tenths / 1e4, "cog": 90 + tenths / 1e3}))
    np.testing.assert_allclose(log.readings["speed"], 5 + tenths[9::10] / 1e4)


def test_a_slow_log_says_what_next_means():
    assert read(table(time=5 * TICKS)).pace.horizon == "the next reading (5 s later)"


def test_newest_first_is_reversed():
    pd.testing.assert_frame_equal(read(table()[::-1]).readings, read(table()).readings)


def test_impossible_values_and_spikes_go_and_a_lasting_change_stays():
    log = table()
    log.loc[50, "speed"], log.loc[[100, 101], "speed"], log.loc[150, "heading"] = 999, 19, 180
    log.loc[200:, "speed"] += 10
    log = read(log)

    assert np.flatnonzero(log.readings["speed"].isna()).tolist() == [50, 100, 101, 200, 201, 202]
    assert np.flatnonzero(log.readings["heading"].isna()).tolist() == [150]
    assert fields(log.notes, "impossible")["row"] == 50


@pytest.mark.parametrize(
    ("time", "speed", "heading", "wind"),
    [
        ("Utc", "BSP", "HDG", "TWS"),
        ("ISODateTimeUTC", "SOG (kts)", "COG", "Wind speed [m/s]"),
        ("GPS Time", "GPS Speed", "Heading (T)", "trueWindSpeed"),
        ("timestamp_ms", "sog_kts", "hdg_true", "tws_kn"),
        ("Date/Time", "SOG - Speed over Ground", "navigation.headingMagnetic", "TW_speed"),
    ],
)
def test_columns_are_found_among_decoys(time, speed, heading, wind):
    decoys = ("Target speed", "Tide direction", "Wind gust", "Time to line")
    found = find_columns(
        as_sheet(pd.DataFrame(dict.fromkeys((*decoys, time, speed, heading, wind), TICKS))), {}
    )
    assert {name: header for name, header in found.items() if header} == {
        "time": time,
        "speed": speed,
        "heading": heading,
        "wind_speed": wind,
    }


def test_the_gps_stands_in_for_a_dead_or_patchy_instrument_unless_the_user_says_otherwise():
    log = as_sheet(
        table(speed=0.0, sog=5 + TICKS / 100, heading=np.where(TICKS % 5, TICKS, np.nan), cog=TICKS)
    )
    assert [find_columns(log, {})[name] for name in ("speed", "heading")] == ["sog", "cog"]
    assert find_columns(log, {"heading": "HEADING"})["heading"] == "heading"


def test_units_are_converted_when_stated_and_named_when_assumed():
    log = table(heading=np.radians(90 + TICKS / 10)).rename(columns={"speed": "speed (m/s)"})
    assumed, stated = read(log), read(log, units={"heading": "rad"})

    assert assumed.readings["speed"][0] == pytest.approx(5 * 3600 / 1852)
    assert assumed.sources["Heading"] == '"heading", taken to be in degrees'
    assert "maybe_radians" in codes(assumed.notes)
    assert stated.readings["heading"][0] == pytest.approx(90)


def test_true_wind_comes_from_the_wind_triangle():
    first = read(table(aws=5 * np.sqrt(2), awa=315.0)).readings.iloc[0]
    assert (first["wind_speed"], first["wind_angle"]) == pytest.approx((5, -90))


@pytest.mark.parametrize(
    ("latitude", "longitude"),
    [
        (-33 - TICKS / 36000, np.full(ROWS, 151.2)),
        ([f"{3300 + tick / 600:.6f}S" for tick in TICKS], ["15112.0000E"] * ROWS),
    ],
)
def test_positions_alone_give_speed_and_course(latitude, longitude):
    # A minute of latitude is a nautical mile, so a minute in 600 s is 6 knots.
    readings = read(pd.DataFrame({"time": TICKS, "lat": latitude, "lon": longitude})).readings[1:]
    np.testing.assert_allclose(readings["speed"], 6, atol=0.01)
    np.testing.assert_allclose(readings["heading"], 180)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (table().drop(columns="heading"), "no column was found for heading.*heading='COL'"),
        (table()[:40], "has 40"),
        (table(time=TICKS / 10), "30 different times"),
        (table().sample(frac=1, random_state=0), "not in time order"),
        (table(time="noon"), "no column was found for time"),
    ],
)
def test_an_unusable_log_is_refused_with_a_remedy(log, message):
    with pytest.raises(InputError, match=message):
        read(log)
