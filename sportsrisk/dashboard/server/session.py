"""Who is looking at the page, and at which workspace."""

from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import TypeVar, get_args

import streamlit as st

from sportsrisk.club.accounts.users import last_workspace, remember_workspace
from sportsrisk.club.store.access import Actor, Permission, User, Workspace
from sportsrisk.club.store.transaction import whoami
from sportsrisk.dashboard.server.gate import COOKIE

Result = TypeVar("Result")

_ACTOR, _WAS_RESET = "session.actor", "session.forgotten"
_thread_actor: ContextVar[Actor | None] = ContextVar("actor", default=None)


def actor() -> Actor:
    """Return the actor that `club` calls take, in a page, a fragment, a callback, a job or a download."""
    return _thread_actor.get() or st.session_state.get(_ACTOR) or _begin()


def user() -> User:
    """The visitor's name and role, from the store. Raises `SignedOutError`."""
    return whoami(actor())


def may(permission: Permission) -> bool:
    return user().may(permission)


def in_demo() -> bool:
    return actor().workspace == "demo"


def with_actor(work: Callable[[], Result]) -> Callable[[], Result]:
    """Wrap `work` so that it can call `actor()` from a thread that Streamlit does not know."""
    visitor = actor()

    def run() -> Result:
        _thread_actor.set(visitor)
        return work()

    return lambda: copy_context().run(run)


def cached(slot: str, inputs: object, work: Callable[[], Result]) -> Result:
    """Return what `work` gives, kept in this tab until its `inputs` change."""
    if slot not in st.session_state or st.session_state[slot][0] != repr(inputs):
        st.session_state[slot] = repr(inputs), work()
    return st.session_state[slot][1]


def switch(workspace: Workspace) -> None:
    """Go to the other workspace, taking nothing along."""
    st.session_state[_ACTOR] = Actor(workspace, token())
    reset()
    remember_workspace(actor())


def reset() -> None:
    """Drop every upload, choice and result that this tab holds. Call it from a callback, or rerun next."""
    visitor = actor()
    st.session_state.clear()
    st.session_state.update({_ACTOR: visitor, _WAS_RESET: True})


def was_just_reset() -> bool:
    return st.session_state.pop(_WAS_RESET, False)


def reset_if_user_changed() -> None:
    """Clear the state of a tab that reconnects after someone else has signed in."""
    if actor().token != token():
        st.session_state.clear()


def token() -> str | None:
    return st.context.cookies.get(COOKIE)


def _begin() -> Actor:
    """Set this tab's first actor. A link may name the workspace, as in `/squad?workspace=club`."""
    asked = st.query_params.pop("workspace", None)
    named = [workspace for workspace in get_args(Workspace) if workspace == asked]
    visitor = Actor(named[0] if named else last_workspace(token()), token())
    remember_workspace(visitor)
    st.session_state[_ACTOR] = visitor
    return visitor
