"""One athlete: statuses and their grounds, decisions, and the whole record."""

from collections.abc import Callable

import streamlit as st

from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.features import FEATURES
from sportsrisk.dashboard.screens.squad import athlete as parts
from sportsrisk.dashboard.server import session

actor = session.actor()
everyone = sorted(list_athletes(actor), key=lambda athlete: athlete.left_on is not None)
names = {athlete.id: f"{athlete.name} (left)" if athlete.left_on else athlete.name for athlete in everyone}
if not names:
    widgets.header("Athlete")
    st.info("Nobody is here yet. An athlete gets a page with their first saved result.")
    widgets.link("load_check")
    widgets.link("score")
    st.stop()

asked = st.session_state.get("athlete_id", 0)
athlete_id = asked if asked in names else everyone[0].id
dossier = get_dossier(actor, athlete_id)
widgets.header(widgets.plain(names[athlete_id]))

with st.container(horizontal=True, vertical_alignment="center"):
    st.session_state["athlete.chosen"] = athlete_id
    st.selectbox(
        "Athlete",
        names,
        format_func=names.__getitem__,
        key="athlete.chosen",
        on_change=lambda: st.session_state.update(athlete_id=st.session_state["athlete.chosen"]),
        label_visibility="collapsed",
        width=240,
    )
    widgets.download(
        "Athlete report",
        lambda: parts.report(athlete_id),
        f"{dossier.athlete.name}.html",
    )
    parts.offer_next(athlete_id)
if dossier.board_row.out_since:
    st.warning(
        f"Out injured since {dossier.board_row.out_since:%d %B %Y}.", icon=":material/personal_injury:"
    )

with st.container(horizontal=True, key="statuses"):
    for task in COLUMNS:
        with st.container(border=True, height="stretch"):
            parts.show_status(dossier, task)

sections: dict[str, Callable[[], object]] = {}
for feature in FEATURES.values():
    sections |= feature.athlete_tabs(dossier)
sections |= {
    "History": lambda: parts.show_history(dossier),
    "Injuries": lambda: parts.show_injuries(dossier),
    "Their data": lambda: parts.show_record(dossier.athlete),
}
widgets.tabs(sections, key="athlete.tab")
