"""Who gets in: the checks on Host and Origin, and how the host is told from a visitor."""

import secrets
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cardtable.errors import quote
from cardtable.web.settings import Settings, as_address, is_loopback

KEY_FILE = "host-key"
KEY_BYTES = 24
HOST_COOKIE = "cardtable-host"
SEAT_COOKIE = "cardtable-seat"
COOKIE_SECONDS = 365 * 24 * 3600

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-real-ip", "via"}
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "private, no-cache",
}


class Door:
    """Middleware that turns away what another site's page makes a browser send."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_url = settings.public_url
        computer = socket.gethostname().lower()
        self._names = {"localhost", settings.host.lower(), computer, f"{computer}.local"}
        if settings.public_url:
            self._names.add(_hostname(urlsplit(settings.public_url).netloc))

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
        name = _hostname(host)
        if not name or (name not in self._names and as_address(name) is None):
            # A stranger can point a name of theirs at us, but not an address.
            return f"this server does not answer to {quote(host)}; its host may add --public-url"
        only_reads = request.scope.get("method") in ("GET", "HEAD")
        origins = {f"http://{host}", f"https://{host}", self._public_url}
        if not only_reads and request.headers.get("origin", "") not in origins:
            return "the request does not come from this server's own pages (see its Origin)"
        return None


class HostKey:
    """The secret in the link that `cardtable serve` prints. Whoever has it is the host."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.key = _lasting_key(folder / KEY_FILE)
        self._is_on_offer = settings.is_private

    def fits(self, key: str) -> bool:
        """Whether this is the key. Once the host has come, nobody else is offered it."""
        fits = key.isascii() and secrets.compare_digest(key, self.key)
        self._is_on_offer &= not fits
        return fits

    def is_held_by(self, request: HTTPConnection) -> bool:
        """Whether a request comes from the host."""
        return self.fits(request.cookies.get(HOST_COOKIE, ""))

    def claim(self, request: HTTPConnection) -> bool:
        """Whether this is the first browser at a server that only this computer can reach."""
        headers = request.headers
        is_local = is_loopback(_hostname(headers["host"])) and _PROXY_HEADERS.isdisjoint(headers)
        is_browser = headers.get("sec-fetch-dest") == "document"
        return self._is_on_offer and is_local and is_browser and self.fits(self.key)


def set_secret(
    request: HTTPConnection, response: Response, name: str, value: str, path: str
) -> None:
    """Have the browser keep a secret where no script can read it."""
    is_secure = request.headers.get("origin", request.url.scheme).startswith("https")
    response.set_cookie(name, value, COOKIE_SECONDS, path=path, secure=is_secure, httponly=True)


def guests_url(settings: Settings) -> str:
    """Where other people can reach the server."""
    if settings.public_url:
        return settings.public_url
    return settings.url(_network_name() if settings.listens_everywhere else settings.host)


def _network_name() -> str:
    computer = socket.gethostname()
    with suppress(OSError):
        for address in socket.gethostbyname_ex(computer)[2]:
            if not is_loopback(address):
                return address
    return computer if "." in computer else f"{computer}.local"


def _hostname(host: str) -> str:
    """The name or address in a Host header, without the port."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _lasting_key(path: Path) -> str:
    """The key in this file, or a new one, which lasts for this run if it cannot be written."""
    with suppress(OSError, UnicodeError):
        if len(key := path.read_text("ascii").strip()) >= KEY_BYTES:
            return key
    key = secrets.token_urlsafe(KEY_BYTES)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(key, "ascii")
    return key
