"""Changes to a match, which nobody else sees until they are committed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.coach.decisions import view_in
from cardtable.errors import BadInput
from cardtable.hearts import OutOfTurn, View
from cardtable.hearts.match import MatchState
from cardtable.seats import HUMAN
from cardtable.store.saved import Change, FinishedDeal, SavedMatch
from cardtable.store.stats import opponents_now
from cardtable.table import rewind
from cardtable.table.seating import with_seat, with_stand_in
from cardtable.thinker import STAND_IN, BotMove


class Draft:
    """A match as it is going to be. A method that raises has changed nothing."""

    def __init__(self, stored: SavedMatch | None, saved: SavedMatch) -> None:
        self.saved = saved
        self.notices: list[str] = []
        """What to tell the host once it is adopted."""
        self._stored = stored
        self._first = saved

    @property
    def match(self) -> MatchState:
        """The match so far, to read and not to change."""
        return self.saved.match

    @property
    def change(self) -> Change | None:
        """What there is to commit, if anything."""
        is_same = self._stored is not None and self.saved is self._first
        return None if is_same else Change(self._stored, self.saved)

    def set(self, **fields: Any) -> None:
        """Change these fields of the saved match."""
        self.saved = replace(self.saved, **fields)

    def set_room(self, **fields: Any) -> None:
        """Change these fields of its room, unless they are so already."""
        if (room := replace(self.saved.room, **fields)) != self.saved.room:
            self.set(room=room)

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Take a person's pass."""
        self._move(self.saved, lambda match: match.pass_cards(seat, cards))

    def play(self, seat: int, card: Card) -> None:
        """Take a person's card."""
        self._move(self.saved, lambda match: match.play(seat, card))

    def apply(self, move: BotMove) -> None:
        """Make a bot's move, for itself or in a person's place.

        An outside bot that failed loses its seat; with no person at the table, its fault is raised.
        """
        seat, cards, saved = move.view.seat, move.cards, self.saved
        if move.fault:
            if not saved.people:
                raise move.fault
            saved = replace(saved, seats=with_seat(saved.seats, seat, STAND_IN))
            self.notices.append(f"{STAND_IN} takes over HAND {seat + 1}: {move.fault}")
        if saved.seats[seat] == HUMAN:
            saved = with_stand_in(saved, seat)
        if move.view.ask == "pass":
            self._move(saved, lambda match: match.pass_cards(seat, cards))
        else:
            self._move(saved, lambda match: match.play(seat, cards[0]))

    def next_deal(self) -> None:
        """Deal again, when a deal is over and the match is not."""
        (match := self.match.copy()).next_deal()
        self.set(match=match)

    def undo(self) -> None:
        """Go back to the person's last decision in the deal in play. The match becomes assisted."""
        self._check_help_is_allowed()
        if len(people := self.saved.people) != 1:
            raise BadInput("undo is only for a table with one person")
        if self.match.deal.is_over:
            raise BadInput("a finished deal stays as it is, but you can play it again as practice")
        if (before := rewind.before_last_decision(self.match.deal, people[0])) is None:
            raise BadInput("there is nothing to undo: you have made no decision in this deal")
        self.set(match=self.match.copy(before), assisted=True)

    def mark_assisted(self) -> None:
        """Count this match apart in the statistics, as when hands are shown open."""
        self._check_help_is_allowed()
        if not self.saved.assisted:
            self.set(assisted=True)

    def consult(self, seat: int, cards: Sequence[Card] | None = None) -> View:
        """The view of a seat that is to move, for the coach. The match becomes assisted.

        The `cards` that the seat has in mind, if any, must be a legal move.
        """
        if len(self.saved.seated) > 1:
            raise BadInput("hints are off at a table with more than one person")
        if self.saved.room.in_lobby or seat not in self.match.waiting_on:
            raise OutOfTurn("there is nothing to decide until it is your turn")
        if cards is not None:
            rewind.try_move(self.match.deal, seat, cards)
        self.mark_assisted()
        return view_in(self.match, self.match.deal, seat)  # As a review will see it.

    def _check_help_is_allowed(self) -> None:
        if self.saved.daily:
            raise BadInput("the daily deal is played without hints, undo or open hands")

    def _move(self, saved: SavedMatch, move: Callable[[MatchState], None]) -> None:
        if saved.room.in_lobby:
            raise OutOfTurn("the match has not begun")
        move(match := saved.match.copy() if saved.match is self._first.match else saved.match)
        finished = saved.finished
        if match.deal.is_over:
            finished += (FinishedDeal.of(match, saved.seats, saved.members),)
        self.saved = replace(saved, match=match, finished=finished, opponents=opponents_now(saved))


def bot_turn(saved: SavedMatch, away: Collection[int] = ()) -> tuple[View, str] | None:
    """The view and the name of the next bot to move, if any. One plays for whoever is `away`."""
    for seat in () if saved.room.in_lobby else saved.match.waiting_on:
        if (who := STAND_IN if seat in away else saved.seats[seat]) != HUMAN:
            return saved.match.view(seat), who
    return None


def can_undo(saved: SavedMatch) -> bool:
    """Whether there is one person, who has made a decision in the deal in play."""
    deal, people = saved.match.deal, saved.people
    is_allowed = len(people) == 1 and not saved.daily and not deal.is_over
    return is_allowed and rewind.has_decided(deal, people[0])
