"""Building the Demo in the background, while its pages are already in use."""

from functools import partial

import streamlit as st

from sportsrisk.club.demo_progress import steps_done
from sportsrisk.dashboard import jobs, session

# Most pages need the first two, so they show progress everywhere. The exercise model needs TensorFlow, so it
# is in neither list: it is trained only when a page asks for it.
WATCHED, UNWATCHED = ("squad", "injury"), ("load", "motivation")


def prepare_demo() -> None:
    """Start the next step, if there is one. Once all are done, this is a single look-up."""
    done = steps_done()
    step = next((step for step in (*WATCHED, *UNWATCHED) if step not in done), None)
    if step in WATCHED:
        st.caption("The Demo is being set up, this once. Its pages fill in as it goes.")
        _watch(step)
    elif step and jobs.state(key := _job_key(step)) is None:
        jobs.start(key, partial(_build, step), _message(step))


def ensure_demo_model(task: str) -> bool:
    """For a page that needs the Demo's model of `task`: False, with its progress shown, until it is there."""
    if not session.in_demo() or task in steps_done():
        return True
    if task not in WATCHED:
        _watch(task)
    return False


def _watch(step: str) -> None:
    if jobs.run(_job_key(step), partial(_build, step), _message(step)):
        st.rerun()


def _build(step: str) -> bool:
    from sportsrisk.club.demo import build

    build(step)
    return True


def _message(step: str) -> str:
    return f"Setting up the Demo: {'a simulated season' if step == 'squad' else f'the {step} model'}"


def _job_key(step: str) -> str:
    """For a step that is still to do. If its job ended well, a restore has undone it, so it may run again."""
    key = f"demo-{step}"
    if jobs.state(key) == "done":
        jobs.forget(key)
    return key
