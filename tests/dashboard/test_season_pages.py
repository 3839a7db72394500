"""The Squad board, the Athlete page and the Injury log, clicked through without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from sportsrisk.club.athletes import list_athletes
from sportsrisk.club.decisions import decide
from sportsrisk.club.injury_log import get_log
from sportsrisk.dashboard import session, widgets
from sportsrisk.dashboard.navigation import SCREENS
from tests.people import sign_in_as
from tests.squad import CLUB, ago, cell_of, store


@pytest.fixture
def open_page(monkeypatch):
    """Opens one page alone, so there is no other to link or go to."""
    monkeypatch.setattr(widgets, "link", lambda *_: None)
    monkeypatch.setattr(widgets, "go_to", lambda *_: None)

    def open_as(name, actor=CLUB, tab=None):
        monkeypatch.setattr(session, "actor", lambda: actor)
        app = AppTest.from_file(SCREENS[name].path, default_timeout=60)
        app.tab = tab or {}
        return run(app)

    return open_as


def run(app):
    for key, label in app.tab.items():
        app.session_state[key] = label
    app.run()
    assert not app.exception
    return app


def the(elements, label):
    return next(element for element in elements if element.label == label)


def press(app, label):
    the(app.button, label).click()
    return run(app)


def text(app):
    return " ".join(element.value for element in app.markdown).replace("\\", "")


def test_the_board_filters_and_pages_a_large_squad(open_page):
    for number in range(30):
        store(f"P{number}", "reduce" if number == 29 else "raise")
    app = open_page("squad")
    names = [button.label for button in app.button if button.key.startswith("open:")]
    assert (len(names), names[0]) == (25, "**P29**")
    app.text_input[0].input("p2")
    assert sum(button.key.startswith("open:") for button in run(app).button) == 11


def test_a_coach_reads_the_advice_but_not_the_reason(open_page):
    store("Al", "raise", note="Marker note")
    decide(CLUB, cell_of("Al").result_id, "reduce", "Private reason", "Pool work only.")
    app = open_page("squad", sign_in_as("coach"))
    assert "Pool work only." in text(app) and "Reduce" in text(app)
    assert "Private reason" not in text(app) and "Marker note" not in text(app) and not app.button


def test_an_override_without_a_reason_is_refused_in_place(open_page):
    store("Al", "refer")
    app = open_page("athlete", tab={"athlete.tab": "History"})
    the(app.selectbox, "Load status").select("hold")
    assert "Give a reason" in press(app, "Save decision").error[0].value
    assert cell_of("Al").status == "refer"
    app.text_area[0].input("Retested")
    assert "Overridden by" in text(press(app, "Save decision"))
    assert app.dataframe[-1].value[["Result", "Decision", "Reason"]].iloc[0].tolist() == [
        "Refer",
        "Hold",
        "Retested",
    ]


def test_erasing_needs_the_athletes_name(open_page):
    store("Al", "hold")
    app = open_page("athlete", tab={"athlete.tab": "Their data"})
    assert the(app.button, "Erase for good").disabled
    the(app.text_input, "Type their name to confirm").input("Al")
    press(run(app), "Erase for good")
    assert list_athletes(CLUB) == []


def test_a_typed_injury_and_typed_hours_make_a_rate(open_page):
    store("Al", "hold")
    app = open_page("injury_log", tab={"log.tab": "Add"})
    the(app.selectbox, "Athlete").select("Al")
    the(app.selectbox, "Body region").select("calf")
    the(app.date_input, "Date of injury").set_value(ago(7))
    press(app, "Log the injury")
    app.multiselect[0].select("Al")
    app.number_input[0].set_value(200.0)
    press(app, "Log the hours")

    app = open_page("injury_log", tab={"log.tab": "Injuries"})
    app.selectbox[0].select(1)
    press(run(app), "Save return")
    assert get_log(CLUB).injuries["returned_on"].dt.date.tolist() == [ago(0)]

    app = open_page("injury_log")
    assert app.metric[0].value == "5.0"
    assert "0.1 to 27.9" in text(app) and "30 days lost" in text(app)
