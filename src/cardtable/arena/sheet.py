"""The score sheet of one round."""

import json
from collections.abc import Sequence
from fractions import Fraction

from cardtable.arena.contest import Contest
from cardtable.arena.tally import Side, Tally
from cardtable.hearts import Deal
from cardtable.hearts.record import to_record


class Sheet:
    """What came of a round in each of its `seatings`, which the methods name by their places."""

    def __init__(self, contest: Contest, number: int) -> None:
        self.number, self.seed = number, contest.match_seed(number)
        self.seatings, self.sides = contest.seatings(number), (Side(), Side())
        self._contest = contest
        self._lines: list[list[str]] = [[] for _ in self.seatings]

    def add_deal(
        self, seating: int, scores: Sequence[int], shooters: Sequence[int], queen_taker: int
    ) -> None:
        """Count a finished deal."""
        for seat, score in enumerate(scores):
            side = self.sides[self.seatings[seating][seat]]
            side.hands += 1
            side.points += score
            side.moons += seat in shooters
            side.moons_allowed += bool(shooters) and seat not in shooters
            side.queens += seat == queen_taker

    def add_match(self, seating: int, totals: Sequence[int]) -> None:
        """Count a match that has ended with these totals."""
        winners = [seat for seat, total in enumerate(totals) if total == min(totals)]
        for seat in winners:
            # Playing solo with a partner, the first bot has the whole of its team's win.
            side = min(self.seatings[seating][each] for each in self._contest.rules.team(seat))
            self.sides[side].wins += Fraction(1, len(winners))

    def log_deal(self, seating: int, deal: Deal, earlier_totals: Sequence[int]) -> None:
        """Write down a finished deal."""
        names = [self._contest.names[side] for side in self.seatings[seating]]
        totals = earlier_totals if deal.rules.moon == "best" else ()
        self._lines[seating].append(json.dumps(to_record([deal], names, totals)) + "\n")

    def tally(self) -> Tally:
        """Its totals, once it is over."""
        return Tally.of_round(self._contest, *self.sides)

    def log(self) -> list[str]:
        """A line for each deal that was written down."""
        return [line for lines in self._lines for line in lines]
