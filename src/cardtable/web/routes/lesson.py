"""The first lesson. The page sends all of its moves each time, so the server keeps nothing."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from cardtable.cards import Card
from cardtable.hearts.record import codes
from cardtable.seats import HUMAN
from cardtable.store.saved import HOST, SavedMatch
from cardtable.table import Table
from cardtable.table.bots import Bots
from cardtable.table.lesson import Lesson
from cardtable.web import scenes
from cardtable.web.context import context_of
from cardtable.web.game import Game
from cardtable.web.routes.common import answer, post, read_form

_SEATS = HUMAN, "scripted", "scripted", "scripted"


class Moves(Struct, frozen=True):
    """The learner's pass, and each card since."""

    moves: tuple[tuple[str, ...], ...] = ()


async def scene(request: Request) -> Response:
    """The table after these moves, with what to tell the learner."""
    form = await read_form(request, Moves)
    lesson = Lesson([[Card.parse(code) for code in cards] for cards in form.moves])
    saved = SavedMatch(match=lesson.match, seats=_SEATS, names=("",) * len(_SEATS), practice=True)
    context = context_of(request)
    game = Game(
        Table(saved, None, Bots()), context.store, context.workers.quick_bots, stand_in_after=0
    )
    game.group.call_roll({HOST}, {})
    step = lesson.step
    note = {"topic": step.topic, "text": step.text, "cards": codes(lesson.suggested)}
    return answer({**scenes.snapshot(game, HOST), "lesson": note})


ROUTES = [post("/api/lesson", scene)]
