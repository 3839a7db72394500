"""The check on every request and every socket message, before Streamlit sees it."""

from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnected

from sportsrisk.club.store.access import Actor, SignedOutError
from sportsrisk.club.store.database import StoreError
from sportsrisk.club.store.transaction import token_hash, whoami
from sportsrisk.dashboard.server.network import NetworkSettings, is_loopback

COOKIE = "sportsrisk_sign_in"
SIGN_IN = "/login"
HEALTH = "/_stcore/health"
POLICY_VIOLATION = 1008

_HEADERS = {
    # The backstop against text that smuggles in an outside image or link preview.
    "Content-Security-Policy": (
        "default-src 'self' data: blob:; script-src 'self' blob: 'unsafe-inline' 'unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def owner_mark(token: str | None) -> str:
    """Return the media-type parameter that ties a download to the sign-in that asked for it."""
    return f"owner={token_hash(token or '')}"


class Gate:
    """Lets through only this server's own pages, and only for someone who may be here."""

    def __init__(self, app: ASGIApp, network: NetworkSettings) -> None:
        self.app, self.network = app, network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == HEALTH:
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        send = _with_headers(send, scope["path"])
        try:
            refusal = self._refuse_stranger(request) or await self._refuse_signed_out(request)
        except StoreError:
            refusal = PlainTextResponse("The store cannot be read. Restart sportsrisk to see why.", 503)
        if refusal and scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        if refusal:
            return await refusal(scope, receive, send)
        token = HTTPConnection(scope).cookies.get(COOKIE)
        if scope["type"] == "websocket":
            # A tab may close while its last message is being checked.
            with suppress(WebSocketDisconnected):
                await self.app(scope, self._while_admitted(receive, token), send)
        elif scope["path"].startswith("/media/"):
            await self.app(scope, receive, _for_owner_only(send, token))
        else:
            await self.app(scope, receive, send)

    def _refuse_stranger(self, request: HTTPConnection) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Another ASGI server may have been told to listen more widely than Streamlit's settings say.
        strayed = self.network.is_local and not is_loopback(request.scope["server"][0])
        if strayed or not self.network.answers_to(host):
            return PlainTextResponse(
                "This server does not answer to that name. See `sportsrisk serve --help`.", 421
            )
        if origin is not None and origin.partition("://")[2] != host:
            return PlainTextResponse("Requests from other sites are refused.", 403)
        return None

    async def _refuse_signed_out(self, request: HTTPConnection) -> Response | None:
        token = request.cookies.get(COOKIE)
        if request.scope["path"] == SIGN_IN or await self._admits(token):
            return None
        if token is not None and await self._admits(None):
            # Cookies ignore ports, so this one may come from another data folder. Here none is needed.
            others = "; ".join(f"{name}={value}" for name, value in request.cookies.items() if name != COOKIE)
            MutableHeaders(scope=request.scope)["cookie"] = others
            return None
        if "text/html" in request.headers.get("accept", ""):
            return RedirectResponse(SIGN_IN, 303)
        return PlainTextResponse(f"Sign in at {SIGN_IN}.", 401)

    async def _admits(self, token: str | None) -> bool:
        if token is None and not self.network.is_local:
            return False
        try:
            await run_in_threadpool(whoami, Actor("club", token))
        except SignedOutError:
            return False
        return True

    def _while_admitted(self, receive: Receive, token: str | None) -> Receive:
        """Drop an open socket at its first message after a sign-out, an expiry or a removal."""

        async def checked() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not await self._admits(token):
                return {"type": "websocket.disconnect", "code": POLICY_VIOLATION}
            return message

        return checked


def _with_headers(send: Send, path: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS)
            if not path.startswith("/static/"):
                headers["Cache-Control"] = "no-store"
        await send(message)

    return sending


def _for_owner_only(send: Send, token: str | None) -> Send:
    """Send only files marked as this visitor's. Streamlit would serve any whose URL is known."""
    mine = False

    async def sending(message: Message) -> None:
        nonlocal mine
        starting = message["type"] == "http.response.start"
        if starting:
            mine = owner_mark(token) in Headers(scope=message).get("content-type", "")
        if mine:
            await send(message)
        elif starting:
            await send({"type": "http.response.start", "status": 404, "headers": []})
            await send({"type": "http.response.body", "body": b"No such file."})

    return sending
