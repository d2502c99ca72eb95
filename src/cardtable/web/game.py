"""What each message does to a table. These calls wait for the disk, so they run on a thread."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.cards import Card
from cardtable.errors import BadInput, check_range
from cardtable.hearts import OutOfTurn
from cardtable.table import BotTurn, Conflict, Table
from cardtable.web.messages import Begin, Message, Pass, Play, Ready, Undo, Vacate
from cardtable.web.thinkers import SLOW_LEVEL

Result = TypeVar("Result")


class Stale(BadInput):
    """A message answers a position that has gone by, as the second half of a double click does."""


class Game:
    """A table, and what browsers add to one: turns with names, and a wait at the score sheet."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.ready: set[int] = set()
        """The seats that have read the score sheet."""
        self._epoch = table.saved.revision

    @property
    def turn(self) -> str:
        """A name for this position. After an undo, the same position has a new name."""
        match = self.table.match
        return f"{self._epoch}.{len(match.deals)}.{len(match.deal.plays)}"

    def check_turn(self, message: Message) -> None:
        """Refuse a message that was meant for another position."""
        if message.turn != self.turn:
            raise Stale("the table has moved on")

    def act(self, seat: int, message: Message) -> None:
        """Do what the person at `seat` asks."""
        self.check_turn(message)
        match message:
            case Play():
                self.table.play(seat, Card.parse(message.card))
            case Pass():
                self.table.pass_cards(seat, [Card.parse(code) for code in message.cards])
            case Ready():
                self._mark_ready(seat)
            case Undo():
                self.table.undo()
                self._start_epoch()
            case Begin():
                self._check_lobby(seat == self.table.people[0])
                self.table.seating.begin()
            case Vacate():
                self._vacate(seat, message.seat)

    def sit(self, seat: int, name: str) -> str:
        """Seat a guest in the lobby, and return the seat's token."""
        self._check_lobby()
        check_range("the seat", seat, 0, len(self.table.seats) - 1)
        if seat in self.table.people:
            raise BadInput("that seat has been taken")
        if name.casefold() in map(str.casefold, self.table.seating.names):
            raise BadInput("someone at this table has that name already")
        return self.table.seating.sit(seat, name)

    def commit(self, change: Callable[[], Result]) -> Result:
        """Make `change` and whatever follows from it at once, in one commit."""
        with self.table.one_commit():
            result = change()
            self._advance()
        return result

    def catch_up(self) -> None:
        """Take in any moves that were made in a terminal, and go on from there."""
        if self.table.refresh():
            self._start_epoch()
        with suppress(Conflict):  # The terminal has moved again, which the next change will find.
            self.commit(lambda: None)

    def _advance(self) -> None:
        """Deal once everyone here is ready, and make the bots' moves that need no long thought."""
        here = set(self.table.people) - self.table.seating.away
        if self._is_between_deals() and self.ready and here <= self.ready:
            self.table.next_deal()
            self.ready.clear()
        while (turn := self.table.bot_turn()) and not _is_slow(turn):
            self.table.apply(turn.think())

    def _start_epoch(self) -> None:
        self._epoch = max(self._epoch + 1, self.table.saved.revision)
        self.ready.clear()

    def _is_between_deals(self) -> bool:
        return self.table.match.deal.is_over and not self.table.match.is_over

    def _mark_ready(self, seat: int) -> None:
        if not self._is_between_deals():
            raise OutOfTurn("there is no next deal to start")
        self.ready.add(seat)

    def _vacate(self, asker: int, seat: int) -> None:
        host, *guests = self.table.people
        self._check_lobby(asker in (host, seat))
        if seat not in guests:
            raise BadInput("no guest has that seat")
        levels = (who for at, who in enumerate(self.table.seats) if at not in self.table.people)
        self.table.seating.vacate(seat, next(levels, DEFAULT_LEVEL))

    def _check_lobby(self, is_allowed: bool = True) -> None:
        if not self.table.in_lobby:
            raise BadInput("this match has begun, and its seats are settled")
        if not is_allowed:
            raise BadInput("only the table's host can do that")


def _is_slow(turn: BotTurn) -> bool:
    return turn.who == SLOW_LEVEL and len(turn.view.legal) > 1
