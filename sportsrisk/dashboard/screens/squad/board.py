"""The Squad board's pieces: a status as a badge, and one athlete's row."""

import streamlit as st

from sportsrisk.charts.squad import shown_cells
from sportsrisk.club.squad.board import BoardRow
from sportsrisk.club.squad.cells import COLUMNS, BoardCell
from sportsrisk.dashboard.components import widgets
from sportsrisk.tasks.statuses import Urgency

_BADGES = {
    Urgency.STOP: ("red", "front_hand"),
    Urgency.ATTENTION: ("orange", "warning"),
    Urgency.UNKNOWN: ("gray", "help"),
    Urgency.STEADY: ("blue", "equal"),
    Urgency.CLEAR: ("green", "check"),
}


def status_text(cell: BoardCell, sees_records: bool = True) -> str:
    """Return Markdown for a status: its badges, and its remarks beneath."""
    colour, icon = _BADGES[cell.urgency]
    badges = [f":{colour}-badge[:material/{'history' if cell.shown_as_stale else icon}: {cell.label}]"]
    if cell.is_emergency:
        badges.append(":red-badge[:material/emergency: Emergency]")
    if cell.waiting:
        badges.append(f":violet-badge[{'Needs a decision' if sees_records else 'With the doctor'}]")
    remarks = f"  \n:small[:gray[{' · '.join(cell.remarks)}]]" if cell.remarks else ""
    return " ".join(badges) + remarks


def show_row(row: BoardRow, sees_records: bool) -> None:
    """Draw an athlete's row. A doctor's opens their page, and a coach's leads with what to do."""
    name, out = f"**{widgets.plain(row.name)}**", ":red-badge[Out injured]" if row.out_since else ""
    key = f"athlete-{'' if sees_records else 'advice-'}{row.athlete_id}"
    with st.container(border=True, horizontal=True, gap="xsmall", key=key):
        if not sees_records:
            st.markdown("  \n".join([f"{name} {out}", *map(widgets.plain, row.instructions)]))
        elif st.button(f"{name}  \n{out}".strip(), key=f"open:{row.athlete_id}", width=140, wrap=True):
            st.session_state["athlete_id"] = row.athlete_id
            widgets.go_to("athlete")
        for task, cell in shown_cells(row).items():
            st.markdown(f":small[{COLUMNS[task].title}] {status_text(cell, sees_records)}", width="stretch")
