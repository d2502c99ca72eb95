"""A room and the browsers in it. Changes take turns, and each ends with everyone being told."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from cardtable.cards import Card
from cardtable.coach.decisions import Decision
from cardtable.errors import BadInput, Failure
from cardtable.hearts import View
from cardtable.store import Conflict, SavedMatch
from cardtable.store.errors import Deleted
from cardtable.store.saved import HOST
from cardtable.table import Table
from cardtable.thinker.pool import ThinkerPool
from cardtable.web.access.limits import Full, TooMany, check_stored_matches, reason_for
from cardtable.web.builders import table as build
from cardtable.web.live.connection import Connection, Goodbye
from cardtable.web.live.group import Group
from cardtable.web.live.rounds import Rounds
from cardtable.web.live.session import Session, Stale
from cardtable.web.settings import EMPTY_SECONDS, IDLE_SECONDS, MAX_CONNECTIONS_A_TABLE, Settings
from cardtable.web.wire import messages
from cardtable.web.wire.parsing import parse_message
from cardtable.web.wire.table import Checked, Notice, Reaction, Refusal

Result = TypeVar("Result")

RETRY_SECONDS = 1
REACTION_SECONDS = 2
_MOVES = messages.Play, messages.Pass, messages.Ready, messages.Shown

log = logging.getLogger(__name__)


class LiveRoom:
    """A cache of one stored room. A connection's seat is its person's; no move names one."""

    def __init__(
        self, table: Table, thinker: ThinkerPool, rounds: Rounds, settings: Settings
    ) -> None:
        assert table.store
        self.session = Session(table, thinker, settings.stand_in_after)
        self.connections: list[Connection] = []
        self.is_closed = False
        self.first_maker = table.saved.seated[0].person
        """Against whose limit the room counts."""
        self._thinker = thinker
        self._rounds = rounds
        self._check_space = partial(check_stored_matches, table.store, settings)
        self._last_used = monotonic()
        self._was_saved = True
        self._turn = ""
        self._lock = asyncio.Lock()
        self._silent: dict[str, float] = {}
        self._quiet_until: dict[int, float] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def saved(self) -> SavedMatch:
        """The match and the room, as they were last committed."""
        return self.session.table.saved

    @property
    def is_idle(self) -> bool:
        """Whether the room should leave memory."""
        return monotonic() - self._last_used > (IDLE_SECONDS if self.connections else EMPTY_SECONDS)

    @property
    def has_news_of_saving(self) -> bool:
        """Whether saving has stopped or caught up since the room last looked."""
        is_saved = self.session.table.is_saved
        return is_saved != self._was_saved or (is_saved and self.saved.id is None)

    def touch(self) -> None:
        """Note that the room is in use."""
        self._last_used = monotonic()

    async def open(self) -> None:
        """Commit a new match."""
        await self._change(_nothing, is_move=True)

    async def attend(self, connection: Connection) -> None:
        """Serve one browser until it leaves. Spectators cannot crowd out a player."""
        seat_of = self.saved.seat_of
        alike = sum(seat_of(each.person) == seat_of(connection.person) for each in self.connections)
        if alike >= MAX_CONNECTIONS_A_TABLE:
            raise Full(f"a table is limited to {MAX_CONNECTIONS_A_TABLE} connections")
        self.touch()
        self.connections.append(connection)
        try:
            await self._change(_nothing, is_move=False)
            await connection.run(partial(self._handle, connection))
        finally:
            self.connections.remove(connection)
            self.touch()
            self._silent[connection.person] = connection.silent_for
            if not self.connections:
                self._stop_tasks()  # Nobody waits for a hint or a move any more.
            await self.catch_up()

    async def sit(self, person: str, seat: int, name: str) -> None:
        """Seat a guest in the lobby, or take a latecomer's request for a seat."""
        await self._change(lambda group: group.sit(person, seat, name), is_move=False)

    async def catch_up(self) -> None:
        """Show what has happened in the store, and do whatever has fallen due."""
        await self._try(_nothing, is_move=False)

    async def follow(self, revision: int | None) -> None:
        """Catch up, unless the `revision` seen in the store was this room's own commit."""
        async with self._lock:
            is_behind = revision != self.saved.revision
        if is_behind:
            await self.catch_up()

    def close(self, goodbye: Goodbye, reason: str) -> None:
        """Send any browsers away, and do nothing more."""
        self.is_closed = True
        for connection in self.connections:
            connection.drop(goodbye, reason)
        self._stop_tasks()

    async def _handle(self, connection: Connection, data: str | bytes) -> None:
        with _refusing(connection):
            message = parse_message(data)
            if not isinstance(message, messages.Shown):
                self.touch()
            if isinstance(message, messages.Hint):
                return await self._start_hint(connection, message.instead)
            if isinstance(message, messages.Check):
                return await self._start_check(connection, message)
            if isinstance(message, messages.React):
                return self._react(connection.person, message.phrase)
            if isinstance(message, messages.Rematch):
                await asyncio.to_thread(self._check_space, connection.person)
            act = partial(self.session.act, connection.person, message)
            await self._change(act, is_move=isinstance(message, _MOVES))
        return None

    def _react(self, person: str, phrase: str) -> None:
        """Pass a phrase on to everyone here. It changes nothing, and is not kept."""
        if (seat := self.saved.seat_of(person)) is None:
            raise BadInput("only the players send reactions")
        if monotonic() < self._quiet_until.get(seat, 0):
            raise TooMany(f"a player is limited to one reaction every {REACTION_SECONDS} seconds")
        self._quiet_until[seat] = monotonic() + REACTION_SECONDS
        for connection in self.connections:
            connection.send(Reaction(seat, phrase))

    async def _start_hint(self, connection: Connection, instead: tuple[str, ...]) -> None:
        cards = tuple(map(Card.parse, instead))

        def prepare(group: Group) -> tuple[View, str]:
            return group.draft.consult(group.seat(connection.person)), self.session.turn

        async def answer(view: View, turn: str) -> None:
            with _refusing(connection):
                advice = await self._thinker.hint(connection.person, view, cards)
                connection.send(build.hint(advice, turn, instead))

        self._start("hint", answer(*await self._change(prepare, is_move=False)))

    async def _start_check(self, connection: Connection, check: messages.Check) -> None:
        def prepare(group: Group) -> Decision:
            seat, cards = group.seat(connection.person), tuple(map(Card.parse, check.cards))
            self.session.check_turn(check)
            return Decision(group.draft.consult(seat, cards), cards)

        async def answer(decision: Decision) -> None:
            with _refusing(connection):
                await self._announce_delay()
                warning = await self._thinker.check(connection.person, decision)
                connection.send(Checked(check.turn, check.cards, warning))

        self._start("check", answer(await self._change(prepare, is_move=False)))

    async def _announce_delay(self) -> None:
        if why := await self._thinker.delay():
            for connection in self.connections:
                connection.send(Notice(why))

    async def _try(self, act: Callable[[Group], None], *, is_move: bool) -> None:
        """Make a change of the room's own, whose failure nobody needs to hear of."""
        with suppress(Failure):
            if not self.is_closed:
                await self._change(act, is_move=is_move)

    async def _change(self, act: Callable[[Group], Result], *, is_move: bool) -> Result:
        """Make a change in its turn, and show it. A move looks at the store only if it fails."""
        session = self.session
        async with self._lock:
            if self.is_closed:
                raise Full("the table has been closed")
            silent, self._silent, before = self._silent, {}, session.table
            session.call_roll({each.person for each in self.connections}, silent)
            try:
                await (self._rounds.join() if is_move else session.refresh())
                result = await self._commit(act)
            except Deleted as error:
                self.close(Goodbye.REFUSED, str(error))
                raise
            except (BadInput, Conflict):
                if session.table is not before:
                    self._show()
                raise
            self._show()
        return result

    async def _commit(self, act: Callable[[Group], Result]) -> Result:
        try:
            return await self.session.change(act)
        except (BadInput, Conflict):
            if not await self.session.refresh():
                raise
            return await self.session.change(act)

    def _show(self) -> None:
        session = self.session
        news, session.news = dict.fromkeys(session.news), []
        self._was_saved = session.table.is_saved
        notices = session.table.take_notices() if self.connections else []
        for notice in notices:  # They may name the host's files and commands.
            log.warning("match %s: %s", self.saved.id, notice)
        for connection in self.connections:
            person = connection.person
            connection.show(build.update(session, person))
            told = [each.words_for(person) for each in news] + (notices if person == HOST else [])
            if text := " ".join(filter(None, told)):
                connection.send(Notice(text))
        if not self.is_closed:
            self._plan()

    def _plan(self) -> None:
        if (turn := self.session.turn) != self._turn:
            self._turn = turn
            self._stop_tasks("hint", "check")  # Their answers would come too late.
        if deadline := self.session.deadline:
            self._start("deadline", self._wake_at(deadline))
        thinking = self._tasks.get("experts")
        if (thinking is None or thinking.done()) and self.session.bot_turn(self.saved):
            self._start("experts", self._let_experts_think())

    def _start(self, job: str, work: Coroutine[Any, Any, None]) -> None:
        """Begin a job in the background, in place of the last of its kind."""
        self._stop_tasks(job)
        self._tasks[job] = asyncio.create_task(work)

    def _stop_tasks(self, *jobs: str) -> None:
        for job in self._tasks.keys() & (jobs or self._tasks):
            self._tasks.pop(job).cancel()

    async def _wake_at(self, deadline: float) -> None:
        await asyncio.sleep(deadline - monotonic())
        await asyncio.shield(self.catch_up())

    async def _let_experts_think(self) -> None:
        while turn := self.session.bot_turn(self.saved):
            try:
                await self._announce_delay()
                move = await self._thinker.move(self.saved.seated[0].person, *turn)
                await asyncio.shield(self._try(partial(self.session.apply, move), is_move=True))
            except Failure:
                await asyncio.sleep(RETRY_SECONDS)


def _nothing(group: Group) -> None:
    """A change that is only what has fallen due."""


@contextmanager
def _refusing(connection: Connection) -> Iterator[None]:
    try:
        yield
    except (BadInput, Failure) as error:
        reason = reason_for(connection.person, error)
        connection.send(Refusal(reason, stale=isinstance(error, Stale)))
