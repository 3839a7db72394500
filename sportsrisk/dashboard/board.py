"""The Squad board's pieces: a status as a badge, and one athlete's row."""

import streamlit as st

from sportsrisk.charts.standing import shown_cells
from sportsrisk.club.board import Cell, Standing
from sportsrisk.club.statuses import CHECKS, Level
from sportsrisk.dashboard import widgets

_BADGES = {
    Level.STOP: ("red", "front_hand"),
    Level.ATTENTION: ("orange", "warning"),
    Level.UNKNOWN: ("gray", "help"),
    Level.STEADY: ("blue", "equal"),
    Level.CLEAR: ("green", "check"),
}


def status_text(cell: Cell) -> str:
    """Markdown for a status: its badge, and beneath it all that qualifies it."""
    colour, icon = _BADGES[cell.level]
    badge = f":{colour}-badge[:material/{'history' if cell.stale else icon}: {cell.label}]"
    waiting = " :violet-badge[Needs a decision]" * cell.waiting
    remarks = f"  \n:small[:gray[{' · '.join(cell.remarks)}]]" if cell.remarks else ""
    return f"{badge}{waiting}{remarks}"


def show_row(standing: Standing, is_doctor: bool) -> None:
    """A doctor's row opens the athlete's page. A coach's carries the advice instead."""
    name = f"**{widgets.plain(standing.name)}**"
    if standing.out_since:
        name += "  \n:red-badge[Out injured]"
    with st.container(border=True, horizontal=True, gap="xsmall", key=f"athlete-{standing.athlete_id}"):
        if not is_doctor:
            st.markdown(name, width=140)
        elif st.button(name, key=f"open:{standing.athlete_id}", width=140, wrap=True):
            st.session_state["athlete_id"] = standing.athlete_id
            widgets.go_to("athlete")
        for task, cell in shown_cells(standing).items():
            advice = "" if is_doctor else f"  \n{widgets.plain(standing.advice(task))}"
            st.markdown(f":small[{CHECKS[task].title}] {status_text(cell)}{advice}", width="stretch")
