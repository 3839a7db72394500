"""Durations, times of day and values with a side are numbers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sportsrisk.tables import describe, read_variables
from sportsrisk.tables.parse.notations import in_notation
from tests.spreadsheets import column_of, listed


def inferred(header, cells):
    sheet = column_of(header, cells)
    variable = describe(sheet, [])[header]
    return variable, read_variables(sheet, [variable])


@pytest.mark.parametrize(
    ("header", "cells", "unit", "expected"),
    [
        ("3 km time", ["10:30", "14:05", "9:59.5"], "s", [630, 845, 599.5]),
        ("Half marathon", ["1:48:59", "0:58:00", "59:30"], "s", [6539, 3480, 3570]),
        ("3 km time (min)", ["10:30", "14:15"], "min", [10.5, 14.25]),
        ("Run", ["10m30s", "11’05”", "1h 02m 03s"], "s", [630, 665, 3723]),
        ("Sleep", ["7:30", "8:15", "6:00"], "h", [7.5, 8.25, 6]),
        ("Bedtime", ["22:30", "0:30", "11:45 pm"], "h", [22.5, 24.5, 23.75]),
        ("Asymmetry", ["11.4 L", "5.9 R", "0", "R 3"], "", [-11.4, 5.9, 0, 3]),
        ("Hop", ["11.4% left", "5.9% (R)"], "%", [-11.4, 5.9]),
    ],
)
def test_a_column_is_read_in_its_own_notation(header, cells, unit, expected):
    variable, readings = inferred(header, cells)
    assert (variable.kind, variable.unit) == ("number", unit)
    assert listed(readings.values[header]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Level", ["L4", "L5", "L4", "R1"]),
        ("Time", ["08:30", "09:15", "10:00"]),
        ("Water", ["2.5 L", "3.1 L"]),
    ],
)
def test_names_litres_and_the_hour_of_a_test_have_no_notation(header, cells):
    assert not describe(column_of(header, cells), [])[header].notation


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("3 km time", ["10:30", "11:42", "12:10", "13:00", "12"]),
        ("Asymmetry", ["11.4 L", "5.9 R", "2.0 R", "1.5 L", "7.5"]),
    ],
)
def test_a_bare_number_among_them_is_named_and_not_guessed(header, cells):
    _, readings = inferred(header, cells)
    assert readings.problems["row"].tolist() == [4]
    assert readings.values[header].isna().tolist() == [False] * 4 + [True]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(60, 3599), min_size=2, max_size=20))
def test_minutes_and_seconds_go_there_and_back(seconds):
    cells = [f"{one // 60}:{one % 60:02}" for one in seconds]
    variable, readings = inferred("Run", cells)
    assert listed(readings.values["Run"]) == seconds
    assert [in_notation(variable, one) for one in seconds] == cells


@pytest.mark.parametrize(
    ("header", "expected"), [("Session", [45, 90, 140, None]), ("Session (min)", [45, 90, 140, 140])]
)
def test_one_time_among_plain_numbers_leaves_them_as_they_are(header, expected):
    assert listed(inferred(header, ["45", "90", "140", "2:20"])[1].values[header]) == expected
