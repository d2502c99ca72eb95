"""The daily deal: beginning it, and how it went."""

import asyncio
from datetime import date

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.errors import BadInput, quote
from cardtable.study import daily
from cardtable.web.access.identity import browser_of
from cardtable.web.access.limits import check_stored_matches
from cardtable.web.context import context_of
from cardtable.web.routes.common import answer, charge, post, register, while_wanted
from cardtable.web.wire.pages import Daily


async def begin(request: Request) -> Response:
    """Where today's deal is for this person: a new table, the one they have, or the results."""
    context, person, day = context_of(request), browser_of(request).person, daily.today()
    store = context.store
    if not (attempt := await asyncio.to_thread(store.dailies.attempt, str(day), person)):
        await register(request)
        await asyncio.to_thread(check_stored_matches, store, context.settings, person)
        charge(request, context.new_tables)
        attempt = await asyncio.to_thread(daily.begin, store, person, day)
    return answer({"table": "/daily" if daily.is_spent(attempt) else f"/t/{attempt.code}"})


async def results(request: Request) -> Response:
    """The person's attempt and streak, and once they have played, the standings."""
    store, person, day = context_of(request).store, browser_of(request).person, _day(request)

    def look() -> Daily:
        attempt, today = store.dailies.attempt(str(day), person), daily.today()
        return Daily(
            day=day,
            is_today=day == today,
            code=attempt.code if attempt else None,
            address=attempt.address if attempt else None,
            score=attempt.score if attempt else None,
            streak=daily.streak(store, person, today),
            standings=daily.standings(store, person, day) if daily.is_spent(attempt) else None,
        )

    return answer(await asyncio.to_thread(look))


async def expert_score(request: Request) -> Response:
    """What `expert` scores in the same seat. It plays when the first person asks."""
    store, person, day = context_of(request).store, browser_of(request).person, _day(request)
    await asyncio.to_thread(daily.check_spent, store, person, day)
    if (score := await asyncio.to_thread(store.dailies.expert_score, str(day))) is None:
        secret, thinker = await asyncio.to_thread(store.dailies.secret), context_of(request).thinker
        score = await while_wanted(
            request, thinker.search(person, daily.play_as_expert, secret, day)
        )
        score = await asyncio.to_thread(store.dailies.keep_expert_score, str(day), score)
    return answer({"score": score})


def _day(request: Request) -> date:
    """The one in `?day=`, or today."""
    given = request.query_params.get("day")
    try:
        return date.fromisoformat(given) if given else daily.today()
    except ValueError:
        raise BadInput(f"a day is written as 2031-12-25, not {quote(given or '')}") from None


ROUTES = [
    post("/api/daily", begin),
    Route("/api/daily", results),
    Route("/api/daily/expert", expert_score),
]
