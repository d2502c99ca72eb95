"""One round in play. Like a match, it asks nobody: it says whose move it is, and is told."""

import json
from collections.abc import Sequence
from fractions import Fraction

from cardtable.arena.contest import Contest, Seating
from cardtable.arena.tally import Side, Tally
from cardtable.cards import Card
from cardtable.hearts import Deal, View
from cardtable.hearts.record import to_record


class Round:
    """One deal or one match, in each of its seatings."""

    def __init__(self, contest: Contest, number: int) -> None:
        self.sides = Side(), Side()
        self._contest, self._number = contest, number
        self._start = contest.start(number)
        self._match, self._seatings = self._start.copy(), contest.seatings(number)
        self._played: list[tuple[Deal, Seating, tuple[int, ...]]] = []

    def asks(self) -> tuple[int, View] | None:
        """The side that is to move, and its view; `None` once the round is over."""
        if not self._seatings:
            return None
        seat = self._match.deal.waiting_on[0]
        return self._seatings[0][seat], self._match.view(seat)

    def move(self, view: View, cards: Sequence[Card]) -> None:
        """Take the answer to `view`, and go on to the next move."""
        deal = self._match.deal
        if view.ask == "pass":
            deal.pass_cards(view.seat, cards)
        else:
            deal.play(view.seat, cards[0])
        if deal.is_over:
            self._end_deal()

    def place(self) -> str:
        """Where the next move is, in words."""
        deal, place = self._match.deal, f"{self._contest.unit} {self._number}"
        if self._contest.whole_matches:
            place += f", deal {len(self._match.deals)}"
        moment = "the pass" if deal.is_passing else f"trick {len(deal.tricks) + 1}"
        return f"{place}, {moment}, seat {deal.waiting_on[0]}"

    def tally(self) -> Tally:
        """Its totals, once it is over."""
        return Tally.of_round(self._contest, *self.sides)

    def log(self) -> list[str]:
        """A line for each play of a deal."""
        names = self._contest.names
        return [
            json.dumps(to_record([deal], [names[side] for side in seating], totals)) + "\n"
            for deal, seating, totals in self._played
        ]

    def _end_deal(self) -> None:
        match, seating = self._match, self._seatings[0]
        shooters = match.deal.shooters
        for seat, score in enumerate(match.sheet[-1].scores):
            side = self.sides[seating[seat]]
            side.hands += 1
            side.points += score
            side.moons += seat in shooters
        needs_totals = match.rules.moon == "best"
        totals = match.totals_before(len(match.deals)) if needs_totals else ()
        self._played.append((match.deal, seating, totals))
        if self._contest.whole_matches and not match.is_over:
            match.next_deal()
        else:
            self._end_seating()

    def _end_seating(self) -> None:
        match, seating = self._match, self._seatings.pop(0)
        for seat in match.winners:
            # Playing solo with a partner, the first bot has the whole of its team's win.
            side = min(seating[member] for member in match.rules.team(seat))
            self.sides[side].wins += Fraction(1, len(match.winners))
        self._match = self._start.copy()
