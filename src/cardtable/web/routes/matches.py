"""Looking back on a match, at its own address. Only finished deals are ever shown."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardtable.cards import Card
from cardtable.coach.decisions import decisions_in, view_in
from cardtable.coach.verdict import Verdict
from cardtable.errors import BadInput, check_range
from cardtable.hearts.match import MatchState
from cardtable.hearts.record import record_header
from cardtable.hearts.replay import positions
from cardtable.seats import HUMAN
from cardtable.store.saved import FinishedDeal, Member, Origin, SavedMatch
from cardtable.table import rewind
from cardtable.web.access.identity import browser_of
from cardtable.web.builders import coach as build
from cardtable.web.builders.table import results
from cardtable.web.context import context_of
from cardtable.web.live.registry import NoSuchTable
from cardtable.web.routes.common import answer, post, read_form, while_wanted
from cardtable.web.routes.tables import open_match
from cardtable.web.wire.forms import ChosenCards


async def score_sheet(request: Request) -> Response:
    """Every line of the score sheet."""
    (saved, member), store = await _own_match(request), context_of(request).store
    sheet = await asyncio.to_thread(store.deals.sheet, saved, member.person)
    return answer(results(saved, member.person, *sheet))


async def record(request: Request) -> Response:
    """The finished deals. Only the asker's seat is "human", so that is the one reviewed."""
    saved, member = await _own_match(request)
    labels = [name or who for name, who in zip(saved.names, saved.seats, strict=True)]
    labels = [f"HAND {seat + 1}" if it == HUMAN else it for seat, it in enumerate(labels)]
    labels[member.seat] = HUMAN
    deals = context_of(request).store.deals
    first = await asyncio.to_thread(deals.one, saved, 1)
    header = record_header(saved.match.rules, labels, first.result.earlier_totals)
    response = answer(header | {"deals": await asyncio.to_thread(deals.moves, saved)})
    response.headers["content-disposition"] = 'attachment; filename="hearts.json"'
    return response


async def review(request: Request) -> Response:
    """The person's mistakes in a deal that they played."""
    _, deal, match = await _own_deal(request)
    if (seat := deal.seat_of(browser_of(request).person)) is None:
        raise BadInput(f"you did not play deal {match.deal_number}")
    return answer(build.mistakes(await _verdicts(request, match, seat)))


async def replay(request: Request) -> Response:
    """A deal step by step, with the verdicts for any one seat."""
    (*_, match), seat = await _own_deal(request), request.path_params["seat"]
    judged = await _verdicts(request, match, seat)
    return answer(await asyncio.to_thread(build.steps, match, seat, judged))


async def play_again(request: Request) -> Response:
    """A practice table with the cards of a deal."""
    saved, deal, _ = await _own_deal(request)
    if len(saved.people) > 1 or saved.seat_of(browser_of(request).person) is None:
        raise BadInput("a deal can be played again only at a table with one person")
    return answer({"table": await open_match(request, rewind.practice(saved, deal))})


async def play_on(request: Request) -> Response:
    """A practice table against bots, from one step of a replay."""
    (saved, position), origin = await _own_step(request), Origin(**request.path_params)
    person = browser_of(request).person
    practice = rewind.play_on(position, saved.seats, origin.seat, person, origin)
    return answer({"table": await open_match(request, practice)})


async def why_not(request: Request) -> Response:
    """What the coach has against another choice, at one step of a replay."""
    cards = tuple(map(Card.parse, (await read_form(request, ChosenCards)).cards))
    (_, position), thinker = await _own_step(request), context_of(request).thinker
    view = view_in(position, position.deal, request.path_params["seat"])
    work = thinker.search(browser_of(request).person, build.why_not, view, cards)
    return answer(await while_wanted(request, work))


async def _own_match(request: Request) -> tuple[SavedMatch, Member]:
    store = context_of(request).store
    if not (saved := await asyncio.to_thread(store.at_address, request.path_params["address"])):
        raise NoSuchTable("there is no match at this address")
    if not (member := saved.member(browser_of(request).person)):
        raise HTTPException(403, "this match is not in your history")
    if not saved.finished:
        raise BadInput("no deal has been finished yet")
    return saved, member


async def _own_deal(request: Request) -> tuple[SavedMatch, FinishedDeal, MatchState]:
    (saved, _), store = await _own_match(request), context_of(request).store
    deal = await asyncio.to_thread(store.deals.one, saved, request.path_params["deal"])
    return saved, deal, await asyncio.to_thread(deal.replayed, saved.match.rules)


async def _own_step(request: Request) -> tuple[SavedMatch, MatchState]:
    (saved, _, match), asked = await _own_deal(request), request.path_params
    check_range("the seat", asked["seat"], 0, match.players - 1)
    *steps, _ = positions(match.deal)
    check_range("the step", asked["step"], 0, len(steps) - 1)
    return saved, match.copy(steps[asked["step"]])


async def _verdicts(request: Request, match: MatchState, seat: int) -> list[Verdict]:
    asked, thinker = await asyncio.to_thread(decisions_in, match, seat), context_of(request).thinker
    return await while_wanted(request, thinker.review(browser_of(request).person, asked))


ROUTES = [
    Route("/m/{address}/deals", score_sheet),
    Route("/m/{address}/record", record),
    Route("/m/{address}/deals/{deal:int}/review", review),
    Route("/m/{address}/deals/{deal:int}/replay/{seat:int}", replay),
    post("/m/{address}/deals/{deal:int}/again", play_again),
    post("/m/{address}/deals/{deal:int}/replay/{seat:int}/{step:int}", play_on),
    post("/m/{address}/deals/{deal:int}/replay/{seat:int}/{step:int}/why-not", why_not),
]
