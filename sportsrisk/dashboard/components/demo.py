"""Building the Demo in the background, while its pages are already in use."""

from datetime import date, timedelta
from functools import partial

import streamlit as st

from sportsrisk.club.demo.progress import NETWORK, steps_done
from sportsrisk.dashboard.server import jobs, session

# Most pages need the first two, so they show progress everywhere.
WATCHED, UNWATCHED = ("squad", "injury"), ("load", "exercise", "motivation")
_WHAT = {"squad": "a simulated season", NETWORK: "the full exercise model"}


def prepare_demo() -> None:
    """Start the next step, if there is one. Once all are done, this is a single look-up."""
    done = steps_done()
    step = next((step for step in (*WATCHED, *UNWATCHED) if step not in done), None)
    if step in WATCHED:
        st.caption("The Demo is being set up, this once. Its pages fill in as it goes.")
        _watch(step)
        return
    if date.today() - date.fromisoformat(done["squad"]) >= timedelta(weeks=1):
        from sportsrisk.club.demo.calendar import catch_up

        catch_up()
    if step and jobs.state(key := _job_key(step)) is None:
        jobs.start(key, partial(_build, step), _message(step))


def ensure_demo_model(task: str) -> bool:
    """For a page that needs the Demo's model of `task`: False, with its progress shown, until it is there."""
    if not session.in_demo() or task in steps_done():
        return True
    if task not in WATCHED:
        _watch(task)
    return False


def offer_demo_network() -> None:
    """It needs TensorFlow, so it is trained only for whoever asks."""
    if not session.in_demo() or NETWORK in steps_done():
        return
    label = "Train the full model, which also tries a neural network"
    if jobs.state(_job_key(NETWORK)) or st.button(label, type="tertiary", icon=":material/neurology:"):
        _watch(NETWORK)


def _watch(step: str) -> None:
    if jobs.run(_job_key(step), partial(_build, step), _message(step)):
        st.rerun()


def _build(step: str) -> bool:
    from sportsrisk.club.demo.building import build

    build(step)
    return True


def _message(step: str) -> str:
    return f"Setting up the Demo: {_WHAT.get(step, f'the {step} model')}"


def _job_key(step: str) -> str:
    """For a step that is still to do. If its job ended well, a restore has undone it, so it may run again."""
    key = f"demo-{step}"
    if jobs.state(key) == "done":
        jobs.forget(key)
    return key
