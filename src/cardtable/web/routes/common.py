"""What several routes do: read a form, answer with JSON, and take note of a visitor."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.store import StoreFailure
from cardtable.web.access.devices import SIGNED_OUT, SignedOut
from cardtable.web.access.identity import browser_of, origin_of
from cardtable.web.access.limits import RateLimit
from cardtable.web.access.origin import hostname
from cardtable.web.context import context_of
from cardtable.web.hosting.qr import link_to
from cardtable.web.settings import MAX_MESSAGE_BYTES, is_loopback
from cardtable.web.wire.pages import Link
from cardtable.web.wire.parsing import Form, parse_form

Result = TypeVar("Result")

post = partial(Route, methods=["POST"])
delete = partial(Route, methods=["DELETE"])


class _ShortInteger(IntegerConvertor):
    regex = "[0-9]{1,30}"  # Python refuses to read thousands of digits.


register_url_convertor("int", _ShortInteger())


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
    if browser_of(request).has_ended:  # While the form was on its way.
        raise SignedOut(SIGNED_OUT)
    return parse_form(body or b"{}", kind)


async def stored_name(request: Request, person: str) -> str | None:
    """What a person is called, or `None` if the store knows nothing of them, or cannot say."""
    with suppress(StoreFailure):
        return await asyncio.to_thread(context_of(request).store.people.name, person)
    return None


async def register(request: Request, name: str = "", *, must_last: bool = False) -> str:
    """Store the sender, who may be new or give a new `name`. Return what they are called.

    Unless that `must_last`, they can play on even if the store fails.
    """
    context, browser = context_of(request), browser_of(request)
    known = await stored_name(request, browser.person)
    if known is None:
        charge(request, context.new_visitors)
    name = name or known or ""
    with suppress(*() if must_last else (StoreFailure,)):
        await context.devices.enrol(browser)
        if name != known:
            await asyncio.to_thread(context.store.people.remember, browser.person, name)
    return name


async def while_wanted(request: Request, work: Awaitable[Result]) -> Result:
    """The result of `work`, which is cancelled if the browser hangs up."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.ensure_future(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        listening.cancel()


def charge(request: Request, limit: RateLimit) -> None:
    """Count this request against its address, unless it is the host's."""
    if not browser_of(request).is_host:
        limit.take(request.client.host if request.client else "")


def charge_if_new(request: Request) -> None:
    """Count a request that will store a row for a browser that has none."""
    if not browser_of(request).is_stored:
        charge(request, context_of(request).new_visitors)


def link_for_others(request: Request, path: str) -> Link:
    """The link by which another device reaches `path`."""
    context = context_of(request)
    is_local = is_loopback(hostname(request.headers["host"]))
    origin = context.network.guests_url if is_local else origin_of(request, context.settings)
    return link_to(origin + path)
