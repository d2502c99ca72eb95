"""The coach's page for any position."""

import asyncio

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.hearts.record import codes
from cardtable.store import Store
from cardtable.web.access.identity import browser_of
from cardtable.web.builders import coach as build
from cardtable.web.context import context_of
from cardtable.web.routes.common import answer, post, read_form, while_wanted
from cardtable.web.wire.forms import PositionForm


async def compiling(request: Request) -> Response:
    """Why the coach will take long, if it will."""
    return answer({"notice": await context_of(request).thinker.delay()})


async def analyze(request: Request) -> Response:
    """The figures for a position that has been typed in."""
    context, person = context_of(request), browser_of(request).person
    form = msgspec.json.encode(await read_form(request, PositionForm))
    in_play = await asyncio.to_thread(_hands_without_help, context.store, person)
    work = context.thinker.search(person, build.analysis, form, in_play)
    return answer(await while_wanted(request, work))


def _hands_without_help(store: Store, person: str) -> frozenset[frozenset[str]]:
    unfinished = (
        it for it in store.history(person=person, unfinished=True) if it.members > 1 or it.daily
    )
    hands = (store.load(each.id, person).match.deal.hands[each.seat] for each in unfinished)
    return frozenset(frozenset(codes(hand)) for hand in hands)


ROUTES = [
    Route("/api/compiling", compiling),
    post("/api/analysis", analyze),
]
