"""The pages, what they know of the server, and the answer to a request that goes wrong."""

import asyncio
from contextlib import suppress
from html import escape
from pathlib import Path

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from cardtable.bots.levels import LEVELS
from cardtable.errors import BadInput
from cardtable.store import StoreFailure
from cardtable.store.rule_sets import NameTaken
from cardtable.thinker.pool import Busy
from cardtable.web.access.devices import SignedOut
from cardtable.web.access.identity import browser_of, is_page_load
from cardtable.web.access.limits import TooMany, reason_for
from cardtable.web.access.links import SpentLink
from cardtable.web.builders.rules import describe, setup_choices
from cardtable.web.builders.war import play_war
from cardtable.web.context import context_of
from cardtable.web.live.registry import NoSuchTable
from cardtable.web.routes.common import answer, post, read_form, stored_name
from cardtable.web.wire.forms import NewWar, RulesForm
from cardtable.web.wire.pages import House

STATIC = Path(__file__).parents[1] / "static"

_PAGES = (
    *("/", "/history", "/stats", "/rules", "/war", "/account", "/hosting"),
    *("/device/{code}", "/t/{code}", "/m/{address}/review", "/m/{address}/replay"),
    *("/analyze", "/progress", "/drills", "/daily", "/lesson"),
)
_STATUSES = {
    SignedOut: 401,
    NoSuchTable: 404,
    NameTaken: 409,
    SpentLink: 410,
    TooMany: 429,
    Busy: 429,
    BadInput: 400,
    Exception: 503,
}


async def page(request: Request) -> Response:
    """Every page is the same file, whose script reads the address."""
    return FileResponse(STATIC / "index.html")


async def house(request: Request) -> Response:
    """Who the browser is, and what kind of server this is."""
    context, browser = context_of(request), browser_of(request)
    name = await stored_name(request, browser.person) or ""
    return answer(House(name, browser.is_host, context.network.is_private, LEVELS))


async def rules_form(request: Request) -> Response:
    """All that the set-up dialog offers."""
    return answer(setup_choices())


async def check_rules(request: Request) -> Response:
    """The rules that a form would give, under the person's own name if they have saved them."""
    form, sets = await read_form(request, RulesForm), context_of(request).store.rule_sets
    described = describe(rules := form.rules(), form.players)
    with suppress(StoreFailure):
        names = await asyncio.to_thread(sets.names, browser_of(request).person)
        described = replace(described, name=names.get(rules, described.name))
    return answer(described)


async def war(request: Request) -> Response:
    """A whole game of War."""
    return answer(await asyncio.to_thread(play_war, await read_form(request, NewWar)))


async def refusal(request: Request, error: Exception) -> Response:
    """The reason for a refusal: in JSON for a script, and on a page for a person."""
    is_page = is_page_load(request)
    if not isinstance(error, HTTPException):
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        reason = reason_for(browser_of(request).person, error)
    elif (status := error.status_code) == 404:
        reason, is_page = (
            "there is no page at this address",
            not request.url.path.startswith("/api/"),
        )
    else:
        reason = error.detail
    if not is_page:
        return answer({"error": reason}, status)
    template = await asyncio.to_thread((STATIC / "problem.html").read_text, "utf-8")
    return HTMLResponse(template.format(reason=escape(reason[0].upper() + reason[1:])), status)


async def hang_up(request: Request, error: Exception) -> Response:
    """Nobody is left to read this."""
    return Response(status_code=400)


ROUTES = [
    *(Route(path, page) for path in _PAGES),
    Mount("/static", StaticFiles(directory=STATIC)),
    Route("/api/house", house),
    Route("/api/rules", rules_form),
    post("/api/rules", check_rules),
    post("/api/war", war),
]
