import threading

import pytest
from streamlit.testing.v1 import AppTest

from sportsrisk import progress
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from tests.people import sign_in_as


def page():
    import streamlit as st

    from sportsrisk.dashboard.components import jobs

    if st.button("Start"):
        jobs.start("job", st.session_state["work"])
    st.text(jobs.watch("job"))


@pytest.fixture
def tab(monkeypatch):
    """Opens the page as the given actor, or as the one user of a machine without accounts."""
    monkeypatch.setattr(jobs, "_jobs", {})

    def open_page(work=None, actor=None):
        monkeypatch.setattr(session, "token", lambda: actor and actor.token)
        app = AppTest.from_function(page, default_timeout=30)
        app.session_state["work"] = work
        return app.run().button[0].click().run() if work else app.run()

    return open_page


def until(release):
    def work():
        while not release.wait(0.01):
            progress.report("Halfway", 0.5, {"loss": [2.0, 1.0]})
        return f"done in the {session.actor().workspace}"

    return work


def finish():
    assert all(job.ended.wait(30) for job in list(jobs._jobs.values()))


def test_a_job_shows_progress_outlives_its_tab_and_is_handed_over(tab):
    release = threading.Event()
    first = tab(until(release))
    assert first.get("progress")[0].proto.text == "Halfway" and first.get("plotly_chart")
    release.set()
    finish()
    second = tab()
    assert second.text[0].value == second.run().text[0].value == "done in the demo"
    assert jobs._jobs == {}


def test_cancel_stops_the_work(tab):
    app = tab(until(threading.Event()))
    app.button(key="cancel:job").click().run()
    finish()
    assert app.run().info[0].value == "Cancelled."


def test_a_job_is_its_users_alone(tab):
    release, lee, kim = threading.Event(), sign_in_as("doctor", name="lee"), sign_in_as("doctor", name="kim")
    tab(until(release), lee)
    assert not tab(actor=kim).get("progress")
    release.set()
    finish()
    assert [tab(actor=who).text[0].value for who in (kim, lee)] == ["None", "done in the club"]


@pytest.mark.parametrize(
    ("error", "shown"),
    [(InputError("odd_row", "Row 3 is odd"), "Row 3 is odd"), (KeyError("urea 9"), widgets.UNEXPECTED)],
)
def test_only_a_message_for_the_user_is_shown(tab, error, shown):
    def fail():
        raise error

    app = tab(fail)
    finish()
    assert app.run().error[0].value == shown


def test_a_result_that_nobody_collects_is_freed(tab, monkeypatch):
    release, lee, kim = threading.Event(), sign_in_as("doctor", name="lee"), sign_in_as("doctor", name="kim")
    tab(until(release), lee)
    release.set()
    finish()
    monkeypatch.setattr(jobs, "UNWATCHED_KEPT_S", -1)
    tab(actor=kim)
    assert jobs._jobs == {}
