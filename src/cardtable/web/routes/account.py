"""What is a person's own: their name, their matches and their devices."""

import asyncio
from contextlib import suppress
from dataclasses import asdict

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from cardtable.errors import check_range
from cardtable.store import StoreFailure
from cardtable.store.matches import MAX_INTEGER
from cardtable.web.context import context_of
from cardtable.web.devices import LINK_SECONDS
from cardtable.web.identity import Browser, browser_of, is_same, new_secret, own_address
from cardtable.web.messages import NewDevice, Rename, UseLink, clean_name
from cardtable.web.registry import check_playable
from cardtable.web.routes.common import (
    answer,
    delete,
    link_for_others,
    post,
    read_form,
    register,
    stored_name,
)

HISTORY_LENGTH = 200


async def history(request: Request) -> Response:
    """The last matches; with `?unfinished`, those in play, and with `?all`, every one."""
    store, options = context_of(request).store, request.query_params
    limit, person = None if "all" in options else HISTORY_LENGTH, browser_of(request).person
    unfinished = "unfinished" in options
    return answer(await asyncio.to_thread(store.history, limit, person, unfinished=unfinished))


async def stats(request: Request) -> Response:
    """How the person has done."""
    rows = await asyncio.to_thread(context_of(request).store.stats, browser_of(request).person)
    return answer([asdict(row) | {"points_a_deal": row.points_a_deal} for row in rows])


async def resume(request: Request) -> Response:
    """Where a match of the history goes on, even one that was begun in a terminal."""
    store, person = context_of(request).store, browser_of(request).person
    saved = await asyncio.to_thread(store.load, request.path_params["id"], person)
    check_playable(saved)
    return answer({"table": f"/t/{saved.code}"})


async def delete_match(request: Request) -> Response:
    """Take a match out of the history. One that is gone already is no error."""
    context, match_id = context_of(request), request.path_params["id"]
    check_range("a match's id", match_id, 1, MAX_INTEGER)
    await asyncio.to_thread(context.store.people.forget_match, browser_of(request).person, match_id)
    await context.registry.follow_store()
    return answer({})


async def rename(request: Request) -> Response:
    """Remember a name, for the tables to come."""
    form = await read_form(request, Rename)
    return answer({"name": await register(request, clean_name(form.name))})


async def delete_account(request: Request) -> Response:
    """Delete all that is kept of the person. The host stays the host."""
    context, browser = context_of(request), browser_of(request)
    await asyncio.to_thread(context.store.people.forget, browser.person)
    context.device_links.withdraw(browser.secret)
    if not browser.is_host:
        browser.secret = new_secret()
    await context.registry.follow_store()
    return answer({})


async def sign_out(request: Request) -> Response:
    """Make this browser a new person, and leave the old one to their other devices."""
    browser_of(request).secret = new_secret()
    return answer({})


async def new_device_link(request: Request) -> Response:
    """A link that makes another browser this person."""
    form = await read_form(request, NewDevice)
    await register(request)
    code = context_of(request).device_links.add(browser_of(request).secret, form.page)
    link = link_for_others(request, f"/device/{code}")
    return answer({"url": link.url, "qr": link.qr, "seconds": LINK_SECONDS})


async def describe_device_link(request: Request) -> Response:
    """What using a link would do. A chat's preview of it must not use it up."""
    context, browser = context_of(request), browser_of(request)
    owner = Browser(context.device_links.find(request.path_params["code"]).secret, context.host_key)
    return answer(
        {
            "name": await stored_name(request, owner.person) or "",
            "is_same": owner.person == browser.person,
            "own_matches": await asyncio.to_thread(context.store.count, browser.person),
        }
    )


async def use_device_link(request: Request) -> Response:
    """Become the person who made the link."""
    form, links = await read_form(request, UseLink), context_of(request).device_links
    link = links.find(request.path_params["code"])
    links.withdraw(link.secret)
    await _become(request, link.secret, bring_matches=form.bring_matches)
    return answer({"page": link.page})


async def admit_host(request: Request) -> Response:
    """The printed link. Whatever this browser has played as a visitor joins the host's history."""
    context = context_of(request)
    if not is_same(request.path_params["key"], context.host_key):
        raise HTTPException(403, "this is not the host's link that cardtable serve printed")
    with suppress(StoreFailure):
        await _become(request, context.host_key, bring_matches=True)
    return RedirectResponse(own_address(request, context.settings) or "/", 303)


async def _become(request: Request, secret: str, *, bring_matches: bool) -> None:
    """The host's matches are the terminal's too, so they never move."""
    context, browser = context_of(request), browser_of(request)
    old, was_host = browser.person, browser.is_host
    browser.secret = secret
    if bring_matches and not was_host:
        await asyncio.to_thread(context.store.people.merge, old, browser.person)
        await context.registry.follow_store()


ROUTES = [
    Route("/host/{key}", admit_host),
    Route("/api/history", history),
    post("/api/history/{id:int}", resume),
    delete("/api/history/{id:int}", delete_match),
    Route("/api/stats", stats),
    post("/api/account", rename),
    delete("/api/account", delete_account),
    post("/api/account/sign-out", sign_out),
    post("/api/devices", new_device_link),
    Route("/api/devices/{code}", describe_device_link),
    post("/api/devices/{code}", use_device_link),
]
