"""What each message does to a table, and what follows from it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn
from cardtable.store import StoreFailure
from cardtable.table import BotTurn, Conflict, Table
from cardtable.table.bots import STAND_IN, Bots
from cardtable.web import messages
from cardtable.web.group import Group
from cardtable.web.quick_bots import QuickBots
from cardtable.web.shared_store import SharedStore

TERMINAL_SECONDS = 10
"""After a terminal has moved, the bots' moves are left to it for this long."""

Result = TypeVar("Result")


class Stale(BadInput):
    """A message answers a position that has gone by, as the second half of a double click does."""


class Game:
    """A table, and what browsers add to one: named turns, a wait at the score sheet, a clock."""

    def __init__(
        self, table: Table, store: SharedStore, bots: QuickBots, stand_in_after: float
    ) -> None:
        self.table = table
        self.group = Group(table, stand_in_after)
        self.ready: set[int] = set()
        """The seats that have read the score sheet, or want a rematch."""
        self._store = store
        self._bots = bots
        self._epoch = table.saved.revision
        self._paused_until = 0.0
        self._question: object = None
        self._asked_at = 0.0

    @property
    def turn(self) -> str:
        """A name for this position. After an undo, the same position has a new name."""
        match = self.table.match
        return f"{self._epoch}.{len(match.deals)}.{len(match.deal.plays)}"

    @property
    def awaited(self) -> list[int]:
        """The people for whom the table is waiting."""
        match, here = self.table.match, set(self.table.people) - self.group.attendance.away
        if not match.deal.is_over:
            return sorted(here.intersection(self.table.waiting_on))
        return sorted(here - self.ready) if self.ready or not match.is_over else []

    @property
    def clock_ends(self) -> float | None:
        """When the awaited will be out of time. At a score sheet, someone must be ready first."""
        clock, match = self.table.saved.clock, self.table.match
        is_pressing = not match.deal.is_over or (self.ready and not match.is_over)
        is_running = clock and is_pressing and self.group.attendance.present and self.awaited
        return self._asked_at + clock if is_running else None

    @property
    def deadline(self) -> float | None:
        """When the game will next have something to do unasked."""
        if self._is_paused():
            return self._paused_until
        return min(filter(None, (self.clock_ends, self.group.attendance.deadline)), default=None)

    def bot_turn(self) -> BotTurn | None:
        """The next move for a bot of this server. None is made until a player is here to see it."""
        is_wanted = self.group.attendance.present and not self._is_paused()
        return self.table.bot_turn() if is_wanted else None

    def act(self, person: str, message: messages.Message) -> None:
        """Do what `person` asks."""
        group = self.group
        match message:
            case messages.Answer():
                self._answer(person, message)
            case messages.Vacate():
                group.vacate(person, message.seat)
            case messages.Admit():
                group.answer(person, message.seat, agrees=message.agrees)
            case messages.HandOver():
                group.hand_over(person, message.seat)
            case messages.TakeBack():
                group.take_back(person)
            case messages.Clock():
                group.check_maker(person)
                self.table.seating.set_clock(message.seconds)
            case messages.Level():
                self._check_lobby(person)
                self.table.seating.set_level(message.seat, message.level)
            case messages.Configure():
                self._check_lobby(person)
                self.table.seating.change_match(Match(message.rules(), message.players))

    async def commit(self, change: Callable[[], Result]) -> Result:
        """Make `change` and whatever follows from it at once, in one commit."""
        await self._bots.rounds.join()
        async with self.table.one_awaited_commit(self._store.commit):
            result = change()
            self.group.update()
            await self._advance()
        self._wind_clock()
        return result

    async def refresh(self) -> bool:
        """Take in what has been done to the match in the store. Whether anything had."""
        before = self.turn, self.table.waiting_on
        try:
            if not await asyncio.to_thread(self.table.refresh):
                return False
        except StoreFailure:  # Play goes on unsaved, as it does after a failure to write.
            return False
        if (self.turn, self.table.waiting_on) != before:
            self._start_epoch()
            self._paused_until = monotonic() + TERMINAL_SECONDS
        self.group.update()
        self._wind_clock()
        return True

    async def catch_up(self) -> None:
        """Go on from the stored match."""
        await self.refresh()
        with suppress(Conflict):  # A terminal has moved again, which the next look will find.
            await self.commit(lambda: None)

    def _answer(self, person: str, message: messages.Answer) -> None:
        table, seat = self.table, self.group.seat(person)
        if message.turn != self.turn:
            raise Stale("the table has moved on")
        match message:
            case messages.Play():
                table.play(seat, Card.parse(message.card))
            case messages.Pass():
                table.pass_cards(seat, [Card.parse(code) for code in message.cards])
            case messages.Ready():
                if not table.match.deal.is_over or table.match.is_over:
                    raise OutOfTurn("there is no next deal to start")
                self.ready.add(seat)
            case messages.Rematch():
                if not table.match.is_over or table.saved.is_private:
                    raise OutOfTurn("only a finished match has a rematch")
                self.ready.add(seat)
            case messages.Undo():
                table.undo()
                self._start_epoch()
            case messages.Begin():
                self._check_lobby(person)
                table.seating.begin()
                self._start_epoch()
        self._paused_until = 0

    async def _advance(self) -> None:
        """Deal once everyone here is ready, and make the bots' moves that need no long thought."""
        self._wind_clock()
        if (ends := self.clock_ends) and ends <= monotonic() and not self._is_paused():
            await self._move_for_the_late()
        self.ready.intersection_update(self.table.people)
        if self.ready and not self.awaited:
            self._deal_again()
        while (turn := self.bot_turn()) and not turn.needs_search:
            self.table.apply(await self._bots.think(turn))

    def _deal_again(self) -> None:
        if self.table.match.is_over:
            self.table.seating.rematch()
            self._start_epoch()
        else:
            self.table.next_deal()
        self.ready.clear()
        self.group.seat_latecomers()

    async def _move_for_the_late(self) -> None:
        if self.table.match.deal.is_over:
            return self.ready.update(self.awaited)
        for seat in self.awaited:
            self.table.seating.away.add(seat)
            turn = BotTurn(self.table.view(seat), STAND_IN, Bots())
            self.table.apply(await self._bots.think(turn))
            self.group.tell(seat, "Time ran out, so a bot moved for you.", "")
        return self.group.update()

    def _wind_clock(self) -> None:
        """Start the clock afresh whenever there is something new to answer."""
        is_running = self.clock_ends is not None
        question = self.turn, self.table.match.deal.is_passing, self.table.saved.clock, is_running
        if question != self._question:
            self._question, self._asked_at = question, monotonic()

    def _is_paused(self) -> bool:
        return monotonic() < self._paused_until

    def _start_epoch(self) -> None:
        self._epoch = max(self._epoch + 1, self.table.saved.revision)
        self.ready.clear()

    def _check_lobby(self, person: str) -> None:
        self.group.check_maker(person)
        if not self.table.in_lobby:
            raise BadInput("this match has begun, and its rules are settled")
