"""What is played: who sits where, with which cards.

A *round* is one deal, or one match, played once for each seating. It is the unit that `--deals`
and `--matches` count, and its number and the seed say all about it.
"""

from dataclasses import dataclass
from itertools import combinations

from cardtable.bots.levels import check_samples
from cardtable.errors import BadInput, check_seed
from cardtable.hearts import Deal, Match, Rules
from cardtable.runtime.seeds import derive_seed
from cardtable.seats import HUMAN, check_timeout

FIRST, SECOND = 0, 1

Seating = tuple[int, ...]
"""The side in each seat."""


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Everything that decides how a round goes."""

    bots: tuple[str, str]
    rules: Rules
    players: int
    whole_matches: bool
    solo: bool
    seed: int
    samples: int | None = None
    bot_timeout: float | None = None

    def __post_init__(self) -> None:
        if HUMAN in self.bots:
            raise BadInput("the arena is for bots; a person plays with cardtable hearts")
        self.rules.pass_offsets(self.players)  # Refuses a table that the rules do not fit.
        check_seed(self.seed)
        check_samples(self.samples)
        check_timeout(self.bot_timeout)

    @property
    def unit(self) -> str:
        """What a round is called."""
        return "match" if self.whole_matches else "deal"

    def seatings(self, number: int) -> list[Seating]:
        """The seatings of round `number`. Between them, the first bot holds every hand once."""
        seats = range(self.players)
        if self.solo:
            return [self._seating({seat}) for seat in seats]
        rounds_a_split = 1 if self.whole_matches else len(self.rules.pass_offsets(self.players))
        splits = _splits(self.players)
        split = splits[(number - 1) // rounds_a_split % len(splits)]
        return [self._seating(split), self._seating(set(seats) - split)]

    def start(self, number: int) -> Match:
        """Round `number` before its first move. The bots' seeds follow from it, like the cards."""
        match = Match(self.rules, self.players, seed=derive_seed(self.seed, "arena", number))
        if not self.whole_matches:
            offsets = self.rules.pass_offsets(self.players)
            match.deals[0] = Deal(
                match.deal.dealt, self.rules, offsets[(number - 1) % len(offsets)]
            )
        return match

    def _seating(self, seats_of_first: set[int]) -> Seating:
        return tuple(FIRST if seat in seats_of_first else SECOND for seat in range(self.players))


def _splits(players: int) -> list[set[int]]:
    """One half of each way to share the seats as evenly as they go."""
    halves = map(set, combinations(range(players), (players + 1) // 2))
    return [half for half in halves if players % 2 or 0 in half]
