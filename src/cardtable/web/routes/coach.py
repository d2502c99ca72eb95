"""The coach's pages: replays, any position, progress and drills."""

import asyncio
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.cards import Card
from cardtable.coach.mistakes import judge
from cardtable.errors import BadInput, check_range
from cardtable.hearts.record import codes
from cardtable.hearts.replay import positions
from cardtable.store import Store
from cardtable.store.matches import MAX_INTEGER
from cardtable.table import drills, rewind
from cardtable.table.progress import progress_of
from cardtable.web import coaching
from cardtable.web.context import context_of
from cardtable.web.identity import browser_of
from cardtable.web.routes.common import answer, ask_coach, post, read_form
from cardtable.web.routes.tables import finished_deals, open_match, own_match


class Wake(Struct):
    """Whether someone is looking at a page that waits for the reviews."""

    is_awaited: bool = False


class Choice(Struct):
    """The answer to a drill."""

    cards: tuple[str, ...]


async def replay(request: Request) -> Response:
    """A finished deal step by step, with the verdicts for any one seat."""
    (saved, _), asked = await own_match(request), request.path_params
    totals = saved.match.starting_totals
    job = partial(coaching.replayed, finished_deals(saved), totals, asked["seat"], asked["deal"])
    return answer(await ask_coach(request, job))


async def play_on(request: Request) -> Response:
    """A practice table against bots, from one step of a replay."""
    (saved, _), asked = await own_match(request), request.path_params
    deals = finished_deals(saved)
    check_range("the finished deal", asked["deal"], 1, len(deals))
    check_range("the seat", asked["seat"], 0, saved.match.players - 1)
    *steps, _ = positions(deals[asked["deal"] - 1])
    check_range("the step", asked["step"], 0, len(steps) - 1)
    person = browser_of(request).person
    practice = rewind.play_on(steps[asked["step"]], saved.seats, asked["seat"], person)
    return answer({"table": await open_match(request, practice)})


async def analyze(request: Request) -> Response:
    """The figures for a position that has been typed in."""
    form, store = await read_form(request, coaching.PositionForm), context_of(request).store
    in_play = await asyncio.to_thread(_hands_without_help, store, browser_of(request).person)
    return answer(await ask_coach(request, partial(coaching.analysed, form, in_play)))


async def wake(request: Request) -> Response:
    """Have the person's finished deals reviewed in the background."""
    form, analyst = await read_form(request, Wake), context_of(request).analyst
    analyst.wake(browser_of(request).person, is_awaited=form.is_awaited)
    return answer({})


async def progress(request: Request) -> Response:
    """The person's stored reviews, summed up."""
    store, person = context_of(request).store, browser_of(request).person
    return answer(await asyncio.to_thread(progress_of, store, person))


async def next_drill(request: Request) -> Response:
    """The next question if there is one, and how many deals may yet give more."""
    reviews, person = context_of(request).store.reviews, browser_of(request).person

    def look() -> dict[str, object]:
        asked = None
        if drill := reviews.drill(person):
            board = coaching.board(drills.question(drill, person))
            asked = {"id": drill.id, "left": drill.left, "board": board}
        return {"drill": asked, "waiting": reviews.waiting(person)}

    return answer(await asyncio.to_thread(look))


async def answer_drill(request: Request) -> Response:
    """The coach's verdict on an answer, which is noted."""
    reviews, person = context_of(request).store.reviews, browser_of(request).person
    cards = list(map(Card.parse, (await read_form(request, Choice)).cards))
    check_range("a drill's id", drill_id := request.path_params["id"], 1, MAX_INTEGER)
    if not (drill := await asyncio.to_thread(reviews.drill, person, drill_id)):
        raise BadInput("this drill has been solved or deleted")
    decision = await asyncio.to_thread(drills.answered, drill, person, cards)
    verdict = await ask_coach(request, partial(judge, decision))
    await asyncio.to_thread(reviews.mark, drill, is_solved=not verdict.loss)
    return answer(verdict.as_dict())


def _hands_without_help(store: Store, person: str) -> list[frozenset[str]]:
    unfinished = store.history(person=person, unfinished=True)
    tables = (store.load(each.id, person) for each in unfinished if each.members > 1 or each.daily)
    return [frozenset(codes(each.match.deal.hands[each.seat_of(person) or 0])) for each in tables]


ROUTES = [
    Route("/t/{code}/deals/{deal:int}/replay/{seat:int}", replay),
    post("/t/{code}/deals/{deal:int}/replay/{seat:int}/{step:int}", play_on),
    post("/api/analysis", analyze),
    post("/api/reviews", wake),
    Route("/api/progress", progress),
    Route("/api/drills", next_drill),
    post("/api/drills/{id:int}", answer_drill),
]
