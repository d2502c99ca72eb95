"""What several routes do: read a form, answer with JSON, and take note of a visitor."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.store import StoreFailure
from cardtable.web.access import hostname
from cardtable.web.context import context_of
from cardtable.web.identity import browser_of, origin_of
from cardtable.web.limits import RateLimit
from cardtable.web.messages import Form, parse_form
from cardtable.web.qr import Link, link_to
from cardtable.web.settings import MAX_MESSAGE_BYTES, is_loopback

Result = TypeVar("Result")

post = partial(Route, methods=["POST"])
delete = partial(Route, methods=["DELETE"])


def answer(content: object, status: int = 200) -> Response:
    """A response in JSON."""
    return Response(msgspec.json.encode(content), status, media_type="application/json")


async def read_form(request: Request, kind: type[Form]) -> Form:
    """What was posted. No more than the limit is read."""
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            break
    return parse_form(body or b"{}", kind)


async def stored_name(request: Request, person: str) -> str | None:
    """What a person is called, or `None` if the store knows nothing of them, or cannot say."""
    with suppress(StoreFailure):
        return await asyncio.to_thread(context_of(request).store.people.name, person)
    return None


async def register(request: Request, name: str = "") -> str:
    """Store the sender, who may be new or give a new `name`. Return what they are called."""
    context, person = context_of(request), browser_of(request).person
    known = await stored_name(request, person)
    if known is None:
        charge(request, context.new_visitors)
    if (name := name or known or "") != known:
        with suppress(StoreFailure):  # They can play all the same.
            await asyncio.to_thread(context.store.people.remember, person, name)
    return name


async def ask_coach(request: Request, job: Callable[[], Result]) -> Result:
    """Each person has one question answered at a time."""
    context = context_of(request)
    async with context.reviewing.setdefault(browser_of(request).person, asyncio.Lock()):
        await context.workers.wait_for_search()
        return await context.workers.coach.run(job)


def charge(request: Request, limit: RateLimit) -> None:
    """Count this request against its address, unless it is the host's."""
    if not browser_of(request).is_host:
        limit.take(request.client.host if request.client else "")


def link_for_others(request: Request, path: str) -> Link:
    """The link by which another device reaches `path`."""
    context = context_of(request)
    is_local = is_loopback(hostname(request.headers["host"]))
    origin = context.network.guests_url if is_local else origin_of(request, context.settings)
    return link_to(origin + path)
