"""A boat's forecast in a page: the next second, the course, and the evidence."""

import math
from functools import partial
from typing import Any

import streamlit as st

from sportsrisk.charts import race as charts
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.tasks.race.forecasting import forecast_log
from sportsrisk.tasks.race.results import METHODS, Forecast

_MINUTES_SHOWN = 3.0
_KERNEL_COLUMNS: dict[str, Any] = {
    "kernel": "Kernel",
    "mse": st.column_config.NumberColumn("Mean squared error", format="%.5f"),
    "r2": st.column_config.NumberColumn("Squared correlation", format="percent"),
}


def show_forecast(result: Forecast) -> None:
    st.subheader(f"Forecast for {result.log.pace.horizon}", anchor=False)
    speed, heading, vmg = st.columns(3, border=True)
    for place, outlook in zip((speed, heading), result.outlooks, strict=True):
        place.metric(outlook.name.capitalize(), outlook.words(outlook.next))
        place.caption(f"{outlook.range_in_words}. In the test: {outlook.verdict}.")
    vmg.metric(
        "Speed made good (VMG)", "No wind data" if math.isnan(result.next_vmg) else result.vmg_in_words
    )
    vmg.caption("Towards the wind or away from it, if the wind holds.")


def show_evidence(result: Forecast, key: str) -> None:
    """Show the tabs of evidence. `key` names the log and the way that it was read."""
    sections = {
        "Course": partial(_show_course, result),
        "Against actual": partial(_show_against_actual, result),
        "Errors": partial(_show_errors, [result]),
        "The paper's method": partial(_show_paper, result, key),
    }
    widgets.tabs(sections, key="race.tab")


def _show_course(result: Forecast) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Track", anchor=False)
        widgets.chart(charts.track(result), key="race.track", alt="The boat's track, north up")
    with right:
        st.subheader("Speed made good", anchor=False)
        if result.vmg.notna().any():
            widgets.chart(charts.vmg(result), key="race.vmg", alt="Speed made good over the whole log")
        else:
            st.info("This needs the wind's direction or angle, which the log lacks.", icon=":material/air:")


@st.fragment
def _show_against_actual(result: Forecast) -> None:
    minutes = result.speed.tested["seconds"] / 60
    first, last = math.floor(minutes.min() * 10) / 10, math.ceil(minutes.max() * 10 + 1e-6) / 10
    opening = max(first, round(last - _MINUTES_SHOWN * result.log.pace.step, 1))
    window = st.slider(
        "Minutes shown, of the part that was tested", first, last, (opening, last), 0.1, "%.1f"
    )
    for place, outlook in zip(st.columns(2, gap="large"), result.outlooks, strict=True):
        with place:
            figure = charts.against_actual(outlook, window)
            widgets.chart(figure, key=f"race.{outlook.name}", alt=f"Forecast and actual {outlook.name}")


def _show_errors(results: list[Forecast]) -> None:
    st.subheader("Errors on the last 20% of the log", anchor=False)
    for place, target in zip(st.columns(2, gap="large"), ("speed", "heading"), strict=True):
        with place:
            for result in results:
                st.markdown(f"**{METHODS[result.method]}, {target}.** {getattr(result, target).evidence}")
            figure = charts.errors(results, target)
            widgets.chart(figure, key=f"race.errors.{target}", alt=f"Share of {target} errors by size")


def _show_paper(result: Forecast, key: str) -> None:
    st.caption("The published support vector regression (SVR), tested on the same readings.")
    paper = jobs.run(f"{key}:paper", partial(forecast_log, result.log, "paper"), "Fitting the paper's SVR")
    if paper is None:
        return
    _show_errors([result, paper])
    st.subheader("Its forecast against actual", anchor=False)
    _show_against_actual(paper)
    st.subheader("The paper's four kernels", anchor=False)
    st.caption(
        "Held-out speed, scaled to 0..1, at C = 2 and γ = 0.02. Speed barely changes in a second, so a high "
        "squared correlation is no sign of skill."
    )
    st.dataframe(paper.kernels, hide_index=True, column_config=_KERNEL_COLUMNS)
