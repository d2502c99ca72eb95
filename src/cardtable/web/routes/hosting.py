"""Running a server: its health, and for the host alone its live tables and the home network."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from cardtable.store.saved import HOST
from cardtable.web import scenes
from cardtable.web.context import Context, context_of
from cardtable.web.identity import browser_of
from cardtable.web.messages import OpenNetwork
from cardtable.web.network import home_addresses
from cardtable.web.qr import link_to
from cardtable.web.routes.common import answer, delete, post, read_form


async def overview(request: Request) -> Response:
    """The live tables, and who can reach them."""
    context = _hosts_context(request)
    network, tables = context.network, context.registry.tables.values()
    return answer(
        {
            "tables": [scenes.outline(live.table.saved, len(live.connections)) for live in tables],
            "addresses": home_addresses(),
            "open_at": network.open_at,
            "link": None if network.is_private else link_to(network.guests_url),
        }
    )


async def close_table(request: Request) -> Response:
    """Send everyone away from a table."""
    await _hosts_context(request).registry.close_table(request.path_params["code"])
    return answer({})


async def open_network(request: Request) -> Response:
    """Let in the home network, and announce the host's newest lobby, or else the first page."""
    context, form = _hosts_context(request), await read_form(request, OpenNetwork)
    await context.network.open(request.app, form.address)
    tables = (live.table.saved for live in reversed(context.registry.tables.values()))
    lobbies = (f"/t/{it.code}" for it in tables if it.in_lobby and it.seat_of(HOST) is not None)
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
    post("/api/hosting/network", open_network),
    delete("/api/hosting/network", close_network),
]
