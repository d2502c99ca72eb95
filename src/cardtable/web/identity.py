"""Who a browser is. Its one cookie holds a secret, which names a person.

The host's secret is the key in the printed link. Any other is made on a browser's first visit, and
names whoever its hash does, so that knowing who asks takes no reading and no writing.
"""

import asyncio
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardtable.store import Store, StoreFailure
from cardtable.store.saved import HOST, person_of
from cardtable.web.access import hostname
from cardtable.web.settings import Settings, is_loopback

KEY_FILE = "host-key"
SECRET_BYTES = 24
COOKIE = "cardtable-person"
COOKIE_SECONDS = 365 * 24 * 3600

OLD_HOST_COOKIE = "cardtable-host"
OLD_SEAT_COOKIE = "cardtable-seat"
"""Release 1.0.0 set these two: the key for the whole site, and a token for each table's path."""

_SECRET = re.compile(rf"[!-~]{{{SECRET_BYTES},}}")
_ANONYMOUS = ("/static/", "/healthz")


@dataclass
class Browser:
    """The sender of a request. Change its `secret`, and the response changes its cookie."""

    secret: str
    host_key: str

    @property
    def person(self) -> str:
        """Whom the secret names."""
        return HOST if is_same(self.secret, self.host_key) else person_of(self.secret)

    @property
    def is_host(self) -> bool:
        """Whether the person is the host."""
        return self.person == HOST


def browser_of(request: HTTPConnection) -> Browser:
    """Who has sent this request."""
    browser: Browser = request.scope["browser"]
    return browser


class Identify:
    """Middleware that finds each request's `Browser`, and keeps its cookie up to date."""

    def __init__(self, app: ASGIApp, settings: Settings, store: Store, host_key: str) -> None:
        self._app = app
        self._settings = settings
        self._store = store
        self._host_key = host_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith(_ANONYMOUS):
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        secret = self._secret(request)
        if not secret and (address := own_address(request, self._settings)):
            return await RedirectResponse(address)(scope, receive, send)
        browser = scope["browser"] = Browser(secret or new_secret(), self._host_key)
        spent = await self._take_over_old_cookies(request, browser)

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).raw.extend(self._cookies(request, browser, spent))
            await send(message)

        return await self._app(scope, receive, send_with_cookies)

    def _secret(self, request: HTTPConnection) -> str | None:
        if is_same(request.cookies.get(OLD_HOST_COOKIE, ""), self._host_key):
            return self._host_key
        given = (request.cookies.get(name, "") for name in (COOKIE, OLD_SEAT_COOKIE))
        return next(filter(_SECRET.fullmatch, given), None)

    async def _take_over_old_cookies(
        self, request: HTTPConnection, browser: Browser
    ) -> dict[str, str]:
        """Give the browser's person the seat of an old token. Return what to delete, with paths."""
        spent = {OLD_HOST_COOKIE: "/"} if OLD_HOST_COOKIE in request.cookies else {}
        if token := request.cookies.get(OLD_SEAT_COOKIE):
            with suppress(StoreFailure):
                holder = person_of(token)
                await asyncio.to_thread(self._store.people.merge, holder, browser.person)
                if table := re.match(r"/t/[\w-]+", request.scope["path"], re.ASCII):
                    spent[OLD_SEAT_COOKIE] = table[0]
        return spent

    def _cookies(
        self, request: HTTPConnection, browser: Browser, spent: dict[str, str]
    ) -> list[tuple[bytes, bytes]]:
        jar = Response()
        if browser.secret != request.cookies.get(COOKIE) or request.scope["method"] == "POST":
            is_secure = origin_of(request, self._settings).startswith("https")
            jar.set_cookie(COOKIE, browser.secret, COOKIE_SECONDS, secure=is_secure, httponly=True)
        for name, path in spent.items():
            jar.delete_cookie(name, path)
        return [header for header in jar.raw_headers if header[0] == b"set-cookie"]


def origin_of(request: HTTPConnection, settings: Settings) -> str:
    """The server's address as the browser has it, which a proxy may hide."""
    host, public = request.headers["host"].lower(), settings.public_url or ""
    known = request.headers.get("origin") or (public.endswith(f"//{host}") and public)
    return known or f"{request.url.scheme}://{host}"


def own_address(request: HTTPConnection, settings: Settings) -> str | None:
    """Where to send a browser that calls this computer by another name than the host's link does.

    Cookies go by name, so at `localhost` and at `127.0.0.1` one browser would be two people.
    """
    host = request.headers["host"].lower()
    name = hostname(host)
    is_direct = host.endswith(f":{settings.port}") and not (settings.public_url or settings.proxies)
    is_other_name = (
        is_loopback(name) and is_loopback(settings.own_name) and name != settings.own_name
    )
    if is_direct and is_other_name and is_page_load(request):
        return settings.url(settings.own_name) + str(request.scope["path"])
    return None


def is_page_load(request: HTTPConnection) -> bool:
    """Whether a person will see the answer as a page."""
    return request.scope.get("method") == "GET" and "text/html" in request.headers.get("accept", "")


def new_secret() -> str:
    """A secret that names a new person."""
    return secrets.token_urlsafe(SECRET_BYTES)


def is_same(given: str, secret: str) -> bool:
    """Compare, in a time that tells nothing of the secret."""
    return given.isascii() and secrets.compare_digest(given, secret)


def lasting_key(folder: Path) -> str:
    """The host's key, or a new one, which lasts for this run if it cannot be written."""
    path = folder / KEY_FILE
    with suppress(OSError, UnicodeError):
        if len(key := path.read_text("ascii").strip()) >= SECRET_BYTES:
            return key
    key = new_secret()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(key, "ascii")
    return key
