"""Asking whether a column that was not understood holds anything medical, and the club's past answers."""

from collections.abc import Sequence

import streamlit as st

from sportsrisk.club.ignored_columns import get_ignored, ignore_columns, stop_ignoring
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session

_BOXES_AT_MOST = 80


def ask_about_columns(unread: Sequence[str], key: str) -> None:
    """Offer to say, once for the club, that these columns hold nothing medical."""
    if not unread:
        return
    with st.container(border=True):
        st.markdown(
            ":orange[:material/help:] **Some columns were not understood**, so nobody with an entry in them is "
            "raised or cleared. Tick those that hold nothing medical, and ask the doctor about the rest."
        )
        with st.container(horizontal=True):
            ticked = [
                h for h in unread[:_BOXES_AT_MOST] if st.checkbox(widgets.plain(h), key=f"{key}:unread:{h}")
            ]
        if len(unread) > _BOXES_AT_MOST:
            st.caption(f"{len(unread) - _BOXES_AT_MOST:,} more come after these.")
        st.button(
            "These hold nothing medical",
            disabled=not ticked,
            on_click=lambda: ignore_columns(session.actor(), ticked),
        )
        st.caption(
            "It is remembered for the club. A recognised symptom or a laboratory's flag in them still counts."
        )


def show_ignored(among: Sequence[str] | None = None) -> None:
    """List the columns that were said to hold nothing medical, each with a way to take that back."""
    ignored = {h: who for h, who in get_ignored(session.actor()).items() if among is None or h in among}
    if among is None and not ignored:
        st.info(
            "No column has been said to hold nothing medical. The question comes with a file that has one."
        )
    elif ignored:
        st.caption("Said to hold nothing medical. Press one to be asked about it again.")
    with st.container(horizontal=True, gap="xsmall"):
        for header, who in ignored.items():
            label = widgets.plain(f"{header} (by {who})")
            st.button(
                label,
                f"ignored:{header}",
                on_click=stop_ignoring,
                args=[session.actor(), [header]],
                icon=":material/undo:",
            )
