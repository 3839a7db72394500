"""Who is looking at the page, and at which workspace."""

from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import TypeVar, get_args

import streamlit as st

from sportsrisk.club.accounts.users import last_workspace, remember_workspace
from sportsrisk.club.store.access import Actor, User, Workspace
from sportsrisk.club.store.transaction import whoami
from sportsrisk.dashboard.server.gate import COOKIE

Result = TypeVar("Result")

_ACTOR, _FORGOTTEN = "session.actor", "session.forgotten"
_carried: ContextVar[Actor | None] = ContextVar("actor", default=None)


def actor() -> Actor:
    """What every `club` call takes. It works in a page, a fragment, a callback, a job and a download."""
    return _carried.get() or st.session_state.get(_ACTOR) or _begin()


def user() -> User:
    """The visitor's name and role, from the store. Raises `SignedOutError`."""
    return whoami(actor())


def is_doctor() -> bool:
    return user().is_doctor


def in_demo() -> bool:
    return actor().workspace == "demo"


def carry(work: Callable[[], Result]) -> Callable[[], Result]:
    """`work`, able to call `actor()` from a thread that Streamlit does not know."""
    visitor = actor()

    def run() -> Result:
        _carried.set(visitor)
        return work()

    return lambda: copy_context().run(run)


def switch(workspace: Workspace) -> None:
    """Go to the other workspace, taking nothing along."""
    st.session_state[_ACTOR] = Actor(workspace, token())
    forget_pages()
    remember_workspace(actor())


def forget_pages() -> None:
    """Drop every upload, choice and result that this tab holds. Call it from a callback, or rerun next."""
    visitor = actor()
    st.session_state.clear()
    st.session_state.update({_ACTOR: visitor, _FORGOTTEN: True})


def just_forgot_pages() -> bool:
    return st.session_state.pop(_FORGOTTEN, False)


def drop_if_taken_over() -> None:
    """A tab that reconnects resumes its state, though someone else may have signed in meanwhile."""
    if actor().token != token():
        st.session_state.clear()


def token() -> str | None:
    return st.context.cookies.get(COOKIE)


def _begin() -> Actor:
    """A link may name the workspace, as in `/squad?workspace=club`."""
    asked = st.query_params.pop("workspace", None)
    named = [workspace for workspace in get_args(Workspace) if workspace == asked]
    visitor = Actor(named[0] if named else last_workspace(token()), token())
    remember_workspace(visitor)
    st.session_state[_ACTOR] = visitor
    return visitor
