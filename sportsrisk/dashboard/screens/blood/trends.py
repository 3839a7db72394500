"""The doctor's view of an athlete's markers against their own band."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from sportsrisk.charts.blood import marker_table, trend_figures
from sportsrisk.club.blood.checks import marker_trends
from sportsrisk.club.dossier import Dossier
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session
from sportsrisk.tasks.blood.rules.ruling import TRACKED
from sportsrisk.tasks.blood.statuses import NAME


def athlete_tabs(dossier: Dossier) -> dict[str, Callable[[], None]]:
    if dossier.results[NAME].empty:
        return {}
    return {"Blood trends": lambda: _show_trends(dossier.athlete.id)}


def report_tables(athlete_id: int) -> dict[str, pd.DataFrame]:
    return {"Blood markers": marker_table(marker_trends(session.actor(), athlete_id))}


@st.fragment
def _show_trends(athlete_id: int) -> None:
    """Show one marker at a time. The store refuses a coach."""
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
