"""Running a server: its health, and for the host alone its live tables and the home network."""

import asyncio
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from cardtable.errors import BadInput
from cardtable.store import StoreFailure
from cardtable.store.saved import HOST
from cardtable.web.access.identity import browser_of
from cardtable.web.builders.table import outline
from cardtable.web.context import Context, context_of
from cardtable.web.hosting.listeners import home_addresses
from cardtable.web.hosting.qr import link_to
from cardtable.web.routes.common import (
    answer,
    delete,
    link_for_others,
    post,
    read_form,
    stored_name,
)
from cardtable.web.wire.forms import OpenNetwork
from cardtable.web.wire.pages import Hosting

GUESTS_LISTED = 200


async def overview(request: Request) -> Response:
    """The live tables, the latest guests, and who can reach them."""
    context, guests = _hosts_context(request), []
    with suppress(StoreFailure):
        guests = await asyncio.to_thread(context.store.people.guests, GUESTS_LISTED)
    network, rooms = context.network, context.registry.rooms.values()
    tables = [outline(room.saved, len(room.connections)) for room in rooms if not room.is_closed]
    link = None if network.is_private else link_to(network.guests_url)
    return answer(Hosting(tables, guests, home_addresses(), network.open_at, link))


async def guests_link(request: Request) -> Response:
    """A link that makes a browser a known guest again, who has lost their cookie."""
    context, person = _hosts_context(request), request.path_params["person"]
    if await stored_name(request, person) is None:
        raise BadInput("there is no such guest")
    code = context.devices.links.add(person, browser_of(request).device)
    return answer(link_for_others(request, f"/device/{code}"))


async def close_table(request: Request) -> Response:
    """Send everyone away from a table."""
    await _hosts_context(request).registry.close_table(request.path_params["code"])
    return answer({})


async def open_network(request: Request) -> Response:
    """Let in the home network, and announce the host's newest lobby, or else the first page."""
    context, form = _hosts_context(request), await read_form(request, OpenNetwork)
    await context.network.open(request.app, form.address)
    own = (it.saved for it in reversed(context.registry.rooms.values()) if it.saved.member(HOST))
    lobbies = (f"/t/{saved.room.code}" for saved in own if saved.room.in_lobby)
    context.announce(context.network.guests_url + next(lobbies, ""))
    return answer({})


async def close_network(request: Request) -> Response:
    """Go back to this computer alone."""
    _hosts_context(request).network.close()
    return answer({})


async def healthz(request: Request) -> Response:
    """For a monitor, which needs no cookie."""
    is_well = await context_of(request).health.is_well()
    return PlainTextResponse("ok\n") if is_well else PlainTextResponse("cannot save\n", 503)


def _hosts_context(request: Request) -> Context:
    if not browser_of(request).is_host:
        raise HTTPException(403, "only the host of this server can do that")
    return context_of(request)


ROUTES = [
    Route("/healthz", healthz),
    Route("/api/hosting", overview),
    delete("/api/hosting/tables/{code}", close_table),
    post("/api/hosting/guests/{person}/link", guests_link),
    post("/api/hosting/network", open_network),
    delete("/api/hosting/network", close_network),
]
