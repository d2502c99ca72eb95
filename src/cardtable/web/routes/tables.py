"""Starting a table, sitting at one, and looking back on its deals."""

import asyncio
import hmac
from base64 import urlsafe_b64encode
from dataclasses import replace
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from cardtable import coach
from cardtable.bots.levels import SEARCH
from cardtable.errors import BadInput, Failure, check_range
from cardtable.hearts import Deal, Match
from cardtable.hearts.record import to_record
from cardtable.seats import HUMAN
from cardtable.store import SavedMatch
from cardtable.store.saved import CODE_BYTES, Member, new_code
from cardtable.table import rewind
from cardtable.web import scenes
from cardtable.web.connection import Connection, Goodbye
from cardtable.web.context import context_of
from cardtable.web.identity import browser_of
from cardtable.web.limits import Full, check_stored_matches, reason_for
from cardtable.web.messages import NewTable, Sit, clean_name
from cardtable.web.routes.common import (
    answer,
    ask_coach,
    charge,
    link_for_others,
    post,
    read_form,
    register,
)


async def start(request: Request) -> Response:
    """Deal a new match, with whoever asks in the first seat."""
    form, context = await read_form(request, NewTable), context_of(request)
    browser, others = browser_of(request), form.players - 1
    name = await register(request, clean_name(form.name) if form.friends and form.name else "")
    saved = SavedMatch(
        match=Match(form.rules(), form.players),
        seats=(HUMAN, *[form.level] * others),
        names=(clean_name(name) if form.friends else name, *[""] * others),
        members=(Member(browser.person, 0),),
        in_lobby=form.friends,
    )
    path = await open_match(request, saved)
    if form.friends and browser.is_host and not context.network.is_private:
        context.announce(context.network.guests_url + path)
    return answer({"table": path})


async def play_again(request: Request) -> Response:
    """A practice table with the cards of a finished deal."""
    saved, _ = await own_match(request)
    if len(saved.people) > 1:
        raise BadInput("a deal can be played again only at a table with one person")
    practice = rewind.practice(saved, request.path_params["deal"])
    return answer({"table": await open_match(request, practice)})


async def sit(request: Request) -> Response:
    """Take a free seat in the lobby, or later ask for a bot's."""
    form, code = await read_form(request, Sit), request.path_params["code"]
    context, person, name = context_of(request), browser_of(request).person, clean_name(form.name)
    live = await context.registry.find(code)
    await asyncio.to_thread(check_stored_matches, context.store, context.settings, person)
    await live.sit(person, form.seat, await register(request, name))
    return answer({"table": f"/t/{code}"})


async def invitation(request: Request) -> Response:
    """The table's link, as other people need it."""
    live = await context_of(request).registry.find(request.path_params["code"])
    return answer(link_for_others(request, f"/t/{live.table.saved.code}"))


async def deals(request: Request) -> Response:
    """The score sheet."""
    return answer(scenes.results(*await own_match(request)))


async def review(request: Request) -> Response:
    """The person's mistakes in a finished deal."""
    (saved, seat), number = await own_match(request), request.path_params["deal"]
    finished = finished_deals(saved)
    check_range("the finished deal", number, 1, len(finished))
    totals = saved.match.starting_totals
    found = await ask_coach(
        request, partial(coach.review, finished, seat, only=number, totals=totals)
    )
    return answer(list(map(scenes.mistake, found)))


async def compiling(request: Request) -> Response:
    """Why a review will take long, if it will."""
    is_ready = await context_of(request).workers.is_search_ready()
    return answer({"notice": None if is_ready else SEARCH.notice})


async def record(request: Request) -> Response:
    """The finished deals. Only the asker's seat is "human", so that is the one reviewed."""
    saved, own = await own_match(request)
    labels = [name or who for name, who in zip(saved.names, saved.seats, strict=True)]
    labels = [f"HAND {seat + 1}" if it == HUMAN else it for seat, it in enumerate(labels)]
    labels[own] = HUMAN
    response = answer(to_record(finished_deals(saved), labels, saved.match.starting_totals))
    response.headers["content-disposition"] = 'attachment; filename="hearts.json"'
    return response


async def connect(socket: WebSocket) -> None:
    """Play or watch. With `?heartbeat`, the server pings, and drops a browser that goes silent."""
    await socket.accept()
    context, browser = context_of(socket), browser_of(socket)
    connection = Connection(socket, browser.person, heartbeat="heartbeat" in socket.query_params)
    context.connections += 1
    try:
        if (
            context.connections > (limit := context.settings.max_connections)
            and not browser.is_host
        ):
            raise Full(f"the server is full: its limit on connections is {limit:,}")
        live = await context.registry.find(socket.path_params["code"])
        saved = live.table.saved
        if saved.is_private and saved.seat_of(browser.person) is None:
            raise BadInput("nobody can watch another person's daily deal or practice deal")
        await live.attend(connection)
    except (BadInput, Failure) as error:
        goodbye = Goodbye.FULL if isinstance(error, Full) else Goodbye.REFUSED
        connection.drop(goodbye, reason_for("", error))  # A reason has room for no file's name.
    finally:
        context.connections -= 1
    await connection.close()


async def open_match(request: Request, saved: SavedMatch) -> str:
    """Open a new match, and return its path. A repeated request finds the first one's match."""
    context, code = context_of(request), new_code()
    if key := request.headers.get("idempotency-key"):
        subject = f"{browser_of(request).person} {request.url.path} {key}".encode()
        digest = hmac.digest(context.host_key.encode(), subject, "sha256")
        code = urlsafe_b64encode(digest[:CODE_BYTES]).decode()
    count_it = partial(charge, request, context.new_tables)
    await context.registry.start(replace(saved, code=code), count_it)
    return f"/t/{code}"


async def own_match(request: Request) -> tuple[SavedMatch, int]:
    """The match that the path names, and the seat that the sender has in it."""
    saved = await context_of(request).registry.read(request.path_params["code"])
    seat = saved.seat_of(browser_of(request).person)
    if seat is None:
        raise HTTPException(403, "you have no seat at this table")
    return saved, seat


def finished_deals(saved: SavedMatch) -> list[Deal]:
    """The deals that may be reviewed or exported: never one that is still in play."""
    if not (finished := saved.finished_deals):
        raise BadInput("no deal has been finished yet")
    return finished


ROUTES = [
    post("/api/tables", start),
    Route("/api/compiling", compiling),
    post("/t/{code}/seat", sit),
    Route("/t/{code}/invitation", invitation),
    Route("/t/{code}/deals", deals),
    post("/t/{code}/deals/{deal:int}/again", play_again),
    Route("/t/{code}/deals/{deal:int}/review", review),
    Route("/t/{code}/record", record),
    WebSocketRoute("/t/{code}/socket", connect),
]
