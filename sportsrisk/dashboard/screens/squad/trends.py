"""The doctor's view of an athlete's markers against their own band."""

import streamlit as st

from sportsrisk.charts.blood import trend_figures
from sportsrisk.club.blood.checks import marker_trends
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session
from sportsrisk.tasks.blood.rules.ruling import TRACKED


@st.fragment
def show_marker_trends(athlete_id: int) -> None:
    """One marker at a time. The store refuses a coach."""
    trends = marker_trends(session.actor(), athlete_id)
    if trends.empty:
        st.info("No blood markers are stored for this athlete yet.")
        widgets.link("load_check", "Enter a result")
        return
    titles = {name: f"{TRACKED[name].label} ({TRACKED[name].unit})" for name in trends["marker"].unique()}
    marker = st.pills(
        "Marker",
        titles,
        default=next(iter(titles)),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
    )
    for heading, figure in trend_figures(trends[trends["marker"] == marker]):
        widgets.chart(figure, key="trend", height=300, alt=f"{heading} over time, with the athlete's band")
    st.caption(
        "The baseline is the geometric mean of the athlete's earlier results, once there are enough. "
        "The band is the change from it that the rules put down to chance."
    )
