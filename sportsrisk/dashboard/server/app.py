"""What `app.py` hands to Streamlit: the gate, the routes, and what happens at start."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware

from sportsrisk.dashboard.server.gate import Gate
from sportsrisk.dashboard.server.network import OPEN_VARIABLE, PROXY_VARIABLE, NetworkSettings
from sportsrisk.dashboard.server.sign_in import SignIn
from sportsrisk.errors import SportsriskError


class Server:
    """Reads Streamlit's settings, however they were given, and exits rather than listen unsafely."""

    def __init__(self) -> None:
        self.network = NetworkSettings(
            st.get_option("server.address") or "0.0.0.0",
            bool(st.get_option("server.sslCertFile")),
            os.environ.get(PROXY_VARIABLE, ""),
        )
        try:
            self.network.check()
        except SportsriskError as error:
            sys.exit(str(error))
        self.routes = SignIn(self.network).routes
        self.middleware = [Middleware(Gate, self.network)]

    @asynccontextmanager
    async def lifespan(self, app: st.App) -> AsyncIterator[None]:
        url = self.network.url(st.get_option("server.port"))
        behind = f" behind {self.network.proxy}" if self.network.proxy else ""
        print(f"sportsrisk is at {url}{behind} (Ctrl+C stops it)", flush=True)
        if os.environ.get(OPEN_VARIABLE):
            Thread(target=webbrowser.open, args=[self.network.proxy or url], daemon=True).start()
        yield
