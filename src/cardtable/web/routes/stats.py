"""How a person has done: their statistics, their rating, and how they compare with others."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.errors import BadInput
from cardtable.study.rating import rating_of
from cardtable.study.standings import comparison
from cardtable.web.access.identity import browser_of
from cardtable.web.context import context_of
from cardtable.web.routes.common import answer, post, read_form, stored_name
from cardtable.web.wire.forms import Listing


async def stats(request: Request) -> Response:
    """The person's figures against each kind of opponent."""
    store, person = context_of(request).store, browser_of(request).person
    return answer(await asyncio.to_thread(store.stats, person))


async def rating(request: Request) -> Response:
    """The person's rating, or null."""
    store, person = context_of(request).store, browser_of(request).person
    return answer(await asyncio.to_thread(rating_of, store, person))


async def standings(request: Request) -> Response:
    """That rating, their record against friends, and the server's standings."""
    store, person = context_of(request).store, browser_of(request).person
    return answer(await asyncio.to_thread(comparison, store, person))


async def set_listing(request: Request) -> Response:
    """Join the standings, or leave them."""
    form, person = await read_form(request, Listing), browser_of(request).person
    if form.is_listed and not await stored_name(request, person):
        raise BadInput("please give a name before you join the standings")
    await asyncio.to_thread(context_of(request).store.people.set_listed, person, form.is_listed)
    return answer({})


ROUTES = [
    Route("/api/stats", stats),
    Route("/api/rating", rating),
    Route("/api/standings", standings),
    post("/api/standings", set_listing),
]
