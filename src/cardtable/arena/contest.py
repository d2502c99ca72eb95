"""What is played: who sits where, with which cards.

A *round* is one deal, or one match, played once for each seating. It is the unit that `--deals`
and `--matches` count, and its number and the seed say all about it.
"""

import secrets
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from cardtable.bots.levels import QUICK_LEVELS, check_samples
from cardtable.errors import BadInput, check_seed
from cardtable.hearts import Match, Rules
from cardtable.hearts.match import numbered_deal
from cardtable.runtime.arguments import plain_int
from cardtable.runtime.seeds import derive_seed
from cardtable.seats import HUMAN, Bot, check_not_nested, check_timeout

FIRST, SECOND = 0, 1
MAX_ROUNDS = 10**10
FRESH_SEED_BITS = 48
"""Too many seeds for a bot to search for its cards, yet exact in any program's JSON."""

Seating = tuple[int, ...]
"""The side in each seat."""


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Everything that decides how a round goes."""

    bots: tuple[Bot, Bot]
    rules: Rules
    players: int
    whole_matches: bool
    solo: bool
    seed: int
    samples: int | None = None
    bot_timeout: float | None = None

    def __post_init__(self) -> None:
        if any(bot.seat == HUMAN and not bot.is_object for bot in self.bots):
            raise BadInput("the arena is for bots; a person plays with cardtable hearts")
        if any(bot.is_outside for bot in self.bots):
            check_not_nested()
        self.rules.check_table(self.players)
        check_seed(self.seed)
        check_samples(self.samples)
        check_timeout(self.bot_timeout)

    @property
    def names(self) -> tuple[str, str]:
        """What the two bots are called."""
        return self.bots[FIRST].name, self.bots[SECOND].name

    @property
    def quick_sides(self) -> int:
        """How many of the bots are levels that need no search."""
        return sum(not bot.is_outside and bot.seat in QUICK_LEVELS for bot in self.bots)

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
        splits = [set(self.rules.team(0))] if self.rules.partners else _splits(self.players)
        split = splits[(number - 1) // rounds_a_split % len(splits)]
        return [self._seating(split), self._seating(set(seats) - split)]

    def match_seed(self, number: int) -> int:
        """The seed of round `number`. Its cards follow from it, and so do the bots' seeds."""
        return derive_seed(self.seed, "arena", number)

    def start(self, number: int) -> Match:
        """Round `number` before its first move."""
        match = Match(self.rules, self.players, seed=self.match_seed(number))
        if self.whole_matches:
            return match
        return match.copy(numbered_deal(match.deal.dealt, self.rules, number))

    def _seating(self, seats_of_first: set[int]) -> Seating:
        return tuple(FIRST if seat in seats_of_first else SECOND for seat in range(self.players))


def seed_or_fresh(seed: int | None) -> int:
    """The seed that a caller gave, or else a new one."""
    return secrets.randbits(FRESH_SEED_BITS) if seed is None else plain_int(seed)


@cache
def _splits(players: int) -> list[set[int]]:
    """One half of each way to share the seats as evenly as they go."""
    halves = map(set, combinations(range(players), (players + 1) // 2))
    return [half for half in halves if players % 2 or 0 in half]
