"""Which requests get in: the checks on Host and Origin."""

import socket
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cardtable.errors import quote
from cardtable.web.settings import Settings, as_address

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "private, no-cache",
}


class AccessCheck:
    """Middleware that turns away what another site's page makes a browser send."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_url = settings.public_url
        computer = socket.gethostname().lower()
        self._names = {"localhost", settings.host.lower(), computer, f"{computer}.local"}
        if settings.public_url:
            self._names.add(hostname(urlsplit(settings.public_url).netloc))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (reason := self._objection(HTTPConnection(scope))):
            app = PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _objection(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").lower()
        name = hostname(host)
        if not name or (name not in self._names and as_address(name) is None):
            # A stranger can point a name of theirs at us, but not an address.
            return f"this server does not answer to {quote(host)}; its host may add --public-url"
        only_reads = request.scope.get("method") in ("GET", "HEAD")
        origins = {f"http://{host}", f"https://{host}", self._public_url}
        if not only_reads and request.headers.get("origin", "") not in origins:
            return "the request does not come from this server's own pages (see its Origin)"
        return None


def hostname(host: str) -> str:
    """The name or address in a Host header, without the port."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
