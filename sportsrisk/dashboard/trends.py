"""The doctor's view of an athlete's markers against their own band."""

import streamlit as st

from sportsrisk.charts.load import trend_figures
from sportsrisk.club.load import marker_trends
from sportsrisk.dashboard import session, widgets


def show_marker_trends(athlete_id: int) -> None:
    """A chart for each marker that the athlete has. The store refuses a coach."""
    figures = list(trend_figures(marker_trends(session.actor(), athlete_id)))
    if not figures:
        st.info("No blood markers are stored for this athlete yet.")
        widgets.link("load_check", "Enter a result")
        return
    st.caption(
        "The baseline is the geometric mean of the athlete's earlier results, once there are enough. "
        "The band is the change from it that the rules put down to chance."
    )
    for start in range(0, len(figures), 2):
        for column, (heading, figure) in zip(st.columns(2), figures[start:], strict=False):
            with column:
                st.markdown(f"**{heading}**")
                widgets.chart(
                    figure, key=f"trend.{heading}", alt=f"{heading} over time, with the athlete's band"
                )
