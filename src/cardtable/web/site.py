"""The routes. They turn requests into calls on the hall, and know no rule of the game."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from cardtable.errors import BadInput, Failure
from cardtable.hearts.record import to_record
from cardtable.store import Store
from cardtable.web import scenes
from cardtable.web.connection import Connection, Goodbye, turn_away
from cardtable.web.door import HOST_COOKIE, SEAT_COOKIE, Door, HostKey, guests_url, set_secret
from cardtable.web.hall import Hall, NoSuchTable, Ticket
from cardtable.web.messages import Form, NewTable, NewWar, Sit, clean_name, parse_form
from cardtable.web.room import Full, Room
from cardtable.web.rules_form import RulesForm, blank_form, describe
from cardtable.web.settings import MAX_MESSAGE_BYTES, Settings
from cardtable.web.war import play_war

STATIC = Path(__file__).with_name("static")
HISTORY_LENGTH = 200

_PAGES = ("/history", "/stats", "/rules", "/war", "/t/{code}", "/t/{code}/review")
_UNEXPLAINED = "the server cannot use its saved matches"


class Site:
    """Everything that one server offers. `app` is the ASGI application."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.hall = Hall(settings)
        self.host_key = HostKey(self.hall.store.path.parent, settings)
        self.guests_url = guests_url(settings)
        self.connections = 0
        self.app = Starlette(
            routes=self._routes(),
            middleware=[Middleware(Door, settings)],
            exception_handlers=dict.fromkeys((BadInput, Failure, HTTPException), self._refusal),
            lifespan=self._lifespan,
        )

    def _routes(self) -> list[BaseRoute]:
        post = partial(Route, methods=["POST"])
        return [
            Route("/", self._home),
            *(Route(path, _page) for path in _PAGES),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/host/{key}", self._admit_host),
            Route("/api/house", self._house),
            Route("/api/history", self._history),
            Route("/api/stats", self._stats),
            post("/api/history/{id:int}", self._resume),
            post("/api/tables", self._start),
            Route("/api/rules", _rules_form),
            post("/api/rules", _check_rules),
            post("/api/war", _war),
            post("/t/{code}/seat", self._sit),
            post("/t/{code}/deals/{deal:int}/again", self._play_again),
            Route("/t/{code}/deals", self._deals),
            Route("/t/{code}/deals/{deal:int}/review", self._review),
            Route("/t/{code}/record", self._record),
            WebSocketRoute("/t/{code}/socket", self._socket),
        ]

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        rounds = asyncio.create_task(self.hall.do_the_rounds())
        yield
        rounds.cancel()
        self.hall.close()

    async def _home(self, request: Request) -> Response:
        response = await _page(request)
        if self.host_key.claim(request):
            set_secret(request, response, HOST_COOKIE, self.host_key.key, "/")
        return response

    async def _admit_host(self, request: Request) -> Response:
        if not self.host_key.fits(request.path_params["key"]):
            raise HTTPException(403, "this is not the host's link that cardtable serve printed")
        response = RedirectResponse("/", 303)
        set_secret(request, response, HOST_COOKIE, self.host_key.key, "/")
        return response

    async def _house(self, request: Request) -> Response:
        return JSONResponse(
            {
                "is_host": self.host_key.is_held_by(request),
                "is_private": self.settings.is_private,
                "guests_url": self.guests_url,
            }
        )

    async def _history(self, request: Request) -> Response:
        summaries = await asyncio.to_thread(self._hosts_store(request).history, HISTORY_LENGTH)
        return JSONResponse([asdict(summary) for summary in summaries])

    async def _stats(self, request: Request) -> Response:
        rows = await asyncio.to_thread(self._hosts_store(request).stats)
        return JSONResponse([asdict(row) | {"points_a_deal": row.points_a_deal} for row in rows])

    async def _resume(self, request: Request) -> Response:
        self._hosts_store(request)
        return _seated(request, await self.hall.resume(request.path_params["id"]))

    async def _start(self, request: Request) -> Response:
        form, is_host = await _form(request, NewTable), self.host_key.is_held_by(request)
        return _seated(request, await self.hall.start(form, is_host=is_host))

    async def _sit(self, request: Request) -> Response:
        form, code = await _form(request, Sit), request.path_params["code"]
        room = await self.hall.find(code)
        if room.table.seating.seat_of(request.cookies.get(SEAT_COOKIE, "")) is not None:
            raise BadInput("you have a seat at this table already")
        return _seated(request, (code, await room.sit(form.seat, clean_name(form.name))))

    async def _play_again(self, request: Request) -> Response:
        room, _ = await self._own_seat(request)
        return _seated(request, await self.hall.play_again(room, request.path_params["deal"]))

    async def _deals(self, request: Request) -> Response:
        room, seat = await self._own_seat(request)
        return JSONResponse(scenes.results(room.table, seat))

    async def _review(self, request: Request) -> Response:
        room, seat = await self._own_seat(request)
        mistakes = await room.review(seat, request.path_params["deal"])
        return JSONResponse([scenes.lesson(mistake) for mistake in mistakes])

    async def _record(self, request: Request) -> Response:
        room, _ = await self._own_seat(request)
        seats = [
            name or who
            for name, who in zip(room.table.seating.names, room.table.seats, strict=True)
        ]
        headers = {"content-disposition": 'attachment; filename="hearts.json"'}
        return JSONResponse(to_record(room.finished_deals(), seats), headers=headers)

    async def _socket(self, socket: WebSocket) -> None:
        await socket.accept()
        token, is_host = socket.cookies.get(SEAT_COOKIE, ""), self.host_key.is_held_by(socket)
        self.connections += 1
        try:
            if self.connections > (limit := self.settings.max_connections):
                raise Full(f"the server is full: its limit on connections is {limit:,}")
            room = await self.hall.find(socket.path_params["code"])
            await room.attend(Connection(socket, token, is_host=is_host))
        except Full as error:
            await turn_away(socket, Goodbye.FULL, str(error))
        except BadInput as error:
            await turn_away(socket, Goodbye.REFUSED, str(error))
        except Failure:
            await turn_away(socket, Goodbye.REFUSED, _UNEXPLAINED)
        finally:
            self.connections -= 1

    def _hosts_store(self, request: Request) -> Store:
        if not self.host_key.is_held_by(request):
            raise HTTPException(403, "only the host of this server can see its saved matches")
        return self.hall.store

    async def _own_seat(self, request: Request) -> tuple[Room, int]:
        room = await self.hall.find(request.path_params["code"])
        seat = room.table.seating.seat_of(request.cookies.get(SEAT_COOKIE, ""))
        if seat is None:
            raise HTTPException(403, "you have no seat at this table")
        return room, seat

    async def _refusal(self, request: Request, error: Exception) -> Response:
        match error:
            case HTTPException():
                status, reason = error.status_code, error.detail
            case BadInput():
                status, reason = 404 if isinstance(error, NoSuchTable) else 400, str(error)
            case _:  # A failure of the store names the host's files.
                may_know = isinstance(error, Full) or self.host_key.is_held_by(request)
                status, reason = 503, str(error) if may_know else _UNEXPLAINED
        return JSONResponse({"error": reason}, status)


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def _rules_form(request: Request) -> Response:
    return JSONResponse(blank_form())


async def _check_rules(request: Request) -> Response:
    form = await _form(request, RulesForm)
    return JSONResponse(describe(form.rules(), form.players))


async def _war(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(play_war, await _form(request, NewWar)))


async def _form(request: Request, kind: type[Form]) -> Form:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            break
    return parse_form(body or b"{}", kind)


def _seated(request: Request, ticket: Ticket) -> Response:
    code, token = ticket
    response = JSONResponse({"table": f"/t/{code}"})
    set_secret(request, response, SEAT_COOKIE, token, f"/t/{code}")
    return response
