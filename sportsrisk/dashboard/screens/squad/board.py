"""The Squad board's pieces: a status as a badge, and one athlete's row."""

import streamlit as st

from sportsrisk.charts.common.standing import shown_cells
from sportsrisk.club.squad.board import COLUMNS, Cell, Standing
from sportsrisk.dashboard.components import widgets
from sportsrisk.tasks.statuses import Urgency

_BADGES = {
    Urgency.STOP: ("red", "front_hand"),
    Urgency.ATTENTION: ("orange", "warning"),
    Urgency.UNKNOWN: ("gray", "help"),
    Urgency.STEADY: ("blue", "equal"),
    Urgency.CLEAR: ("green", "check"),
}


def status_text(cell: Cell, is_doctor: bool = True) -> str:
    """Markdown for a status: its badge, and beneath it all that qualifies it."""
    colour, icon = _BADGES[cell.urgency]
    badge = f":{colour}-badge[:material/{'history' if cell.shown_as_stale else icon}: {cell.label}]"
    waiting = f" :violet-badge[{'Needs a decision' if is_doctor else 'With the doctor'}]" * cell.waiting
    emergency = " :red-badge[:material/emergency: Emergency]" * cell.is_emergency
    remarks = f"  \n:small[:gray[{' · '.join(cell.remarks)}]]" if cell.remarks else ""
    return f"{badge}{emergency}{waiting}{remarks}"


def show_row(standing: Standing, is_doctor: bool) -> None:
    """A doctor's row opens the athlete's page. A coach's leads with what to do."""
    name, out = f"**{widgets.plain(standing.name)}**", ":red-badge[Out injured]" * bool(standing.out_since)
    key = f"athlete-{'' if is_doctor else 'advice-'}{standing.athlete_id}"
    with st.container(border=True, horizontal=True, gap="xsmall", key=key):
        if not is_doctor:
            st.markdown("  \n".join([f"{name} {out}", *map(widgets.plain, standing.instructions)]))
        elif st.button(f"{name}  \n{out}".strip(), key=f"open:{standing.athlete_id}", width=140, wrap=True):
            st.session_state["athlete_id"] = standing.athlete_id
            widgets.go_to("athlete")
        for task, cell in shown_cells(standing).items():
            st.markdown(f":small[{COLUMNS[task].title}] {status_text(cell, is_doctor)}", width="stretch")
