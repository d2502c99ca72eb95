"""A person's devices: listing them, adding one by a link, and signing one out."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from cardtable.store.saved import HOST
from cardtable.web.access.identity import browser_of, own_address
from cardtable.web.access.links import SpentLink
from cardtable.web.context import context_of
from cardtable.web.routes.common import (
    answer,
    charge,
    charge_if_new,
    delete,
    link_for_others,
    post,
    read_form,
    register,
    stored_name,
)
from cardtable.web.wire.forms import NewDevice, UseLink
from cardtable.web.wire.pages import LinkOffer, OwnDevice


async def own_devices(request: Request) -> Response:
    """The browsers that are signed in as this person."""
    browser = browser_of(request)
    devices = await context_of(request).devices.of(browser.person)
    this = browser.device
    return answer(
        [OwnDevice(it.id, it.label, it.added, it.is_shared, it.id == this) for it in devices]
    )


async def revoke(request: Request) -> Response:
    """Sign out another of the person's devices. One that is gone already is no error."""
    devices, device_id = context_of(request).devices, request.path_params["id"]
    if any(each.id == device_id for each in await devices.of(browser_of(request).person)):
        await devices.revoke(device_id)
    return answer({})


async def sign_out(request: Request) -> Response:
    """Make this browser a new person, and leave the old one to their other devices."""
    charge_if_new(request)
    await context_of(request).devices.revoke((browser := browser_of(request)).device)
    browser.start_afresh()
    return answer({})


async def new_link(request: Request) -> Response:
    """A link that makes another browser this person."""
    form, browser = await read_form(request, NewDevice), browser_of(request)
    code = context_of(request).devices.links.add(browser.person, browser.device, form.page)
    await register(request)
    return answer(link_for_others(request, f"/device/{code}"))


async def describe_link(request: Request) -> Response:
    """What using a link would do. A chat's preview of it must not use it up."""
    context, person = context_of(request), browser_of(request).person
    owner = context.devices.links.find(request.path_params["code"]).person
    matches = await asyncio.to_thread(context.store.count, person)
    return answer(LinkOffer(await stored_name(request, owner) or "", owner == person, matches))


async def use_link(request: Request) -> Response:
    """Become the person whose link it is."""
    form, context = await read_form(request, UseLink), context_of(request)
    with context.devices.links.using(request.path_params["code"]) as link:
        charge(request, context.new_visitors)
        browser = browser_of(request)
        await context.devices.become(browser, link.person, bring_matches=form.bring_matches)
    await context.registry.follow_store()
    return answer({"page": link.page})


async def admit_host(request: Request) -> Response:
    """The printed link, or one of the host's that works once."""
    devices, key = context_of(request).devices, request.path_params["key"]
    try:
        if devices.is_key(key):
            await _become_host(request)
        elif devices.links.find(key)[:2] == (HOST, ""):
            with devices.links.using(key):
                await _become_host(request)
        else:
            raise SpentLink
    except SpentLink:
        raise HTTPException(
            403, "this is not the host's link that cardtable serve printed"
        ) from None
    return RedirectResponse(own_address(request, context_of(request).settings) or "/", 303)


async def _become_host(request: Request) -> None:
    """What this browser has played as a visitor comes along, unless another device has it too."""
    context, browser = context_of(request), browser_of(request)
    devices = await context.devices.of(browser.person) if browser.is_stored else []
    is_last = all(each.is_shared or each.id == browser.device for each in devices)
    await context.devices.become(browser, HOST, bring_matches=is_last, must_last=False)
    await context.registry.follow_store()


ROUTES = [
    Route("/host/{key}", admit_host),
    Route("/api/account/devices", own_devices),
    delete("/api/account/devices/{id}", revoke),
    post("/api/account/sign-out", sign_out),
    post("/api/devices", new_link),
    Route("/api/devices/{code}", describe_link),
    post("/api/devices/{code}", use_link),
]
