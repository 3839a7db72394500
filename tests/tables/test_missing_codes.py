import numpy as np
import pytest

from sportsrisk.tables import Variable, describe
from sportsrisk.tables.parse.missing_codes import find_codes
from tests.spreadsheets import column_of, listed, readings_of

RANDOM = np.random.default_rng(0)
FORCES, RATINGS = RANDOM.normal(330, 50, 200).round(), RANDOM.integers(1, 6, 200)


@pytest.mark.parametrize(
    ("values", "added", "codes"),
    [
        (FORCES, [-99], (-99,)),
        (FORCES, [999, 999, -99], (-99, 999)),
        (RATINGS, [-9, -9, 88, 88, 99], (-9, 88, 99)),
        (RATINGS, [9, 9], ()),
        (RANDOM.integers(95, 100, 200), [], ()),
        (RANDOM.integers(7, 10, 200), [], ()),
        (RANDOM.integers(-1, 2, 200), [], ()),
        (RANDOM.integers(0, 35, 200), [-8, -8], ()),
        (RANDOM.integers(1985, 2020, 200), [0, 0], (0,)),
        (RATINGS, [9], ()),
        (np.zeros(50), [9] * 20, ()),
        (RANDOM.normal(80, 10, 200).round(), [99, 99, 88], ()),
        (RANDOM.normal(900, 200, 200).round(), [999], ()),
        (RANDOM.normal(0, 60, 200).round(), [-99, -9, -1], ()),
        (FORCES[:5], [999], ()),
    ],
)
def test_a_code_stands_apart_from_its_column(values, added, codes):
    assert find_codes(np.array([*values, *added], float)) == codes


def test_no_code_is_found_among_ordinary_measurements():
    random = np.random.default_rng(1)
    centres = random.choice([5, 10, 75, 100, 800, 1000], 300)
    assert not any(find_codes(random.normal(centre, centre / 5, 60).round()) for centre in centres)


def test_an_unfilled_placeholder_is_neither_a_slip_nor_a_category():
    cells = ["SS", "30", "SS", "SS", "12", "XX"]
    assert describe(column_of("Seconds", cells), [])["Seconds"].kind == "number"
    readings = readings_of(Variable("seconds", "Seconds"), cells)
    assert listed(readings.values["seconds"]) == [None, 30, None, None, 12, None]
    assert readings.problems.empty
