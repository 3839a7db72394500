import numpy as np
import pandas as pd
import pytest

from tests.boats import ROWS, TICKS, moments, read, table
from tests.messages import fields


@pytest.mark.parametrize("seed", range(6))
def test_overlapping_exports_and_doubled_rows_read_as_the_clean_log(seed):
    random = np.random.default_rng(seed)
    # A minute a row, so that an overlap sets the clock back by hours.
    clean = table(time=(pd.Timestamp("2024-07-16 21:00") + pd.to_timedelta(TICKS * 61, "s")).astype(str))
    ends = [*np.sort(random.integers(50, ROWS, 3)), ROWS]
    starts = [0, *(random.integers(end) for end in ends[:-1])]
    rows = np.concatenate([TICKS[start:end] for start, end in zip(starts, ends, strict=True)])
    rows = np.repeat(rows, random.integers(1, 4, len(rows)))

    log = read(clean.iloc[rows])
    pd.testing.assert_frame_equal(log.readings, read(clean).readings)
    assert fields(log.notes, "repeated_rows") == {"count": len(rows) - ROWS}


def test_a_jittery_clock_keeps_two_readings_that_happen_to_agree():
    log = table(time=TICKS + (TICKS % 10 == 3))
    log.iloc[4] = log.iloc[3]
    assert len(read(log).readings) == ROWS


def test_a_second_race_on_a_restarted_clock_is_no_repeat():
    assert len(read(pd.concat([table(), table(speed=6.0)])).readings) == 2 * ROWS


def test_the_same_times_on_another_day_are_no_repeat():
    days = [table(time=moments(f"2024-07-{day} 12:00").astype(str)) for day in (16, 17)]
    assert len(read(pd.concat(days)).readings) == 2 * ROWS
