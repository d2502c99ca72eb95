"""Progress and drills."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.cards import Card
from cardtable.study.drills import Question, next_question, question
from cardtable.study.progress import progress_of
from cardtable.web.access.identity import browser_of
from cardtable.web.builders import coach as build
from cardtable.web.builders.position import position
from cardtable.web.builders.rules import describe
from cardtable.web.builders.table import players
from cardtable.web.context import context_of
from cardtable.web.routes.common import answer, post, read_form, register, while_wanted
from cardtable.web.wire.forms import ChosenCards, WakeAnalyst
from cardtable.web.wire.study import Drill, NextDrill, Theme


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
    """The next question, if there is one: of any theme, or of the one that the query names."""
    store, person = context_of(request).store, browser_of(request).person

    def look() -> NextDrill:
        from cardtable.coach.themes import THEMES  # It loads NumPy.

        asked = next_question(store, person, request.query_params.get("theme"))
        themes = [Theme(each.name, each.title, each.lesson) for each in THEMES.values()]
        return NextDrill(
            _drill(asked) if asked else None, len(store.reviews.waiting(person)), themes
        )

    return answer(await asyncio.to_thread(look))


async def answer_drill(request: Request) -> Response:
    """The coach's verdict on an answer, which is noted."""
    context, form = context_of(request), await read_form(request, ChosenCards)
    store, person = context.store, browser_of(request).person
    asked = await asyncio.to_thread(question, store, person, request.path_params["id"])
    decision = asked.answered(list(map(Card.parse, form.cards)))
    await register(request, must_last=True)
    (verdict,) = await while_wanted(request, context.thinker.review(person, [decision]))
    await asyncio.to_thread(asked.mark, store, person, is_solved=not verdict.loss)
    return answer(build.verdict(verdict))


def _drill(asked: Question) -> Drill:
    view, seats = asked.view, players(asked.match) if asked.match else None
    rules = describe(view.rules, view.players)
    return Drill(asked.id, asked.left, asked.difficulty, position(view), rules, seats)


ROUTES = [
    post("/api/reviews", wake),
    Route("/api/progress", progress),
    Route("/api/drills", next_drill),
    post("/api/drills/{id}", answer_drill),
]
