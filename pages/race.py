"""A boat's log: the forecast for the next second, and how far such forecasts can be believed."""

from functools import partial

import streamlit as st

from sportsrisk.dashboard.components import jobs, uploads, widgets
from sportsrisk.dashboard.screens.race.columns import choose_columns
from sportsrisk.dashboard.screens.race.forecast import show_evidence, show_forecast
from sportsrisk.dashboard.server import session
from sportsrisk.tables import Choices, Sheet, as_sheet, table_bytes
from sportsrisk.tasks.race.forecasting import forecast
from sportsrisk.tasks.race.logs.tracks import open_log
from sportsrisk.tasks.race.simulator import simulate

DEMO_SECONDS = 2000


@st.cache_resource(show_spinner=False)
def demo_log() -> Sheet:
    return as_sheet(simulate(DEMO_SECONDS, seed=0))


def show_log(sheet: Sheet, choices: Choices, name: str) -> None:
    key = f"race:{name}:{choices}"
    result = jobs.run(key, partial(forecast, sheet, choices=choices), "Forecasting")
    if result is None:
        return
    log = result.log
    if log.simulated:
        st.caption(":material/science: A simulated log: its figures say nothing about real boats.")
    show_forecast(result)
    if notes := [note for note in log.notes if note not in sheet.notes]:
        st.caption(" ".join(map(widgets.plain, notes)))
    show_evidence(result, key)
    widgets.download(
        "Download readings and forecasts",
        lambda: table_bytes(result.table(), ".csv"),
        "race-forecast.csv",
        marked=log.simulated,
    )
    if not log.simulated:
        st.caption(widgets.plain(" ".join(["Columns read.", *log.sources_in_words])))


widgets.header(
    "Race forecast", "The boat's speed and heading a second from now, and how far to believe them."
)
uploaded = uploads.upload_sheet("A boat's log: CSV, text, Excel, GPX or NMEA 0183", "race", open_log, None)
if uploaded is not None:
    if choices := choose_columns(uploaded):
        with uploads.asking(uploaded):
            show_log(uploaded, choices, uploads.identity(uploaded))
elif session.in_demo():
    show_log(demo_log(), Choices(), "demo")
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
