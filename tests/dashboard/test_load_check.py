"""The Load check page, without a browser."""

import pandas as pd
import pytest

from sportsrisk.dashboard.screens.blood import file
from tests.pages import press, run, text, the, uploaded

FILE = {"blood.tab": "A squad's file"}


@pytest.mark.parametrize(
    ("ck", "sex", "is_asked"), [("600", None, True), ("600", "female", False), ("30000", None, False)]
)
def test_the_sex_is_asked_for_only_where_a_limit_depended_on_it(open_page, ck, sex, is_asked):
    app = open_page("load_check")
    the(app.checkbox, "No symptoms").check()
    the(app.text_input, "CK (U/L)").input(ck)
    the(app.selectbox, "Sex").select(sex)
    assert ("Give the sex under More" in text(press(app, "Check"))) == is_asked


def test_a_hold_for_a_doubt_gives_its_reason_unasked_and_a_routine_one_does_not(open_page):
    blood = pd.DataFrame(
        {"Name": ["Al", "Bo"], "Sex": "m", "CK": 150, "Urea": [7.1, 5], "Hb": 150, "Rack": [None, "B2"]}
    )
    app = open_page("load_check", tab=FILE, state=uploaded("blood.file", blood))
    assert "2 hold" in app.subheader[0].value
    assert "**Bo** :small[" in text(app) and "**Al** :small[" not in text(app)
    the(app.toggle, "Show every reason").set_value(True)
    assert "**Al** :small[" in text(run(app))


def test_a_rerun_does_not_look_for_the_columns_again(open_page, monkeypatch):
    blood = pd.DataFrame({"Name": ["Al"], "CK": 150, "Urea": 5, "Hb": 150})
    app = open_page("load_check", tab=FILE, state=uploaded("blood.file", blood))
    monkeypatch.delattr(file, "read_blood")
    assert run(app).subheader[0].value == "1 raise"
