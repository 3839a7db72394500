"""Where every athlete stands, the most urgent first."""

from collections.abc import Callable
from math import ceil

import streamlit as st

from sportsrisk.charts.squad import squad_report
from sportsrisk.club.squad.board import BoardRow, headline, squad_board
from sportsrisk.club.store.access import Permission
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.paths import ASSETS
from sportsrisk.dashboard.screens.features import FEATURES
from sportsrisk.dashboard.screens.squad.board import show_row
from sportsrisk.dashboard.server import session

PER_PAGE = 25
VIEWS: dict[str, Callable[[BoardRow], bool]] = {
    "Everyone": lambda row: True,
    "Needs a decision": lambda row: row.waiting,
    "Changed lately": lambda row: row.changed,
    "Out of date or missing": lambda row: row.unknown,
}


def printable() -> bytes:
    return squad_report(squad_board(session.actor()), session.in_demo())


actor, sees_records = session.actor(), session.may(Permission.READ_RECORDS)
board = squad_board(actor)
widgets.header("Squad board")

if not board:
    if not session.in_demo():
        st.info("Nobody is here yet. Athletes join the board with their first saved result.")
        for feature in FEATURES.values():
            for page, label in feature.first_steps.items():
                widgets.link(page, label)
    st.stop()

hint = " Click a name to see why." if sees_records else ""
st.markdown(f"**{headline(board)}** The most urgent come first.{hint}")
with st.container(horizontal=True, vertical_alignment="center"):
    view = st.pills("Show", VIEWS, default="Everyone", required=True, label_visibility="collapsed", wrap=True)
    wanted = st.text_input(
        "Find an athlete", placeholder="Find an athlete", label_visibility="collapsed", width=200
    )
    widgets.download("Squad report", printable, "squad.html")

shown = [one for one in board if VIEWS[view](one) and wanted.strip().casefold() in one.name.casefold()]
pages = ceil(len(shown) / PER_PAGE)
first = (st.pagination(pages) - 1) * PER_PAGE if pages > 1 else 0
st.html(ASSETS / "board.css")
with st.container(gap="xsmall"):
    for row in shown[first : first + PER_PAGE]:
        show_row(row, sees_records)
if not shown:
    st.info("Nobody matches.")

if session.may(Permission.MANAGE_MODELS):
    for feature in FEATURES.values():
        for title, show in feature.board_sections.items():
            section = st.expander(title, on_change="rerun", key=f"squad.{title}")
            if section.open:
                with section:
                    show()
