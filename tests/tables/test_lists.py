"""Tick-box answers, whose options may hold commas."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sportsrisk.tables import describe, read_variables
from sportsrisk.tables.parse.levels import MOST_MULTI_LEVELS, RARE
from tests.spreadsheets import column_of

OPTIONS = ("Knee (ACL, MCL, meniscus)", "Foot, ankle or shin", "Hamstring", "Back")


def ticked(cells):
    sheet = column_of("Past injuries", cells)
    variable = describe(sheet, [])["Past injuries"]
    readings = read_variables(sheet, [variable])
    return variable, [set(variable.levels_in(mask)) for mask in readings.values["Past injuries"]]


@pytest.mark.parametrize("separator", [", ", ";", " | "])
@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.sets(st.sampled_from(OPTIONS)), max_size=20))
def test_each_option_is_found_whole(separator, drawn):
    rows = [*({option} for option in OPTIONS), set(OPTIONS), set(OPTIONS[1:]), set(OPTIONS[::2]), *drawn]
    cells = [separator.join(one for one in OPTIONS if one in row) or "None" for row in rows]
    variable, read = ticked(cells)
    assert set(variable.levels) == set(OPTIONS)
    assert read == rows


def test_rare_answers_are_pooled_and_none_is_dropped():
    sports = [f"sport {first}{second}" for first in "abcdefgh" for second in "abcdefghij"]
    variable, read = ticked([*(f"running; {sport}" for sport in sports), *sports[:60], "running"])
    assert len(variable.levels) == MOST_MULTI_LEVELS
    assert read[79] == {"running", RARE}
    assert all(read)
