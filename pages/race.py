"""A boat's log: the forecast for the next second, and how far such forecasts can be believed."""

import math
from typing import Any

import pandas as pd
import streamlit as st

from sportsrisk.charts import race as charts
from sportsrisk.dashboard import jobs, session, uploads, widgets
from sportsrisk.tables import Choices, Sheet, accepted_units, as_sheet, table_bytes
from sportsrisk.tasks.race.columns import VARIABLES, find_columns, lacking
from sportsrisk.tasks.race.forecasting import forecast, forecast_log
from sportsrisk.tasks.race.results import METHODS, Forecast
from sportsrisk.tasks.race.simulate import simulate
from sportsrisk.tasks.race.tracks import open_log

DEMO_SECONDS = 2000
MINUTES_SHOWN = 3.0


@st.cache_resource
def demo_log() -> Sheet:
    return as_sheet(simulate(DEMO_SECONDS, seed=0))


@st.cache_data(max_entries=16, show_spinner="Finding the columns")
def columns_found(key: str, _sheet: Sheet) -> dict[str, str]:
    return find_columns(_sheet, {})


def choose_columns(sheet: Sheet, found: dict[str, str], key: str) -> Choices:
    """What the user has changed; the rest is left to be found."""
    section = st.expander(
        "Columns and units", bool(lacking(found)), key=f"race.open:{key}", on_change="rerun"
    )
    if section.open:
        with section:
            ask_columns(sheet, found, key)
    headers = {
        name: st.session_state.get(f"race.column:{key}:{name}", header) for name, header in found.items()
    }
    units = {header: st.session_state.get(f"race.unit:{key}:{name}") for name, header in headers.items()}
    return Choices(
        {name: header for name, header in headers.items() if header != found[name]},
        {header: unit for header, unit in units.items() if header and unit},
    )


def ask_columns(sheet: Sheet, found: dict[str, str], key: str) -> None:
    st.caption("Where the file states no unit, it is knots or degrees. One source of wind is enough.")
    for variable in VARIABLES:
        column, unit = st.columns([2, 1])
        header = column.selectbox(
            variable.label,
            ["", *sheet.headers],
            ["", *sheet.headers].index(found[variable.name]),
            lambda header: header or "Not in this log",
            f"race.column:{key}:{variable.name}",
            persist_state="session",
        )
        if header and variable.unit:
            unit.selectbox(
                f"Unit of {variable.label.lower()}",
                ["", *accepted_units(variable)],
                format_func=lambda name: name or "From the file",
                key=f"race.unit:{key}:{variable.name}",
                persist_state="session",
            )


def show_next(result: Forecast) -> None:
    st.subheader(f"Forecast for {result.log.pace.horizon}", anchor=False)
    speed, heading, vmg = st.columns(3, border=True)
    for place, outlook in zip((speed, heading), result.outlooks, strict=True):
        place.metric(outlook.name.capitalize(), outlook.words(outlook.next))
        place.caption(f"{outlook.range_in_words}. In the test: {outlook.verdict}.")
    vmg.metric("VMG", "No wind data" if math.isnan(result.next_vmg) else result.vmg_in_words)
    vmg.caption("Speed made good towards the wind or away from it, if the wind holds.")


def show_course(result: Forecast) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Track", anchor=False)
        widgets.chart(charts.track(result), key="race.track", alt="The boat's track, north up")
    with right:
        st.subheader("VMG", anchor=False)
        if result.vmg.notna().any():
            widgets.chart(charts.vmg(result), key="race.vmg", alt="Speed made good over the whole log")
        else:
            st.info("VMG needs the wind's direction or angle, which this log lacks.", icon=":material/air:")


@st.fragment
def show_against_actual(results: list[Forecast]) -> None:
    result = results[0]
    if len(results) > 1:
        by_title = {METHODS[one.method]: one for one in results}
        result = by_title[st.radio("Method", by_title, horizontal=True)]
    minutes = result.speed.tested["seconds"] / 60
    first, last = math.floor(minutes.min() * 10) / 10, math.ceil(minutes.max() * 10 + 1e-6) / 10
    opening = max(first, round(last - MINUTES_SHOWN * result.log.pace.step, 1))
    window = st.slider("Minutes shown, of the held-out part", first, last, (opening, last), 0.1, "%.1f")
    for place, outlook in zip(st.columns(2, gap="large"), result.outlooks, strict=True):
        with place:
            figure = charts.against_actual(outlook, window)
            widgets.chart(figure, key=f"race.{outlook.name}", alt=f"Forecast and actual {outlook.name}")


def show_errors(results: list[Forecast]) -> None:
    st.subheader("Errors on the last 20% of the log", anchor=False)
    for place, target in zip(st.columns(2, gap="large"), ("speed", "heading"), strict=True):
        with place:
            for result in results:
                st.markdown(f"**{METHODS[result.method]}, {target}.** {getattr(result, target).evidence}")
            figure = charts.errors(results, target)
            widgets.chart(figure, key=f"race.errors.{target}", alt=f"Share of {target} errors by size")


def show_kernels(kernels: pd.DataFrame) -> None:
    st.subheader("The paper's four kernels", anchor=False)
    st.caption(
        "Held-out speed, scaled to 0..1, at C = 2 and γ = 0.02. Speed barely changes in a second, so a high "
        "squared correlation is no sign of skill."
    )
    formats: dict[str, Any] = {
        "kernel": "Kernel",
        "mse": st.column_config.NumberColumn("Mean squared error", format="%.5f"),
        "r2": st.column_config.NumberColumn("Squared correlation", format="percent"),
    }
    st.dataframe(kernels, hide_index=True, column_config=formats)


def show_log(sheet: Sheet, key: str) -> None:
    found = columns_found(key, sheet)
    choices = choose_columns(sheet, found, key)
    key = f"race:{key}:{choices}"
    result = jobs.run(key, lambda: forecast(sheet, choices=choices), "Forecasting")
    if result is None:
        return
    log = result.log
    if log.simulated:
        st.info("A simulated log: its figures say nothing about real boats.", icon=":material/science:")
    show_next(result)
    read = " ".join(f"{name}: {source}." for name, source in log.sources.items())
    st.caption(widgets.plain(" ".join([read, *(note for note in log.notes if note not in sheet.notes)])))

    evidence, results = st.container(), [result]
    wanted = st.toggle("Compare with the paper's SVR", key="race.paper", persist_state="session")
    if wanted and (paper := jobs.run(f"{key}:paper", lambda: forecast_log(log, "paper"), "Searching")):
        results.append(paper)
        show_kernels(paper.kernels)
    with evidence:
        widgets.tabs(
            {
                "Track and VMG": lambda: show_course(result),
                "Forecast against actual": lambda: show_against_actual(results),
                "Errors": lambda: show_errors(results),
            },
            key="race.tab",
        )
    widgets.download(
        "Download readings and forecasts",
        lambda: table_bytes(result.table(), ".csv"),
        "race-forecast.csv",
        marked=log.simulated,
    )


widgets.header(
    "Race forecast", "The boat's speed and heading a second from now, and how far to believe them."
)
uploaded = uploads.upload_sheet("A boat's log: CSV, text, Excel, GPX or NMEA 0183", "race", open_log, None)
if uploaded is not None:
    show_log(uploaded, uploads.identity(uploaded))
elif session.in_demo():
    show_log(demo_log(), "demo")
else:
    st.info(
        "Upload a log with the time, and either speed and heading or positions. Wind is optional. It is used "
        "on this page and not stored.",
        icon=":material/info:",
    )

with st.expander("How this works"):
    st.markdown(
        "The first 80% of the log teaches a model how speed and heading change, given their last changes "
        "and the wind. The last 20% tests it, each forecast made from earlier readings alone. The rival is "
        "to repeat the last reading, which is hard to beat. Whenever the model has not been beating it, the "
        "forecast moves back towards it. RMSE is the root mean squared error."
    )
