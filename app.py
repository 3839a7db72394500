"""The dashboard. Start it with `sportsrisk serve` or `streamlit run app.py`."""

import streamlit as st

from sportsrisk.dashboard.components.widgets import show_error
from sportsrisk.dashboard.paths import SHELL
from sportsrisk.dashboard.preload import preload
from sportsrisk.dashboard.server.app import Server

server = Server()
preload()
# `streamlit run` finds this assignment by reading the file, so it has to stay a plain call to `st.App`.
app = st.App(
    SHELL,
    routes=server.routes,
    middleware=server.middleware,
    lifespan=server.lifespan,
    on_script_error=show_error,
)
