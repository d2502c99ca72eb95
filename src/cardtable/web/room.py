"""A game and the browsers at it. Changes take turns, and each ends with everyone being told."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import TypeVar

from cardtable import coach
from cardtable.errors import BadInput, Failure, check_range
from cardtable.hearts import Deal
from cardtable.table import Conflict, Table
from cardtable.web import scenes
from cardtable.web.connection import Connection, Goodbye
from cardtable.web.game import Game, Stale
from cardtable.web.messages import Hint, parse_message
from cardtable.web.settings import EMPTY_SECONDS, IDLE_SECONDS, MAX_CONNECTIONS_A_TABLE
from cardtable.web.thinkers import Thinkers

Result = TypeVar("Result")

RETHINK_SECONDS = 1

_MOVERS = ThreadPoolExecutor(32, "move")  # Most of them are waiting for a shared commit.


class Full(Failure):
    """The server is at one of its limits. It is worth trying again later."""


@contextmanager
def _refusing(connection: Connection) -> Iterator[None]:
    try:
        yield
    except (BadInput, Failure) as error:
        stale = isinstance(error, Stale)
        connection.send({"type": "refused", "reason": str(error), "stale": stale})


class Room:
    """One live table. A connection's seat is whichever its token holds; no message names one."""

    def __init__(self, table: Table, thinkers: Thinkers, stand_in_after: float) -> None:
        self.table = table
        self.connections: list[Connection] = []
        self._last_used = monotonic()
        self._game = Game(table)
        self._thinkers = thinkers
        self._stand_in_after = stand_in_after
        self._lock = asyncio.Lock()
        self._reviewing = asyncio.Lock()
        self._missed_since: dict[int, float] = {}
        self._thinking: asyncio.Task[None] | None = None
        self._hinting: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        """Whether the room should leave memory. One that could not be saved is kept longer."""
        can_go_early = not self.connections and self.table.is_saved
        return monotonic() - self._last_used > (EMPTY_SECONDS if can_go_early else IDLE_SECONDS)

    @property
    def needs_stand_in(self) -> bool:
        """Whether someone has been missed for long enough, and has no bot playing for them."""
        return not self._overdue() <= self.table.seating.away

    def touch(self) -> None:
        """Note that the room is in use."""
        self._last_used = monotonic()

    def finished_deals(self) -> list[Deal]:
        """The deals that may be reviewed or exported: never one that is still in play."""
        if not (deals := self.table.saved.finished_deals):
            raise BadInput("no deal has been finished yet")
        return deals

    async def review(self, seat: int, number: int) -> list[coach.Mistake]:
        """The mistakes of `seat` in a finished deal. A table has one review made at a time."""
        deals = self.finished_deals()
        check_range("the finished deal", number, 1, len(deals))
        async with self._reviewing:
            return await self._thinkers.coach.run(partial(coach.review, deals, seat, only=number))

    async def attend(self, connection: Connection) -> None:
        """Serve one browser until it leaves."""
        if len(self.connections) >= MAX_CONNECTIONS_A_TABLE:
            raise Full(f"a table is limited to {MAX_CONNECTIONS_A_TABLE} connections")
        if self.table.seating.room and not all(
            self.table.seating.room.tokens[seat] for seat in self.table.people
        ):
            raise BadInput("this match was played at one keyboard; go on with cardtable resume")
        self.connections.append(connection)
        try:
            await self._run(self._game.catch_up)
            await connection.run(partial(self._handle, connection))
        finally:
            self.connections.remove(connection)
            await self._run(self._game.catch_up)

    async def sit(self, seat: int, name: str) -> str:
        """Seat a guest, and return the seat's token."""
        return await self._change(partial(self._game.sit, seat, name))

    async def call_stand_ins(self) -> None:
        """Have bots play for those who have been missed for long enough."""
        await self._run(self._game.catch_up)

    def close(self) -> None:
        """Send any browsers away. The match is in the store, and they can come back to it."""
        for connection in self.connections:
            connection.drop(Goodbye.IDLE, "the table was put away while nobody was playing")
        if self._thinking:
            self._thinking.cancel()
        self.table.close()

    async def _handle(self, connection: Connection, data: str | bytes) -> None:
        with _refusing(connection):
            message = parse_message(data)
            if isinstance(message, Hint):
                await self._start_hint(connection, message)
            else:
                await self._change(lambda: self._game.act(self._seat(connection), message))

    def _seat(self, connection: Connection) -> int:
        seat = self.table.seating.seat_of(connection.token)
        if seat is None:
            raise BadInput("you have no seat at this table")
        return seat

    async def _start_hint(self, connection: Connection, message: Hint) -> None:
        def prepare() -> Callable[[], coach.Hint]:
            self._game.check_turn(message)
            return self.table.hint_later(self._seat(connection))

        async def answer(advise: Callable[[], coach.Hint]) -> None:
            with _refusing(connection):
                connection.send(scenes.advice(await self._thinkers.coach.run(advise), message.turn))

        advise = await self._change(prepare)
        if self._hinting:
            self._hinting.cancel()  # The newest question is the one that matters.
        self._hinting = asyncio.create_task(answer(advise))

    async def _change(self, change: Callable[[], Result]) -> Result:
        try:
            return await self._run(partial(self._game.commit, change))
        except Conflict:
            await self._run(self._game.catch_up)
            return await self._run(partial(self._game.commit, change))

    async def _run(self, work: Callable[[], Result]) -> Result:
        """Do `work` off the event loop, and show the table only once it is on the disk."""
        async with self._lock:
            self.touch()
            self._call_the_roll()
            result = await asyncio.wrap_future(_MOVERS.submit(work))
            self._show()
            if self.table.bot_turn() and (self._thinking is None or self._thinking.done()):
                self._thinking = asyncio.create_task(self._let_experts_think())
        return result

    async def _let_experts_think(self) -> None:
        while True:
            async with self._lock:
                if (turn := self.table.bot_turn()) is None:
                    return
            try:
                await self._change(partial(self.table.apply, await self._thinkers.think(turn)))
            except Failure:
                await asyncio.sleep(RETHINK_SECONDS)

    def _present(self) -> set[int]:
        seats = (self.table.seating.seat_of(connection.token) for connection in self.connections)
        return {seat for seat in seats if seat is not None}

    def _call_the_roll(self) -> None:
        """Note who is missing. With nobody here nobody is missed, and the match just waits."""
        present, now = self._present(), monotonic()
        missing = set(self.table.people) - present if present else set()
        self._missed_since = {seat: self._missed_since.get(seat, now) for seat in missing}
        self.table.seating.away = self._overdue()

    def _overdue(self) -> set[int]:
        latest = monotonic() - self._stand_in_after
        return {seat for seat, since in self._missed_since.items() if since <= latest}

    def _show(self) -> None:
        table, turn, present = self.table, self._game.turn, self._present()
        notices = table.take_notices()
        for connection in self.connections:
            seat = table.seating.seat_of(connection.token)
            if table.in_lobby:
                connection.send(scenes.lobby(table, seat, turn, present))
            elif seat is None:
                connection.drop(Goodbye.REFUSED, "this match has begun, and you have no seat in it")
            else:
                connection.send(scenes.scene(table, seat, turn, present, self._game.ready))
            if notices and connection.is_host:  # They may name the host's files and commands.
                connection.send({"type": "notice", "text": " ".join(notices)})
