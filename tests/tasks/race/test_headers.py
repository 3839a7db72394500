import numpy as np
import pandas as pd
import pytest

from sportsrisk.tables import as_sheet
from sportsrisk.tasks.race.logs.columns import find_columns
from tests.boats import TICKS, read, table
from tests.messages import fields, refused

PER_KNOT = {
    1: ["kn", "kts", "knots"],
    1.852: ["km/h", "kmh", "kph", "km_h_1", "km h-1", "km_per_h"],
    1852 / 3600: ["m/s", "mps", "ms", "m_s", "m·s⁻¹", "m_s_1", "metres per second"],
    1852 / 1609.344: ["mph"],
}


def with_speed(header, size=1, **columns):
    log = table(**columns)
    return log.assign(speed=log["speed"] * size).rename(columns={"speed": header})


def test_a_unit_is_read_in_any_spelling_and_place():
    random = np.random.default_rng(0)
    forms = [
        "{} ({})",
        "{}[{}]",
        "{}_{}",
        "{}.{}",
        "{} in {}",
        "{}_{}_gps",
        "{} {} (GPS)",
        "GPS_{}_{}",
        "{1}_{0}",
    ]
    for size, spellings in PER_KNOT.items():
        for unit in spellings * 2:
            header = random.choice(forms).format(random.choice(["speed", "BOAT_SPEED", "Sog"]), unit)
            speed = read(with_speed(header, size)).readings["speed"]
            np.testing.assert_allclose(speed, table()["speed"], err_msg=header)


@pytest.mark.parametrize("header", ["speedKmh", "speedkmh", "Fahrt km/h", "km/h"])
def test_a_unit_may_run_on_or_follow_a_name_that_is_not_known(header):
    assert read(with_speed(header, 1.852), mapping={"speed": header}).readings["speed"][0] == pytest.approx(5)


@pytest.mark.parametrize(
    "header",
    ["Speed (furlongs/h)", "speed_xyz", "BOAT_SPEED_unk", "SOG (0.1 kn)", "Fart (km/j)", "Fart_km_j"],
)
def test_a_unit_that_is_not_understood_is_asked_for(header):
    log, mapping = with_speed(header, 1.852), {"speed": header}
    with refused("unknown_speed_unit"):
        read(log, mapping=mapping)
    assert read(log, mapping=mapping, units={header: "km/h"}).readings["speed"][0] == pytest.approx(5)


def test_a_wind_speed_in_such_a_unit_is_left_out():
    log = read(table(**{"Wind speed (Bft)": 4}))
    assert log.readings["wind_speed"].isna().all()
    assert fields(log.notes, "unknown_speed_unit")["unit"] == "Bft"


def test_a_sensors_name_is_passed_over_and_another_meaning_is_not():
    decoys = ["TARG_BOAT_SPEED_km_h_1", "Speed (target)", "Speed - tide", "lat_mark", "HEADING_RATE_deg"]
    decoys += ["TRK_COURSE_AXIS_deg", "TWD_MARK_deg", "TWS_max", "Wind angle (apparent)", "TIME_RACE_s"]
    wanted = {
        "time": "TIME_LOCAL_unk",
        "speed": "BOAT_SPEED_km_h_1",
        "heading": "HEADING_deg",
        "wind_speed": "TWS_SGP_km_h_1",
        "wind_direction": "TWD_XQ_deg",
        "latitude": "LATITUDE_GPS_unk",
        "longitude": "LONGITUDE_GPS_unk",
    }
    frame = pd.DataFrame(dict.fromkeys([*decoys, *wanted.values()], TICKS / 100)).assign(TIME_LOCAL_unk=TICKS)
    assert {name: header for name, header in find_columns(as_sheet(frame), {}).items() if header} == wanted
    assert fields(read(frame).notes, "sensor_tag")["tag"] == "xq"
