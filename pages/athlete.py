"""One athlete: statuses and their grounds, decisions, and the whole record."""

import streamlit as st

from sportsrisk.charts.season import athlete_report
from sportsrisk.club.blood.checks import marker_trends
from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.board import COLUMNS
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.injury.cases import show_reasons
from sportsrisk.dashboard.screens.injury.walk import show_votes
from sportsrisk.dashboard.screens.squad import athlete as parts
from sportsrisk.dashboard.screens.squad.trends import show_marker_trends
from sportsrisk.dashboard.server import session

actor = session.actor()
everyone = sorted(list_athletes(actor), key=lambda athlete: athlete.left_on is not None)
names = {athlete.id: athlete.name + " (left)" * bool(athlete.left_on) for athlete in everyone}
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
        lambda: athlete_report(get_dossier(actor, athlete_id), marker_trends(actor, athlete_id)),
        f"{dossier.athlete.name}.html",
    )
    parts.offer_next(athlete_id)
if dossier.standing.out_since:
    st.warning(f"Out injured since {dossier.standing.out_since:%d %B %Y}.", icon=":material/personal_injury:")

for task, column in zip(COLUMNS, st.columns([4, *[3] * (len(COLUMNS) - 1)], border=True), strict=True):
    with column:
        parts.show_status(dossier, task)

sections = {
    "Blood trends": lambda: show_marker_trends(athlete_id),
    "Injury reasons": lambda: parts.explain(dossier, show_reasons),
    "Walk-through": lambda: parts.explain(dossier, show_votes),
    "History": lambda: parts.show_history(dossier),
    "Injuries": lambda: parts.show_injuries(dossier),
    "Their data": lambda: parts.show_record(dossier.athlete),
}
if dossier.results["load"].empty:
    del sections["Blood trends"]
widgets.tabs(sections, key="athlete.tab")
