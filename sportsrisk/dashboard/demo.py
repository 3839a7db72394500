"""Building the Demo in the background, while its pages are already in use."""

from functools import partial

import streamlit as st

from sportsrisk.club.demo import AT_START, STEPS, build, steps_done
from sportsrisk.dashboard import jobs, session


def prepare_demo() -> None:
    """Start the next step and show its progress. Once all are done, this is one look-up."""
    if step := _next_step():
        _run(step)


def ensure_demo_model(task: str) -> None:
    """For a page that needs the Demo's model of `task` now. Until it is there, this shows progress."""
    if session.in_demo() and task not in steps_done() and task != _next_step():
        _run(task)


def _next_step() -> str | None:
    done = steps_done()
    return next((step for step in AT_START if step not in done), None)


def _run(step: str) -> None:
    key = f"demo-{step}"
    # A step that ended well and is still to do was taken away again, by a restore.
    if jobs.state(key) == "done" and step not in steps_done():
        jobs.forget(key)
    if jobs.run(key, partial(build, step), STEPS[step].message):
        st.rerun()
