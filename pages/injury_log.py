import streamlit as st

from sportsrisk.club.injury_log import get_log
from sportsrisk.club.outcomes import follow_up
from sportsrisk.dashboard import injury_entry, injury_figures, session, widgets

widgets.header(
    "Injury log", "How often the squad is hurt, what it costs, and what the next model learns from."
)
actor = session.actor()
rates, injuries, add, upload, outcomes = st.tabs(
    ["Rates", "Injuries", "Add", "Import", "Flags and labels"], on_change="rerun", key="log.tab"
)
if rates.open:
    with rates:
        injury_figures.show_rates(get_log(actor))
if injuries.open:
    with injuries:
        injury_entry.show_entries(get_log(actor).injuries)
if add.open:
    with add:
        injury_entry.show_forms()
if upload.open:
    with upload:
        injury_entry.show_upload()
if outcomes.open:
    with outcomes:
        screened = follow_up(actor)
        injury_figures.show_flags(screened)
        injury_figures.show_labels(screened)
