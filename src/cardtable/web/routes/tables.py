"""Starting a table, and coming to one."""

import asyncio
import hmac
from base64 import urlsafe_b64encode
from functools import partial

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from cardtable.errors import BadInput, Failure
from cardtable.hearts import Match
from cardtable.seats import HUMAN
from cardtable.store.saved import CODE_BYTES, Member, Room, SavedMatch
from cardtable.web.access.devices import SIGNED_OUT, SignedOut
from cardtable.web.access.identity import browser_of
from cardtable.web.access.limits import Full, check_stored_matches, reason_for
from cardtable.web.context import context_of
from cardtable.web.live.connection import Connection, Goodbye
from cardtable.web.routes.common import answer, charge, link_for_others, post, read_form, register
from cardtable.web.wire.forms import NewTable, Sit
from cardtable.web.wire.parsing import clean_name


async def start(request: Request) -> Response:
    """Deal a new match, with whoever asks in the first seat."""
    form, context, browser = (
        await read_form(request, NewTable),
        context_of(request),
        browser_of(request),
    )
    name = await register(request, clean_name(form.name) if form.friends and form.name else "")
    saved = SavedMatch.of(
        Match(form.rules(), form.players),
        (HUMAN, *[form.level] * (form.players - 1)),
        [Member(browser.person, 0, clean_name(name) if form.friends else name)],
        room=Room(in_lobby=form.friends),
    )
    path = await open_match(request, saved)
    if form.friends and browser.is_host and not context.network.is_private:
        context.announce(context.network.guests_url + path)
    return answer({"table": path})


async def sit(request: Request) -> Response:
    """Take a free seat in the lobby, or later ask for one."""
    form, code = await read_form(request, Sit), request.path_params["code"]
    context, person, name = context_of(request), browser_of(request).person, clean_name(form.name)
    room = await context.registry.find(code)
    if not room.saved.member(person):
        await asyncio.to_thread(check_stored_matches, context.store, context.settings, person)
    await room.sit(person, form.seat, await register(request, name))
    return answer({"table": f"/t/{code}"})


async def invitation(request: Request) -> Response:
    """The table's link, as other people need it."""
    await context_of(request).registry.find(code := request.path_params["code"])
    return answer(link_for_others(request, f"/t/{code}"))


async def connect(socket: WebSocket) -> None:
    """Play or watch."""
    await socket.accept()
    context, browser = context_of(socket), browser_of(socket)
    connection = Connection(socket, browser.person)
    browser.on_end = partial(connection.drop, Goodbye.REFUSED, SIGNED_OUT)
    context.connections += 1
    try:
        if browser.has_ended:
            raise SignedOut(SIGNED_OUT)
        if (
            context.connections > (limit := context.settings.max_connections)
            and not browser.is_host
        ):
            raise Full(f"the server is full: its limit on connections is {limit:,}")
        room = await context.registry.find(socket.path_params["code"])
        if room.saved.is_private and room.saved.seat_of(browser.person) is None:
            raise BadInput("nobody can watch another person's daily deal or practice deal")
        await room.attend(connection)
    except (BadInput, Failure) as error:
        goodbye = Goodbye.FULL if isinstance(error, Full) else Goodbye.REFUSED
        connection.drop(goodbye, reason_for("", error))  # A reason has room for no file's name.
    finally:
        context.connections -= 1
    await connection.close()


async def open_match(request: Request, saved: SavedMatch) -> str:
    """Open a new match, and return its path. A repeated request finds the first one's match."""
    context = context_of(request)
    if key := request.headers.get("idempotency-key"):
        subject = f"{browser_of(request).person} {request.url.path} {key}".encode()
        digest = hmac.digest(context.devices.host_key.encode(), subject, "sha256")
        code = urlsafe_b64encode(digest[:CODE_BYTES]).decode()
        saved = replace(saved, room=replace(saved.room, code=code))
    await context.registry.start(saved, partial(charge, request, context.new_tables))
    return f"/t/{saved.room.code}"


ROUTES = [
    post("/api/tables", start),
    post("/t/{code}/seat", sit),
    Route("/t/{code}/invitation", invitation),
    WebSocketRoute("/t/{code}/socket", connect),
]
