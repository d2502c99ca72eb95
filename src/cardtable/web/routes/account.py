"""What is a person's own: their name, history, settings and sets of rules."""

import asyncio
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.errors import check_range
from cardtable.store.sql import MAX_INTEGER, to_json
from cardtable.web.access.identity import browser_of
from cardtable.web.context import context_of
from cardtable.web.routes.common import answer, charge_if_new, delete, post, read_form, register
from cardtable.web.settings import MAX_RULES_NAME_LENGTH
from cardtable.web.wire.forms import Name, SaveRules
from cardtable.web.wire.parsing import clean_name

HISTORY_LENGTH = 200


async def history(request: Request) -> Response:
    """The last matches; with `?unfinished`, those in play, and with `?all`, every one."""
    store, options = context_of(request).store, request.query_params
    limit, person = None if "all" in options else HISTORY_LENGTH, browser_of(request).person
    unfinished = "unfinished" in options
    return answer(await asyncio.to_thread(store.history, limit, person, unfinished=unfinished))


async def delete_match(request: Request) -> Response:
    """Take a match out of the history. One that is gone already is no error."""
    context, match_id = context_of(request), request.path_params["id"]
    check_range("a match's id", match_id, 1, MAX_INTEGER)
    await asyncio.to_thread(context.store.people.forget_match, browser_of(request).person, match_id)
    await context.registry.follow_store()
    return answer({})


async def rename(request: Request) -> Response:
    """Remember a name, for the tables to come."""
    name = clean_name((await read_form(request, Name)).name)
    return answer(Name(await register(request, name, must_last=True)))


async def delete_account(request: Request) -> Response:
    """Delete all that is kept of the person."""
    context = context_of(request)
    charge_if_new(request)
    await context.devices.forget(browser_of(request))
    await context.registry.follow_store()
    return answer({})


async def preferences(request: Request) -> Response:
    """The person's settings."""
    store, person = context_of(request).store, browser_of(request).person
    return answer(await asyncio.to_thread(store.preferences.of, person))


async def change_preferences(request: Request) -> Response:
    """Replace the settings that are posted, and keep the others."""
    changes, store = await read_form(request, dict[str, Any]), context_of(request).store
    await register(request, must_last=True)
    await asyncio.to_thread(store.preferences.change, browser_of(request).person, changes)
    return await preferences(request)


async def rule_sets(request: Request) -> Response:
    """The person's sets of rules, as pairs of a name and a `Setup`."""
    sets = await asyncio.to_thread(
        context_of(request).store.rule_sets.of, browser_of(request).person
    )
    return answer([(name, msgspec.Raw(rules)) for name, rules in sets.items()])


async def save_rule_set(request: Request) -> Response:
    """Keep a set of rules under a name."""
    form, sets = await read_form(request, SaveRules), context_of(request).store.rule_sets
    name, person = clean_name(form.name, MAX_RULES_NAME_LENGTH), browser_of(request).person
    await register(request, must_last=True)
    await asyncio.to_thread(sets.save, person, name, to_json(form.rules), form.if_taken)
    return await rule_sets(request)


async def delete_rule_set(request: Request) -> Response:
    """Forget a set of rules."""
    form, sets = await read_form(request, Name), context_of(request).store.rule_sets
    await asyncio.to_thread(sets.delete, browser_of(request).person, form.name)
    return await rule_sets(request)


ROUTES = [
    Route("/api/history", history),
    delete("/api/history/{id:int}", delete_match),
    post("/api/account", rename),
    delete("/api/account", delete_account),
    Route("/api/preferences", preferences),
    post("/api/preferences", change_preferences),
    Route("/api/rule-sets", rule_sets),
    post("/api/rule-sets", save_rule_set),
    delete("/api/rule-sets", delete_rule_set),
]
