"""The sign-in and sign-out routes. They are not pages, because a page cannot set a cookie."""

import math
import time
from collections.abc import Callable, Hashable

from jinja2 import Environment, PackageLoader
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from sportsrisk.club.accounts import users
from sportsrisk.club.store.access import SignedOutError
from sportsrisk.club.store.database import StoreError
from sportsrisk.dashboard.paths import ASSETS
from sportsrisk.dashboard.server.gate import COOKIE, SIGN_IN
from sportsrisk.dashboard.server.network import NetworkSettings

THROTTLE_WINDOW_S = 300
TRIES_PER_NAME = 5
TRIES_PER_ADDRESS = 20
LARGEST_FORM = 8192

templates = Environment(loader=PackageLoader("sportsrisk.dashboard.server"), autoescape=True)


class Throttle:
    """Allows each key so many failed attempts in a sliding window."""

    def __init__(self, tries: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.tries, self.clock = tries, clock
        self.attempts: list[tuple[float, Hashable]] = []

    def wait(self, key: Hashable) -> float:
        """Seconds until `key` may try again."""
        start = self.clock() - THROTTLE_WINDOW_S
        self.attempts = [attempt for attempt in self.attempts if attempt[0] > start]
        times = [at for at, who in self.attempts if who == key]
        return times[-self.tries] - start if len(times) >= self.tries else 0.0

    def count(self, key: Hashable) -> Callable[[], None]:
        """Count an attempt before it is judged, so that parallel ones count too. Returns its undoing."""
        attempt = (self.clock(), key)
        self.attempts.append(attempt)

        def forgive() -> None:
            self.attempts = [other for other in self.attempts if other is not attempt]

        return forgive


class SignIn:
    def __init__(self, network: NetworkSettings) -> None:
        self.secure = network.is_encrypted
        self.names, self.addresses = Throttle(TRIES_PER_NAME), Throttle(TRIES_PER_ADDRESS)
        self.is_local = network.is_local

    @property
    def routes(self) -> list[Route]:
        return [
            Route(SIGN_IN, self.ask, methods=["GET"]),
            Route(SIGN_IN, self.enter, methods=["POST"]),
            Route("/logout", self.leave, methods=["GET", "POST"]),
        ]

    def ask(self, request: Request) -> Response:
        return RedirectResponse("/", 303) if self.is_local and not users.accounts_exist() else _form()

    async def enter(self, request: Request) -> Response:
        if not 0 < int(request.headers.get("content-length", 0)) <= LARGEST_FORM:
            return _form("Type your name and password.", 400)
        form = await request.form(max_files=0)
        name, password = users.account_name(str(form.get("name", ""))), str(form.get("password", ""))
        address = request.client.host if request.client else ""
        if wait := max(self.names.wait(name), self.addresses.wait(address)):
            return _form(f"Too many attempts. Try again in {math.ceil(wait / 60)} min.", 429, name)
        counted = self.names.count(name), self.addresses.count(address)
        try:
            token = await run_in_threadpool(users.sign_in, name, password)
        except SignedOutError as error:
            return _form(str(error), 401, name)
        except StoreError:
            return _form("The sign-in could not be saved. The server's disk may be full.", 503, name)
        for forgive in counted:
            forgive()
        response = RedirectResponse("/", 303)
        lasts = int(users.SIGN_IN_LASTS.total_seconds())
        response.set_cookie(COOKIE, token, lasts, httponly=True, samesite="strict", secure=self.secure)
        return response

    def leave(self, request: Request) -> Response:
        if token := request.cookies.get(COOKIE):
            users.sign_out(token)
        response = RedirectResponse(SIGN_IN, 303)
        response.delete_cookie(COOKIE, httponly=True, samesite="strict", secure=self.secure)
        return response


def _form(problem: str = "", status: int = 200, name: str = "") -> Response:
    icon = (ASSETS / "icon.svg").read_text()
    page = templates.get_template("sign_in.html").render(problem=problem, name=name, icon=icon)
    return HTMLResponse(page, status)
