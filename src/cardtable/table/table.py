"""The table that the terminal and the browser draw, and hand moves to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Self

from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn, View
from cardtable.store import SavedMatch, Store
from cardtable.store.stats import opponents_now
from cardtable.table import rewind
from cardtable.table.bots import STAND_IN, BotMove, Bots, BotTurn
from cardtable.table.saver import Commit, Saver
from cardtable.table.seating import Seating, with_seat, with_stand_in

if TYPE_CHECKING:
    from cardtable.coach import Hint
    from cardtable.coach.quick import QuickHint


class Table:
    """A match with its people and its bots. Make one with `start` or `resume`; `close` it.

    A table never waits and never loops. A face draws `match` or a `view`, hands over people's
    moves, and paces the bots:

        while not table.match.is_over:
            if table.match.deal.is_over:
                table.next_deal()
            elif not table.play_bot():
                ...  # ask a seat in table.waiting_on; then table.pass_cards or table.play

    A change is on the disk when its method returns. One that raises has changed nothing:
    `BadInput` (such as an `IllegalMove`) is for the person, and `Conflict` means that another
    process has moved, after which `refresh` catches up. Make one change at a time; other threads
    may read meanwhile, and see only what is committed.
    """

    def __init__(self, saved: SavedMatch, store: Store | None, bots: Bots) -> None:
        self._saver = Saver(saved, store)
        self.seating = Seating(self._saver)
        self._bots = bots

    @classmethod
    def start(
        cls,
        match: Match,
        seats: Sequence[str],
        store: Store | None = None,
        *,
        assisted: bool = False,
        samples: int | None = None,
        timeout: float | None = None,
    ) -> Self:
        """A table for a new match. It is saved if there is a `store` and a person.

        Open hands are `assisted`. `samples` and `timeout` go to `make_player`.
        """
        if len(seats) != match.players:
            raise BadInput(f"there are {len(seats)} seats for {match.players} players")
        names = ("",) * len(seats)
        saved = SavedMatch(match=match, seats=tuple(seats), names=names, assisted=assisted)
        return cls(saved, store, Bots(samples, timeout)).open()

    @classmethod
    def resume(
        cls,
        store: Store,
        match_id: int | None = None,
        seats: Sequence[str] | None = None,
        *,
        samples: int | None = None,
        timeout: float | None = None,
    ) -> Self:
        """A saved match where it was left, even a finished one; by default the last unfinished.

        Outside bots give way to `hard`, with a notice, unless `seats` names everyone again.
        """
        saved = store.load(store.latest(unfinished=True) if match_id is None else match_id)
        table = cls(saved, store, Bots(samples, timeout))
        if seats:
            table.seating.reseat(seats)
        else:
            table.seating.replace_outside_bots()
        table._bots.prepare(table.seats)
        return table

    def refresh(self) -> bool:
        """Catch up with what another process has done to the match. Whether it had done any."""
        if has_changed := self._saver.refresh():
            self.seating.replace_outside_bots()
        return has_changed

    def close(self) -> None:
        """End any outside bots, and try once more to save a match that could not be saved."""
        self._bots.close()
        self._saver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def saved(self) -> SavedMatch:
        """All that is kept of the match."""
        return self._saver.saved

    @property
    def match(self) -> Match:
        """The match now, to read and not to change. Each move puts a new one here."""
        return self.saved.match

    @property
    def id(self) -> int | None:
        """The match's number in the history, if it has ever been saved."""
        return self.saved.id

    @property
    def store(self) -> Store | None:
        """Where the match is saved, if anywhere."""
        return self._saver.store

    @property
    def is_saved(self) -> bool:
        """Whether resuming would come back to this very position."""
        return self._saver.is_saved

    @property
    def seats(self) -> tuple[str, ...]:
        """Who has each seat: "human", a level, or an outside bot."""
        return self.saved.seats

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that belong to people, whether or not they are away."""
        return self.saved.people

    @property
    def in_lobby(self) -> bool:
        """Whether the table is waiting for guests, and takes no move yet."""
        return self.saved.in_lobby

    def take_notices(self) -> list[str]:
        """The sentences that people should be told, each given once. Ask after every change."""
        notices, self._saver.notices = self._saver.notices, []
        return notices

    def one_commit(self) -> AbstractContextManager[None]:
        """Commit the changes of a block together, or none if it raises. Show none until it ends."""
        return self._saver.one_commit()

    def one_awaited_commit(self, commit: Commit) -> AbstractAsyncContextManager[None]:
        """As `one_commit`, on an event loop."""
        return self._saver.one_awaited_commit(commit)

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats that may move now, people's and bots' alike."""
        return () if self.in_lobby else self.match.waiting_on

    def view(self, seat: int) -> View:
        """What `seat` may know."""
        return self.match.view(seat)

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Take a person's pass."""
        self._move(self.saved, lambda match: match.pass_cards(seat, cards))

    def play(self, seat: int, card: Card) -> None:
        """Take a person's card."""
        self._move(self.saved, lambda match: match.play(seat, card))

    def next_deal(self) -> None:
        """Deal again, when a deal is over and the match is not."""
        self._saver.save(replace(self.saved, match=_after(self.match, Match.next_deal)))

    def bot_turn(self) -> BotTurn | None:
        """The next move that is a bot's to make, if any. Have it `think`, then `apply` that."""
        for seat in self.waiting_on:
            if who := self.seating.bot_at(seat):
                return BotTurn(self.view(seat), who, self._bots)
        return None

    def apply(self, move: BotMove) -> bool:
        """Make a bot's move. `False`, and no move, if its turn went by while it thought.

        An outside bot that failed loses its seat, with a notice; with no person at the table,
        its `BotFailure` is raised.
        """
        seat, cards, saved = move.view.seat, move.cards, self.saved
        if not self.seating.bot_at(seat) or move.view != self.view(seat):
            return False
        if move.fault:
            if not self.people:
                raise move.fault
            saved = replace(saved, seats=with_seat(self.seats, seat, STAND_IN))
        if seat in self.people:
            saved = with_stand_in(saved, seat)
        if move.view.ask == "pass":
            self._move(saved, lambda match: match.pass_cards(seat, cards))
        else:
            self._move(saved, lambda match: match.play(seat, cards[0]))
        if move.fault:
            self._saver.notices.append(f"{STAND_IN} takes over HAND {seat + 1}: {move.fault}")
        return True

    def play_bot(self) -> BotMove | None:
        """Have one bot think and move, on this thread. `None` if it is no bot's turn."""
        if turn := self.bot_turn():
            self.apply(move := turn.think())
            return move
        return None

    def mark_assisted(self) -> None:
        """Count this match apart in the statistics, as when hands are shown open."""
        self._check_help_is_allowed()
        if not self.saved.assisted:
            self._saver.save(replace(self.saved, assisted=True))

    def hint_later(self, seat: int) -> Callable[[], Hint | QuickHint]:
        """Mark the match assisted, and return the call that asks the coach, on any thread.

        Hints are off where several people play through browsers.
        """
        return partial(_coach, self.coached_view(seat))

    def warning_later(self, seat: int, cards: Sequence[Card]) -> Callable[[], str | None]:
        """As `hint_later`, for the tutor's warning against a move. An illegal one is refused."""
        rewind.try_move(self.match.deal, seat, cards)
        return partial(_tutor, self.coached_view(seat), tuple(cards))

    def coached_view(self, seat: int) -> View:
        """The view of a seat that is to move, for the coach. The match becomes assisted."""
        if len(self.saved.members) > 1:
            raise BadInput("hints are off at a table with more than one person")
        if seat not in self.waiting_on:
            raise OutOfTurn("there is nothing to decide until it is your turn")
        self.mark_assisted()
        return self.view(seat)

    @property
    def can_undo(self) -> bool:
        """Whether there is one person, who has made a decision in this deal."""
        is_allowed = len(self.people) == 1 and not self.saved.daily
        return is_allowed and rewind.has_decided(self.match.deal, self.people[0])

    def undo(self) -> None:
        """Go back to the person's last decision in this deal. The match becomes assisted."""
        self._check_help_is_allowed()
        if len(self.people) != 1:
            raise BadInput("undo is only for a table with one person")
        before = rewind.before_last_decision(self.match.deal, self.people[0])
        if before is None:
            raise BadInput("there is nothing to undo: you have made no decision in this deal")
        self._saver.save(replace(self.saved, match=self.match.copy(before), assisted=True))

    def play_again(self, number: int | None = None) -> Self:
        """A table of its own for finished deal `number` (from 1; by default the last).

        It has the same cards and seats, and no part in the statistics. This table
        stays as it is; close each of them.
        """
        bots = Bots(self._bots.samples, self._bots.timeout)
        return type(self)(rewind.practice(self.saved, number), self._saver.store, bots).open()

    def open(self) -> Self:
        """Start the bots of a new match, and save it."""
        self._bots.prepare(self.seats)
        self._saver.save(self.saved)
        return self

    def _check_help_is_allowed(self) -> None:
        if self.saved.daily:
            raise BadInput("the daily deal is played without hints, undo or open hands")

    def _move(self, saved: SavedMatch, move: Callable[[Match], None]) -> None:
        if self.in_lobby:
            raise OutOfTurn("the match has not begun")
        self._saver.save(
            replace(saved, match=_after(saved.match, move), opponents=opponents_now(saved))
        )


def _after(match: Match, change: Callable[[Match], None]) -> Match:
    """A copy of `match`, with `change` made to it."""
    changed = match.copy()
    change(changed)
    return changed


def _coach(view: View) -> Hint | QuickHint:
    from cardtable.coach.quick import hint_now  # The coach loads NumPy and Numba.

    return hint_now(view)


def _tutor(view: View, cards: tuple[Card, ...]) -> str | None:
    from cardtable.coach.decisions import Decision
    from cardtable.coach.tutor import warning

    return warning(Decision(view, cards))
