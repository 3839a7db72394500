import pytest
from streamlit.testing.v1 import AppTest

from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.navigation import SCREENS
from sportsrisk.dashboard.server import session
from tests.pages import run
from tests.squad import CLUB


@pytest.fixture
def open_page(monkeypatch):
    """Opens one page alone, so there is no other to link or go to."""
    monkeypatch.setattr(widgets, "link", lambda *_: None)
    monkeypatch.setattr(widgets, "go_to", lambda *_: None)
    monkeypatch.setattr(jobs, "NO_BAR_WITHIN_S", 60)

    def open_as(name, actor=CLUB, tab=None, state=None):
        monkeypatch.setattr(session, "actor", lambda: actor)
        app = AppTest.from_file(SCREENS[name].path, default_timeout=60)
        app.tab = tab or {}
        for key, value in (state or {}).items():
            app.session_state[key] = value
        return run(app)

    return open_as
