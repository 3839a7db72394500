"""Where every athlete stands, the most urgent first."""

from collections.abc import Callable
from math import ceil

import streamlit as st

from sportsrisk.club.squad.board import Standing, headline, squad_board
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.paths import ASSETS
from sportsrisk.dashboard.screens.squad.board import show_row
from sportsrisk.dashboard.server import session

PER_PAGE = 25
VIEWS: dict[str, Callable[[Standing], bool]] = {
    "Everyone": lambda standing: True,
    "Needs a decision": lambda standing: standing.waiting,
    "Changed lately": lambda standing: standing.changed,
    "Out of date or missing": lambda standing: standing.unknown,
}


def printable() -> bytes:
    from sportsrisk.charts.season import squad_report

    return squad_report(squad_board(session.actor()), session.in_demo())


actor, is_doctor = session.actor(), session.is_doctor()
board = squad_board(actor)
widgets.header("Squad board")

if not board:
    if not session.in_demo():
        st.info("Nobody is here yet. Athletes join the board with their first saved result.")
        widgets.link("load_check", "Check an athlete's blood: needs no model")
        widgets.link("exercise", "Screen someone for exercise: needs no model")
        widgets.link("train", "Train an injury model on last season's screening")
        widgets.link("score", "Score this season's screening with it")
    st.stop()

st.markdown(f"**{headline(board)}** The most urgent come first.{' Click a name to see why.' * is_doctor}")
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
    for standing in shown[first : first + PER_PAGE]:
        show_row(standing, is_doctor)
if not shown:
    st.info("Nobody matches.")

if is_doctor:
    training = st.expander("Train the club's own load model", on_change="rerun", key="squad.training")
    if training.open:
        from sportsrisk.dashboard.screens.blood.training import offer_load_training

        with training:
            offer_load_training()
