import numpy as np
import pytest

from sportsrisk.charts.blood import gauge


def words(figure):
    return " ".join(annotation.text for annotation in figure.layout.annotations)


@pytest.mark.parametrize(
    ("status", "value", "degrees"), [("reduce", -1, 180), ("hold", 0, 90), ("raise", 0.5, 45)]
)
def test_the_needle_points_at_the_value_beside_its_word(status, value, degrees):
    figure = gauge(status, value)
    (needle,) = figure.select_traces({"name": "needle"})
    assert np.degrees(np.arctan2(needle.y[1], needle.x[1])) == pytest.approx(degrees)
    assert status.title() in words(figure)


@pytest.mark.parametrize(("status", "word"), [("refer", "STOP"), ("", "No status")])
def test_a_referral_and_no_status_have_no_needle(status, word):
    figure = gauge(status, np.nan)
    assert word in words(figure) and not list(figure.select_traces({"name": "needle"}))
