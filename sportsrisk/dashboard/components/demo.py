"""Building the Demo in the background, while its pages are already in use."""

from datetime import date, timedelta
from functools import partial

import streamlit as st

from sportsrisk.club.demo.building import FIRST_STEPS, LATER_STEPS, build
from sportsrisk.club.demo.calendar import catch_up
from sportsrisk.club.demo.progress import NETWORK, season_day, steps_done
from sportsrisk.dashboard.components import jobs
from sportsrisk.dashboard.server import session

_STEP_TITLES = {"squad": "a simulated season", NETWORK: "the full exercise model"}


def prepare_demo() -> None:
    """Start the next step, if there is one. The first steps show their progress on every page."""
    done = steps_done()
    step = next((step for step in (*FIRST_STEPS, *LATER_STEPS) if step not in done), None)
    if step in FIRST_STEPS:
        st.caption("The Demo is being set up, this once. Its pages fill in as it goes.")
        _watch(step)
        return
    if date.today() - season_day() >= timedelta(weeks=1):
        catch_up()
    if step and jobs.state(key := _job_key(step)) is None:
        jobs.start(key, partial(_build, step), _message(step))


def ensure_demo_model(task: str | None = None) -> bool:
    """Return False, with progress shown, while the Demo builds its model of `task`, or else its first."""
    step = task or FIRST_STEPS[-1]
    if not session.in_demo() or step not in (*FIRST_STEPS, *LATER_STEPS) or step in steps_done():
        return True
    if step in LATER_STEPS:
        _watch(step)
    return False


def offer_demo_step(step: str, label: str, icon: str) -> None:
    """Offer a step of the Demo that runs only on request."""
    if not session.in_demo() or step in steps_done():
        return
    if jobs.state(_job_key(step)) or st.button(label, type="tertiary", icon=icon):
        _watch(step)


def _watch(step: str) -> None:
    if jobs.run(_job_key(step), partial(_build, step), _message(step)):
        st.rerun()


def _build(step: str) -> bool:
    build(step)
    return True


def _message(step: str) -> str:
    return f"Setting up the Demo: {_STEP_TITLES.get(step, f'the {step} model')}"


def _job_key(step: str) -> str:
    """Name the job of a step that is still to do. If it once ended well, a restore has undone it since."""
    key = f"demo-{step}"
    if jobs.state(key) == "done":
        jobs.forget(key)
    return key
