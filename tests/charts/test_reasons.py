from math import log

import pytest

from sportsrisk.charts.reasons import waterfall
from sportsrisk.modelling.score.reasons import Reason, Reasons, ScoreScale


def test_the_waterfall_turns_log_odds_into_chances():
    """Odds of 1 to 4, times 4 and then times 3, are chances of 20%, 50% and 75%."""
    steps = (Reason("Past injury", "yes", log(4)), Reason("Age", "31", log(3)))
    figure = waterfall(Reasons("yes", ScoreScale.LOG_ODDS, 0.75, log(1 / 4), log(3), steps))
    assert list(figure.data[0].base) == pytest.approx([20, 50])
    assert figure.data[0].text == ("+30.0", "+25.0")
    assert [note.text for note in figure.layout.annotations[-2:]] == [
        "Typical: 20%",
        "<b>This person: 75%</b>",
    ]
