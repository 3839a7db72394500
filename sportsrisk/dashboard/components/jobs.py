"""Work that takes more than a moment: it runs in a thread of the server, and a page watches it.

A job belongs to one user in one workspace, and outlives a change of page or a reload. Once it has ended it
moves into the state of the browser tab that watches it, and is freed with that tab.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import streamlit as st

from sportsrisk import progress
from sportsrisk.charts.common import theme
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session
from sportsrisk.errors import SportsriskError
from sportsrisk.tables import ChoiceNeededError

State = Literal["running", "done", "failed", "cancelled"]

POLL_S = 0.5
NO_BAR_WITHIN_S = 0.3
UNWATCHED_KEPT_S = 3600
KEPT_PER_TAB = 8


@dataclass
class Job:
    message: str
    fraction: float = 0.0
    curves: dict[str, list[float]] = field(default_factory=dict)
    state: State = "running"
    result: Any = None
    error: Exception | None = None
    ended_at: float = float("inf")
    stop: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[], Any]) -> None:
        try:
            with progress.listening(self._update):
                self.result = work()
            self.state = "done"
        except progress.Cancelled:
            self.state = "cancelled"
        except Exception as error:
            if not isinstance(error, SportsriskError):
                logging.getLogger(__name__).exception("A background job failed")
            # Its traceback would keep the job's tables alive.
            self.error, self.state = error.with_traceback(None), "failed"
        finally:
            self.ended_at = time.monotonic()
            self.ended.set()

    def _update(self, update: progress.Update) -> None:
        if self.stop.is_set():
            raise progress.Cancelled
        self.message = update.message or self.message
        if update.fraction is not None:
            self.fraction = min(max(update.fraction, 0.0), 1.0)
        if update.curves:
            self.curves = {name: list(values) for name, values in update.curves.items()}


_jobs: dict[tuple[str, str, str], Job] = {}


def start(key: str, work: Callable[[], Any], message: str = "Working") -> None:
    """Run `work` in the background, unless `key` is running already. It must not call Streamlit."""
    if state(key) == "running":
        return
    _ended().pop(key, None)
    job = _jobs[_address(key)] = Job(message)
    threading.Thread(target=job.run, args=[session.with_actor(work)], name="job", daemon=True).start()
    job.ended.wait(NO_BAR_WITHIN_S)


def watch(key: str) -> Any:
    """Show the job's progress, or why it stopped. Return its result once done, and until then None.

    A question about a file is raised again here, so that `uploads.asking` can put it to the user.
    """
    job = _find(key)
    if job is None:
        return None
    if not job.ended.is_set() or key not in _ended():
        _show_progress(key, job)
        return None
    if isinstance(job.error, ChoiceNeededError):
        raise job.error.with_traceback(None)
    if job.error:
        widgets.show_error(job.error)
    elif job.state == "cancelled":
        st.info("Cancelled.", icon=":material/cancel:")
    return job.result


def run(key: str, work: Callable[[], Any], message: str = "Working") -> Any:
    """Start `work` the first time that `key` is seen, and watch it. Let `key` name every input."""
    if state(key) is None:
        start(key, work, message)
    result = watch(key)
    if state(key) == "cancelled":
        st.button("Start again", key=f"again:{key}", on_click=forget, args=[key])
    return result


def state(key: str) -> State | None:
    job = _find(key)
    return job.state if job else None


def forget(key: str) -> None:
    """Cancel the job if it is running, and free its result."""
    _ended().pop(key, None)
    if job := _jobs.pop(_address(key), None):
        job.stop.set()


def _address(key: str) -> tuple[str, str, str]:
    return session.user().name, session.actor().workspace, key


def _ended() -> dict[str, Job]:
    return st.session_state.setdefault("jobs.ended", {})


def _find(key: str) -> Job | None:
    for stale, job in list(_jobs.items()):
        if time.monotonic() - job.ended_at > UNWATCHED_KEPT_S:
            _jobs.pop(stale, None)
    address, ended = _address(key), _ended()
    found = _jobs.get(address)
    if found is None:
        return ended.get(key)
    if found.ended.is_set():
        ended[key] = _jobs.pop(address, found)
        for oldest in list(ended)[:-KEPT_PER_TAB]:
            del ended[oldest]
    return found


@st.fragment(run_every=POLL_S)
def _show_progress(key: str, job: Job) -> None:
    if job.ended.is_set():
        st.rerun()
    with st.container(border=True, key=f"job-{key}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(job.fraction, "Stopping" if job.stop.is_set() else widgets.plain(job.message))
            st.button("Cancel", key=f"cancel:{key}", on_click=job.stop.set, disabled=job.stop.is_set())
        if job.curves:
            widgets.chart(_curves(job.curves), key=f"curves:{key}", alt="Training so far")


def _curves(curves: dict[str, list[float]]) -> Any:
    lines = [
        {"y": values, "x0": 1, "name": theme.escape(name), "mode": "lines", "line": theme.series_line(at)}
        for at, (name, values) in enumerate(curves.items())
    ]
    return theme.figure(*lines, height=240, showlegend=True, xaxis_title="Round")
