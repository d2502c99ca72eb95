"""The cookie by which a request is known: reading it, and keeping it up to date."""

import re
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardtable.store import StoreFailure
from cardtable.store.folder import SECRET_BYTES
from cardtable.web.access.devices import SIGNED_OUT, Browser, Devices
from cardtable.web.access.origin import hostname
from cardtable.web.settings import Settings, is_loopback

COOKIE = "cardtable-person"
COOKIE_SECONDS = 365 * 24 * 3600

OLD_HOST_COOKIE = "cardtable-host"
OLD_SEAT_COOKIE = "cardtable-seat"
"""Release 1.0.0 set these: the key, and for each table's path a guest's only way to that match."""

_SECRET = re.compile(rf"[!-~]{{{SECRET_BYTES},}}")
_ANONYMOUS = ("/static/", "/healthz")
_PROGRAMS = {"Edg": "Edge", "Firefox|FxiOS": "Firefox", "Chrom|CriOS": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def browser_of(request: HTTPConnection) -> Browser:
    """Who has sent this request."""
    browser: Browser = request.scope["browser"]
    return browser


class Identify:
    """Middleware that finds each request's `Browser`."""

    def __init__(self, app: ASGIApp, settings: Settings, devices: Devices) -> None:
        self._app = app
        self._settings = settings
        self._devices = devices

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith(_ANONYMOUS):
            return await self._app(scope, receive, send)
        request, devices = HTTPConnection(scope), self._devices
        if not devices.is_key(secret := request.cookies.get(OLD_HOST_COOKIE, "")):
            secret = request.cookies.get(COOKIE, "")
        given = secret if _SECRET.fullmatch(secret) else None
        if not given and (address := own_address(request, self._settings)):
            return await RedirectResponse(address)(scope, receive, send)
        browser = scope["browser"] = await devices.identify(given, _label(request))
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if browser.has_ended and scope["method"] != "GET":
            return await JSONResponse({"error": SIGNED_OUT}, 401)(scope, receive, send)
        if browser.has_ended:
            browser.start_afresh()
        jar = Response()
        with suppress(StoreFailure):
            await self._replace_old_cookies(request, browser, jar)

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Only a page renews the cookie: a slow request could put back an old one.
                if not browser.is_shared and (browser.secret != secret or is_page_load(request)):
                    is_secure = origin_of(request, self._settings).startswith("https")
                    jar.set_cookie(
                        COOKIE, browser.secret, COOKIE_SECONDS, secure=is_secure, httponly=True
                    )
                cookies = (header for header in jar.raw_headers if header[0] == b"set-cookie")
                MutableHeaders(scope=message).raw.extend(cookies)
            await send(message)

        return await self._app(scope, receive, send_with_cookies)

    async def _replace_old_cookies(
        self, request: HTTPConnection, browser: Browser, jar: Response
    ) -> None:
        """Exchange a secret that others may hold, and take in the match of a seat's token."""
        if browser.is_shared:
            await self._devices.issue(browser, browser.person)
        if OLD_HOST_COOKIE in request.cookies:
            jar.delete_cookie(OLD_HOST_COOKIE)
        table = re.match(r"/t/[\w-]+", request.scope["path"], re.ASCII)
        if table and (token := request.cookies.get(OLD_SEAT_COOKIE)):
            holder = await self._devices.identify(token, "")
            if holder.is_stored and holder.is_shared and holder.person != browser.person:
                await self._devices.enrol(browser)
                await self._devices.merge(holder.person, browser.person)
            jar.delete_cookie(OLD_SEAT_COOKIE, table[0])


def _label(request: HTTPConnection) -> str:
    """What a person would call this device, such as "Firefox on Android"."""
    agent = request.headers.get("user-agent", "")
    program = next(
        (name for sign, name in _PROGRAMS.items() if re.search(sign, agent)), "A browser"
    )
    return next((f"{program} on {system}" for system in _SYSTEMS if system in agent), program)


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
