"""One round under the referee. Like a match, it asks nobody: it says whose move it is."""

from collections.abc import Sequence

from cardtable.arena.contest import Contest
from cardtable.arena.sheet import Sheet
from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.hearts.match import last_line
from cardtable.hearts.pack import QUEEN_OF_SPADES


class Round:
    """One deal or one match, in each of its seatings."""

    def __init__(self, contest: Contest, number: int, is_logged: bool) -> None:
        self.sheet = Sheet(contest, number)
        self._contest, self._is_logged = contest, is_logged
        self._start = contest.start(number)
        self._match, self._seating = self._start.copy(), 0

    def asks(self) -> tuple[int, View] | None:
        """The side that is to move, and its view; `None` once the round is over."""
        if self._seating == len(self.sheet.seatings):
            return None
        seat = self._match.deal.waiting_on[0]
        return self.sheet.seatings[self._seating][seat], self._match.view(seat)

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
        deal, place = self._match.deal, f"{self._contest.unit} {self.sheet.number}"
        if self._contest.whole_matches:
            place += f", deal {len(self._match.deals)}"
        moment = "the pass" if deal.is_passing else f"trick {len(deal.tricks) + 1}"
        return f"{place}, {moment}, seat {deal.waiting_on[0]}"

    def _end_deal(self) -> None:
        match, line = self._match, last_line(self._match)
        taker = next(at for at, cards in enumerate(match.deal.taken) if QUEEN_OF_SPADES in cards)
        self.sheet.add_deal(self._seating, line.scores, match.deal.shooters, taker)
        if self._is_logged:
            self.sheet.log_deal(self._seating, match.deal, match.earlier_totals)
        if self._contest.whole_matches and not match.is_over:
            match.next_deal()
            return
        if self._contest.whole_matches:
            self.sheet.add_match(self._seating, line.totals)
        self._match, self._seating = self._start.copy(), self._seating + 1
