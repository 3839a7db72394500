import numpy as np
import pandas as pd
import pytest

from tests.boats import TICKS, read, table
from tests.messages import codes

CLEAN = table(twd=30)


def magnetic(header="HDM", by=-12, **columns):
    return table(heading=(CLEAN["heading"] - by) % 360, **columns).rename(columns={"heading": header})


@pytest.mark.parametrize(
    "log",
    [
        magnetic("Heading (M)", twd=30, variation=-12),
        magnetic("Heading (°M)", twd=30, variation="12 W"),
        magnetic("hdg_mag", twd=30, variation="12.0°W"),
        magnetic("Compass", twd=30, mag_var=12, mag_var_dir="W"),
        magnetic(twd=30, **{"Variation (W)": 12}),
        magnetic(twd=30, **{"Variation (deg W)": 12}),
        magnetic(twd=30, **{"Variation west": 12}),
        magnetic(twd=30, declination=np.where(TICKS % 50 == 20, -12, np.nan)),
        magnetic(**{"TWD (M)": 42, "Magnetic variation": -12}),
        magnetic("Heading magnetic", twd=30, heading_true=CLEAN["heading"]),
        table(twd_mag=42, variation=-12).rename(columns={"heading": "COG"}),
    ],
    ids=lambda log: " ".join(log.columns[2:]),
)
def test_a_table_reads_as_its_true_twin(log):
    pd.testing.assert_frame_equal(read(log).readings, read(CLEAN).readings, atol=1e-6)


def test_any_variation_gives_the_same_wind_angle():
    for variation in np.random.default_rng(0).uniform(-40, 40, 5).round(1):
        readings = read(magnetic(by=variation, twd=30, variation=variation)).readings
        np.testing.assert_allclose(readings["wind_angle"], 40 - TICKS / 10, atol=1e-6)


@pytest.mark.parametrize("wind", [{"twd_mag": 42}, {"twa": 40 - TICKS / 10}], ids=["magnetic", "angle"])
def test_without_a_variation_the_wind_that_suits_the_heading_is_taken(wind):
    log = read(magnetic(twd=30, **wind))
    np.testing.assert_allclose(log.readings["wind_angle"], 40 - TICKS / 10, atol=1e-6)
    assert "magnetic_headings" in codes(log.notes)


@pytest.mark.parametrize("log", [magnetic(twd=30), table(twd_mag=42).rename(columns={"heading": "COG"})])
def test_two_norths_are_never_mixed(log):
    log = read(log)
    assert log.readings["wind_angle"].isna().all()
    assert "norths_differ" in codes(log.notes)


def test_a_heading_that_names_no_north_is_not_turned_and_the_notes_say_so():
    log = read(table(twd=30, variation=-12))
    pd.testing.assert_frame_equal(log.readings, read(CLEAN).readings)
    assert "north_assumed" in codes(log.notes)
