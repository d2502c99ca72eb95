"""Progress and drills."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.cards import Card
from cardtable.errors import BadInput, check_range
from cardtable.store.sql import MAX_INTEGER
from cardtable.study.drills import question
from cardtable.study.progress import progress_of
from cardtable.web.access.identity import browser_of
from cardtable.web.builders import coach as build
from cardtable.web.builders.position import position
from cardtable.web.builders.rules import describe
from cardtable.web.context import context_of
from cardtable.web.routes.common import answer, post, read_form, while_wanted
from cardtable.web.wire.study import Drill, DrillAnswer, NextDrill, WakeAnalyst


async def wake(request: Request) -> Response:
    """Have the person's finished deals reviewed in the background."""
    form, analyst = await read_form(request, WakeAnalyst), context_of(request).analyst
    analyst.wake(browser_of(request).person, is_awaited=form.is_awaited)
    return answer({})


async def progress(request: Request) -> Response:
    """The person's stored reviews, summed up."""
    store, person = context_of(request).store, browser_of(request).person
    return answer(await asyncio.to_thread(progress_of, store, person))


async def next_drill(request: Request) -> Response:
    """The next question, if there is one."""
    store, person = context_of(request).store, browser_of(request).person

    def look() -> NextDrill:
        asked = None
        if drill := store.reviews.drill(person):
            view = question(store, person, drill).view
            asked = Drill(drill.id, drill.left, position(view), describe(view.rules, view.players))
        return NextDrill(asked, len(store.reviews.waiting(person)))

    return answer(await asyncio.to_thread(look))


async def answer_drill(request: Request) -> Response:
    """The coach's verdict on an answer, which is noted."""
    context, person = context_of(request), browser_of(request).person
    store, cards = (
        context.store,
        list(map(Card.parse, (await read_form(request, DrillAnswer)).cards)),
    )
    check_range("a drill's id", drill_id := request.path_params["id"], 1, MAX_INTEGER)
    if not (drill := await asyncio.to_thread(store.reviews.drill, person, drill_id)):
        raise BadInput("this drill has been solved or deleted")
    decision = (await asyncio.to_thread(question, store, person, drill)).answered(cards)
    (verdict,) = await while_wanted(request, context.thinker.review(person, [decision]))
    await asyncio.to_thread(store.reviews.mark, drill, is_solved=not verdict.loss)
    return answer(build.verdict(verdict))


ROUTES = [
    post("/api/reviews", wake),
    Route("/api/progress", progress),
    Route("/api/drills", next_drill),
    post("/api/drills/{id:int}", answer_drill),
]
