"""The first lesson. The page sends all of its moves each time, so the server keeps nothing."""

from starlette.requests import Request
from starlette.responses import Response

from cardtable.cards import Card
from cardtable.hearts.record import codes
from cardtable.seats import HUMAN
from cardtable.store.saved import HOST, SavedMatch
from cardtable.study.lesson import Lesson
from cardtable.table import Table
from cardtable.web.builders.table import update
from cardtable.web.context import context_of
from cardtable.web.live.session import Session
from cardtable.web.routes.common import answer, post, read_form
from cardtable.web.wire.forms import LessonMoves
from cardtable.web.wire.table import LessonNote

_SEATS = HUMAN, "scripted", "scripted", "scripted"


async def scene(request: Request) -> Response:
    """The table after these moves, with what to tell the learner."""
    form = await read_form(request, LessonMoves)
    lesson = Lesson([[Card.parse(code) for code in cards] for cards in form.moves])
    table = Table(SavedMatch.of(lesson.match, _SEATS, practice=True))
    session = Session(table, context_of(request).thinker, stand_in_after=0, epoch="lesson")
    session.call_roll({HOST}, {})
    shown = update(session, HOST)
    shown.lesson = LessonNote(lesson.step.topic, lesson.step.text, codes(lesson.suggested))
    return answer(shown)


ROUTES = [post("/api/lesson", scene)]
