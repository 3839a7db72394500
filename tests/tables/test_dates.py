from datetime import datetime

import pytest

from sportsrisk.tables import ChoiceNeededError, describe, read_table, read_variables
from tests.messages import refused
from tests.spreadsheets import CK, DATE, column_of, listed, readings_of, sheet_of


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-15", "2024/3/15", "20240315", "15/03/2024", "3/15/24", "15.03.2024", "15-03-2024"),
        *("15 Mar 2024", "15-Mar-24", "March 15th, 2024", "Friday, 15 March 2024", "15. März 2024"),
        *("45366", "45366.0", "2024-03-15T00:00:00Z", "3/15/2024 12:00 AM"),
    ],
)
def test_spellings(text):
    assert describe(column_of("Date", [text]), [])["Date"].kind == "date"
    assert listed(readings_of(DATE, [text]).values["date"]) == [datetime(2024, 3, 15)]


def test_the_time_is_kept_as_the_clock_showed_it():
    readings = readings_of(DATE, ["2019/07/03 11:48:07 PM GMT+5:30", "43649.75"])
    assert listed(readings.values["date"]) == [datetime(2019, 7, 3, 23, 48, 7), datetime(2019, 7, 3, 18)]


@pytest.mark.parametrize(("other", "month"), [("13/02/2024", 2), ("02/13/2024", 1)])
def test_another_cell_settles_the_order(other, month):
    sheet = column_of("date", ["01/02/2024", other])
    assert read_variables(sheet, [DATE]).values["date"][0].month == month
    assert read_variables(sheet.take([0]), [DATE]).values["date"][0].month == month


@pytest.mark.parametrize("others", [["03/04/2024"], ["13/02/2024", "02/13/2024"], ["2024-02-20"]])
def test_an_unsettled_order_is_asked_about(others):
    cells = ["01/02/2024", *others]
    with refused("which_date_order", r"cell B2.*01/02/2024", kind=ChoiceNeededError) as caught:
        readings_of(DATE, cells)
    assert (caught.value.option, list(caught.value.candidates)) == ("day_first", [True, False])
    assert readings_of(DATE, cells, day_first=True).values["date"][0].month == 2
    assert readings_of(DATE, cells, day_first=False).values["date"][0].month == 1


def test_an_unsettled_column_that_is_not_used_blocks_nothing():
    text = "born,ck\n01/02/2004,300\n"
    assert read_variables(sheet_of(text), [CK]).values["ck"][0] == 300
    with pytest.warns(UserWarning, match="stays text until you pass day_first"):
        assert read_table(text.encode())["born"][0] == "01/02/2004"


def test_what_is_no_date_is_reported():
    readings = readings_of(DATE, ["2024-02-30", "2024", "soon", "n/a", "2024-02-29"])
    assert readings.values["date"].notna().tolist() == [False] * 4 + [True]
    assert readings.problems["row"].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["14-03-25", "15-03-25", "02-04-25", "28-04-25"], datetime(2025, 3, 14)),
        (["98-03-14", "99-11-02"], datetime(1998, 3, 14)),
        (["14/03/98", "02/11/03"], datetime(1998, 3, 14)),
    ],
)
def test_the_column_settles_where_a_two_digit_year_stands(cells, first):
    assert readings_of(DATE, cells).values["date"][0] == first


@pytest.mark.parametrize(
    "cells", [["25-03-14", "25-03-24"], ["26-02-16", "26-02-23", "26-03-02"], ["25-03-24"]]
)
def test_a_year_that_may_come_first_is_asked_about(cells):
    with refused("which_year", kind=ChoiceNeededError):
        readings_of(DATE, cells)
    assert readings_of(DATE, cells, year_first=True).values["date"][0].year == 2000 + int(cells[0][:2])
    assert readings_of(DATE, cells, year_first=False).values["date"][0].year == 2000 + int(cells[0][-2:])


def test_no_order_is_taken_that_puts_a_lone_date_in_the_future():
    with refused("which_year"):
        readings_of(DATE, [f"{datetime.now().year % 100 - 1}-01-{min(datetime.now().year % 100 + 3, 31)}"])
