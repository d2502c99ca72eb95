"""A game and the browsers at it. Changes take turns, and each ends with everyone being told."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from cardtable import coach
from cardtable.bots.levels import SEARCH
from cardtable.cards import Card
from cardtable.coach.quick import QuickHint
from cardtable.errors import BadInput, Failure
from cardtable.store import Conflict, SavedMatch
from cardtable.store.matches import Deleted
from cardtable.store.saved import HOST
from cardtable.table import Table
from cardtable.web import messages, scenes
from cardtable.web.connection import Connection, Goodbye
from cardtable.web.game import Game, Stale
from cardtable.web.limits import Full, check_stored_matches, reason_for
from cardtable.web.settings import EMPTY_SECONDS, IDLE_SECONDS, MAX_CONNECTIONS_A_TABLE, Settings
from cardtable.web.shared_store import SharedStore
from cardtable.web.workers import ServedBots, Workers

Result = TypeVar("Result")

RETRY_SECONDS = 1

log = logging.getLogger(__name__)


class LiveTable:
    """A cache of one stored match. A connection's seat is its person's; no move names one."""

    def __init__(
        self, saved: SavedMatch, store: SharedStore, workers: Workers, settings: Settings
    ) -> None:
        self.table = Table(saved, store, ServedBots())
        self.table.seating.replace_outside_bots()
        self.connections: list[Connection] = []
        self.is_closed = False
        self._game = Game(self.table, store, workers.quick_bots, settings.stand_in_after)
        self._workers = workers
        self._check_space = partial(check_stored_matches, store, settings)
        self._last_used = monotonic()
        self._lock = asyncio.Lock()
        self._silent: dict[str, float] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def is_idle(self) -> bool:
        """Whether the table should leave memory. One that could not be saved is kept longer."""
        can_go_early = not self.connections and self.table.is_saved
        return monotonic() - self._last_used > (EMPTY_SECONDS if can_go_early else IDLE_SECONDS)

    def touch(self) -> None:
        """Note that the table is in use."""
        self._last_used = monotonic()

    async def unsaved(self) -> SavedMatch | None:
        """The match, if the store has failed to keep up with it."""
        async with self._lock:
            return None if self.table.is_saved else self.table.saved

    async def attend(self, connection: Connection) -> None:
        """Serve one browser until it leaves. Spectators cannot crowd out a player."""
        seat_of = self.table.saved.seat_of
        alike = sum(seat_of(each.person) == seat_of(connection.person) for each in self.connections)
        if alike >= MAX_CONNECTIONS_A_TABLE:
            raise Full(f"a table is limited to {MAX_CONNECTIONS_A_TABLE} connections")
        self.touch()
        self.connections.append(connection)
        try:
            await self._run(self._game.catch_up)
            await connection.run(partial(self._handle, connection))
        finally:
            self.connections.remove(connection)
            self.touch()
            self._silent[connection.person] = connection.silent_for
            await self._catch_up()

    async def sit(self, person: str, seat: int, name: str) -> None:
        """Seat a guest in the lobby, or take a latecomer's request for a seat."""
        await self._change(partial(self._game.group.sit, person, seat, name), is_move=False)

    async def follow(self, revision: int | None) -> None:
        """Catch up, unless the `revision` seen in the store was this table's own commit."""
        async with self._lock:
            is_behind = revision is None or revision > self.table.saved.revision
        if is_behind:
            await self._catch_up()

    def close(self, goodbye: Goodbye, reason: str) -> None:
        """Send any browsers away, and do nothing more."""
        self.is_closed = True
        for connection in self.connections:
            connection.drop(goodbye, reason)
        for task in self._tasks.values():
            task.cancel()
        self.table.close()

    async def _catch_up(self) -> None:
        """Show what has happened in the store, and do whatever has fallen due."""
        with suppress(Failure):
            await self._run(self._game.catch_up)

    async def _handle(self, connection: Connection, data: str | bytes) -> None:
        with _refusing(connection):
            message = messages.parse_message(data)
            self.touch()
            if isinstance(message, messages.Hint):
                return await self._start_hint(connection)
            if isinstance(message, messages.Check):
                return await self._start_check(connection, message)
            if isinstance(message, messages.Rematch):
                await asyncio.to_thread(self._check_space, connection.person)
            act = partial(self._game.act, connection.person, message)
            await self._change(act, is_move=isinstance(message, messages.Play | messages.Pass))
        return None

    async def _start_hint(self, connection: Connection) -> None:
        def prepare() -> tuple[Callable[[], coach.Hint | QuickHint], str]:
            return self.table.hint_later(self._game.group.seat(connection.person)), self._game.turn

        async def answer(advise: Callable[[], coach.Hint | QuickHint], turn: str) -> None:
            with _refusing(connection):
                connection.send(scenes.advice(await self._workers.coach.run(advise), turn))

        self._start("hint", answer(*await self._change(prepare, is_move=False)))

    async def _start_check(self, connection: Connection, check: messages.Check) -> None:
        def prepare() -> Callable[[], str | None]:
            seat = self._game.group.seat(connection.person)
            if check.turn != self._game.turn:
                raise Stale("the table has moved on")
            return self.table.warning_later(seat, list(map(Card.parse, check.cards)))

        async def answer(warn: Callable[[], str | None]) -> None:
            with _refusing(connection):
                await self._wait_for_search()
                warning = await self._workers.coach.run(warn)
                connection.send(scenes.Checked(check.turn, check.cards, warning))

        self._start("check", answer(await self._change(prepare, is_move=False)))

    async def _wait_for_search(self) -> None:
        if not await self._workers.is_search_ready():
            for connection in self.connections:
                connection.send(scenes.Notice(SEARCH.notice))
            await self._workers.wait_for_search()

    async def _change(self, change: Callable[[], Result], *, is_move: bool) -> Result:
        """Commit a change to the stored match. A move looks at the store only if it fails."""
        game = self._game

        async def work() -> Result:
            if not is_move:
                await game.refresh()
            try:
                return await game.commit(change)
            except (BadInput, Conflict):
                if not await game.refresh():
                    raise
                return await game.commit(change)

        return await self._run(work)

    async def _run(self, work: Callable[[], Awaitable[Result]]) -> Result:
        """Do `work` in its turn, and show the table only once it is on the disk."""
        async with self._lock:
            if self.is_closed:
                raise Full("the table has been closed")
            before, silent, self._silent = self.table.saved, self._silent, {}
            self._game.group.call_roll({each.person for each in self.connections}, silent)
            try:
                result = await work()
            except Deleted:
                self.close(Goodbye.REFUSED, "this match has been deleted")
                raise
            except BadInput:
                if self.table.saved is not before:
                    self._show()
                raise
            self._show()
        return result

    def _show(self) -> None:
        game = self._game
        news, game.group.news = dict.fromkeys(game.group.news), []
        notices = self.table.take_notices()  # They may name the host's files and commands.
        for notice in notices:
            log.warning("match %s: %s", self.table.id, notice)
        for connection in self.connections:
            person = connection.person
            connection.send(scenes.snapshot(game, person))
            told = [each.words_for(person) for each in news] + (notices if person == HOST else [])
            if text := " ".join(filter(None, told)):
                connection.send(scenes.Notice(text))
        if not self.is_closed:
            self._plan()

    def _plan(self) -> None:
        if deadline := self._game.deadline:
            self._start("deadline", self._wake_at(deadline))
        thinking = self._tasks.get("experts")
        if (thinking is None or thinking.done()) and self._game.bot_turn():
            self._start("experts", self._let_experts_think())

    def _start(self, job: str, work: Coroutine[Any, Any, None]) -> None:
        """Begin a job in the background, in place of the last of its kind."""
        if last := self._tasks.get(job):
            last.cancel()
        self._tasks[job] = asyncio.create_task(work)

    async def _wake_at(self, deadline: float) -> None:
        await asyncio.sleep(deadline - monotonic())
        await asyncio.shield(self._catch_up())

    async def _let_experts_think(self) -> None:
        while True:
            async with self._lock:
                if (turn := self._game.bot_turn()) is None:
                    return
            try:
                if turn.needs_search:
                    await self._wait_for_search()
                move = await self._workers.think(turn)
                await self._change(partial(self.table.apply, move), is_move=True)
            except Failure:
                await asyncio.sleep(RETRY_SECONDS)


@contextmanager
def _refusing(connection: Connection) -> Iterator[None]:
    try:
        yield
    except (BadInput, Failure) as error:
        reason = reason_for(connection.person, error)
        connection.send(scenes.Refused(reason, stale=isinstance(error, Stale)))
