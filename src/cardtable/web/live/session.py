"""What each message does to a table, and what follows from it."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Mapping
from time import monotonic
from typing import TypeVar

from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn, View
from cardtable.store import SavedMatch, StoreFailure
from cardtable.store.errors import Deleted
from cardtable.table import Table, seating
from cardtable.table.draft import bot_turn
from cardtable.thinker import STAND_IN, BotMove
from cardtable.thinker.local import needs_search
from cardtable.thinker.pool import ThinkerPool
from cardtable.web.live.attendance import Attendance, ready_seats
from cardtable.web.live.clock import Clock
from cardtable.web.live.group import Group, News, news_of
from cardtable.web.wire import messages

TERMINAL_SECONDS = 10
"""After a terminal has moved, the bots' moves are left to it for this long."""
LOBBY_SECONDS = 300
"""How long the guests of a lobby in which nothing happens wait for its maker."""

Result = TypeVar("Result")


class Stale(BadInput):
    """A message answers a position that has gone by, as the second half of a double click does."""


class Session:
    """A table, and what browsers add to one: named turns, a wait at the score sheet, a clock.

    What is kept here follows from who is connected. All else is in the table's saved match.
    """

    def __init__(
        self, table: Table, thinker: ThinkerPool, stand_in_after: float, epoch: str = ""
    ) -> None:
        self.table = table
        self.attendance = Attendance(stand_in_after)
        self.clock = Clock()
        self.news: list[News] = []
        self._thinker = thinker
        self._patience = stand_in_after
        self._maker = self.attendance.maker(table.saved).person
        self._epoch = epoch or _new_epoch()
        self._shown: dict[int, str] = {}
        """The last turn that each seat's page has caught up with."""
        self._paused_until = 0.0
        self._idle_at: float | None = None

    @property
    def turn(self) -> str:
        """A name for this position. After an undo, the same position has a new name."""
        match = self.table.match
        plays = "pass" if match.deal.is_passing else len(match.deal.plays)
        return f"{self._epoch}.{match.deal_number}.{plays}"

    @property
    def maker_is_idle(self) -> bool:
        """Whether the maker has kept the others waiting for so long that they may go on."""
        return self._idle_at is not None and self._idle_at <= monotonic()

    @property
    def deadline(self) -> float | None:
        """When the table will next have something to do or to show unasked."""
        if self._is_paused():
            return self._paused_until
        if self._all_are_ready(self.table.saved):  # The wait ran out during the last change.
            return monotonic()
        idle_at = None if self.maker_is_idle else self._idle_at
        times = self.clock.deadline, self.attendance.deadline, idle_at
        return min(filter(None, times), default=None)

    def bot_turn(self, saved: SavedMatch) -> tuple[View, str] | None:
        """The next move for a bot of this server. None is made until a player is here to see it."""
        if self._is_paused() or not self.attendance.present(saved):
            return None
        return bot_turn(saved, self.attendance.away(saved))

    def call_roll(self, connected: Collection[str], silent: Mapping[str, float]) -> None:
        """Note who is `connected`, and how long any who have just gone had been `silent`."""
        self.attendance.connected = connected
        self._catch_up_with_people(silent)

    async def change(self, act: Callable[[Group], Result]) -> Result:
        """Draft what `act` does and whatever follows at once; commit all that; and adopt it."""
        table = self.table
        group = Group(draft := table.draft(), self.attendance)
        result = act(group)
        await self._advance(group)
        if (change := draft.change) and table.store:
            committed = await asyncio.wrap_future(table.store.commit(change))
            if not _goes_on(table.saved, committed):
                self._epoch = _new_epoch()
            table.adopt(draft, committed)
        self.news += group.news
        self._catch_up_with_people({})
        return result

    async def refresh(self) -> bool:
        """Take in what has been done to the match in the store. Whether anything had."""
        store, old = self.table.store, self.table.saved
        try:
            if not store or not (new := await asyncio.to_thread(store.newer, old)):
                return False
        except StoreFailure:  # Play goes on, as it does after a failure to write.
            return False
        if not new.seated:
            raise Deleted("everyone has left this table")
        self.table = Table.resume(store, new)
        if (old.address, vars(old.match.deal)) != (new.address, vars(new.match.deal)):
            self._epoch, self._paused_until = _new_epoch(), monotonic() + TERMINAL_SECONDS
        for seat in {it.seat for it in old.seated} - {it.seat for it in new.seated}:
            fate = "is free" if new.match.is_over or new.room.in_lobby else "goes to a bot"
            self.news.append(News("", "", f"Player {seat + 1} has gone, and their seat {fate}."))
        self._catch_up_with_people({})
        return True

    def act(self, person: str, message: messages.Message, group: Group) -> None:
        """Draft what `person` asks."""
        draft = group.draft
        match message:
            case messages.Answer():
                self._answer(person, message, group)
            case messages.Vacate():
                group.vacate(person, message.seat)
            case messages.Admit():
                group.answer(person, message.seat, agrees=message.agrees)
            case messages.HandOver():
                group.hand_over(person, message.seat, maker_is_idle=self.maker_is_idle)
            case messages.TakeBack():
                group.take_back(person)
            case messages.Clock():
                group.check_maker(person)
                seating.check_not_daily(draft.saved)
                draft.set_room(clock=message.seconds)
            case messages.Level():
                _check_lobby(group).check_maker(person)
                group.check_free(message.seat)
                draft.set(seats=seating.with_seat(draft.saved.seats, message.seat, message.level))
            case messages.Configure():
                _check_lobby(group).check_maker(person)
                draft.saved = seating.with_rules(
                    draft.saved, Match(message.rules(), message.players)
                )

    def check_turn(self, message: messages.Answer) -> None:
        """Refuse an answer to another position than this."""
        if message.turn != self.turn:
            raise Stale("the table has moved on")

    def apply(self, move: BotMove, group: Group) -> None:
        """Draft a bot's move, unless its turn went by while it thought."""
        if (turn := self.bot_turn(group.saved)) and turn[0] == move.view:
            group.draft.apply(move)

    def _answer(self, person: str, message: messages.Answer, group: Group) -> None:
        draft, seat, match = group.draft, group.seat(person), group.saved.match
        self.check_turn(message)
        match message:
            case messages.Shown():
                self._shown[seat] = message.turn
                return
            case messages.Play():
                draft.play(seat, Card.parse(message.card))
            case messages.Pass():
                draft.pass_cards(seat, [Card.parse(code) for code in message.cards])
            case messages.Ready() if not match.deal.is_over or match.is_over:
                raise OutOfTurn("there is no next deal to start")
            case messages.Rematch() if not match.is_over or draft.saved.is_private:
                raise OutOfTurn("only a finished match has a rematch")
            case messages.Ready() | messages.Rematch():
                ready = ready_seats(draft.saved) | {seat}
                draft.set_room(ready=ready, ready_after=match.deal_number)
            case messages.Undo():
                draft.undo()
            case messages.Begin():
                _check_lobby(group)
                if not self.maker_is_idle:
                    group.check_maker(person)
                draft.set_room(in_lobby=False)
        self._paused_until = 0

    async def _advance(self, group: Group) -> None:
        """Deal once everyone here is ready, and make the bots' moves that need no long thought."""
        draft = group.draft
        is_late = self.clock.seconds_left == 0 and not self._is_paused()
        if is_late and draft.match is self.table.match:
            await self._move_for_the_late(group)
        if self._all_are_ready(draft.saved):
            if draft.match.is_over:
                draft.saved = seating.rematch(draft.saved, ready_seats(draft.saved))
            else:
                draft.next_deal()
            group.seat_latecomers()
        while (turn := self.bot_turn(draft.saved)) and not needs_search(*turn):
            draft.apply(await self._thinker.move(self._maker, *turn))

    async def _move_for_the_late(self, group: Group) -> None:
        draft, late = group.draft, self.attendance.awaited(group.saved)
        if draft.match.deal.is_over:
            draft.set_room(ready=ready_seats(draft.saved).union(late))
            return
        for seat in late:
            draft.apply(await self._thinker.move(self._maker, draft.match.view(seat), STAND_IN))
            group.tell(seat, "Time ran out, so a bot moved for you.", "")

    def _catch_up_with_people(self, silent: Mapping[str, float]) -> None:
        saved, attendance, was_absent = self.table.saved, self.attendance, self.attendance.absent
        attendance.update(saved, silent)
        if attendance.absent != was_absent and not (saved.room.in_lobby or saved.match.is_over):
            for each in saved.seated:
                if each.person in attendance.absent - was_absent:
                    self.news.append(news_of(each, "", "A bot plays for {} until they are back."))
                elif each.person in was_absent and each.seat not in attendance.away(saved):
                    back = "A bot played for you while you were away. The seat is yours again."
                    self.news.append(news_of(each, back, "{} is back."))
        if (maker := attendance.maker(saved)).person != self._maker:
            self._maker = maker.person
            self.news.append(news_of(maker, "You now run this table.", "{} now runs this table."))
        if saved.room.clock or len(saved.members) > 1:
            self._time_the_wait(saved, maker.seat)
        else:
            self.clock.ask(None, 0, is_shown=False)
            self._idle_at = None

    def _time_the_wait(self, saved: SavedMatch, maker: int) -> None:
        """At a score sheet, nobody keeps the others waiting until someone is ready."""
        present, turn = self.attendance.present(saved), self.turn
        awaited = self.attendance.awaited(saved) if present else []
        is_pressing = bool(awaited and (not saved.match.deal.is_over or ready_seats(saved)))
        seconds = saved.room.clock if is_pressing and not saved.match.is_over else 0
        is_shown = all(self._shown.get(seat) == turn for seat in present.intersection(awaited))
        in_lobby = saved.room.in_lobby
        self.clock.ask((turn, is_pressing, in_lobby and saved.revision), seconds, is_shown=is_shown)
        is_in_the_way = present - {maker} and (in_lobby or (is_pressing and maker in awaited))
        patience = LOBBY_SECONDS if in_lobby else self._patience
        self._idle_at = self.clock.asked_at + patience if is_in_the_way else None

    def _all_are_ready(self, saved: SavedMatch) -> bool:
        return bool(ready_seats(saved)) and not self.attendance.awaited(saved)

    def _is_paused(self) -> bool:
        return monotonic() < self._paused_until


def _new_epoch() -> str:
    return secrets.token_hex(4)


def _goes_on(old: SavedMatch, new: SavedMatch) -> bool:
    """Whether `new` is `old` with nothing but moves added."""
    if (old.address, old.room.in_lobby) != (new.address, new.room.in_lobby):
        return False
    return _progress(old) <= _progress(new)


def _progress(saved: SavedMatch) -> tuple[int, int]:
    deal = saved.match.deal
    return saved.match.deal_number, len(deal.plays) + sum(map(bool, deal.passes))


def _check_lobby(group: Group) -> Group:
    if not group.saved.room.in_lobby:
        raise BadInput("this match has begun, and its rules are settled")
    return group
