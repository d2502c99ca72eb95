"""Running totals, and the figures that come of them.

Points are added as whole numbers and fractions, so no order of adding can change a digit.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from cardtable.arena.contest import Contest
from cardtable.hearts import Rules
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.hearts.rules import DEFAULT_PRESET, PRESETS
from cardtable.runtime.version import this_version

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, kw_only=True)
class Result:
    """What an arena has measured. Each pair of figures is in the order of `bots`."""

    bots: tuple[str, str]
    seed: int
    deals: int | None
    """How many deals were played, each in every seating; `None` for matches."""
    margin: float | None
    """The second bot's points a deal minus the first's; `None` for matches."""
    matches: int | None
    """How many matches were played, each in every seating; `None` for deals."""
    win_rate: float | None
    """The share of matches won by a seat of the first bot; `None` for deals."""
    ci95: float | None
    """Half the width of the 95% interval of `margin` or `win_rate`; `None` for a count of 1."""
    mean_points: tuple[float, float]
    """Points for each hand held."""
    moons: tuple[int, int]
    moon_rate: tuple[float, float]
    """Moons shot for each hand held."""
    ms_per_move: tuple[float, float]
    """Milliseconds for a pass or a card, with forced cards and start-up left out."""
    rules: Rules = PRESETS[DEFAULT_PRESET]
    players: int = DEFAULT_PLAYERS
    version: str = ""
    """That of cardtable."""


@dataclass
class Side:
    """One bot's totals."""

    hands: int = 0
    points: int = 0
    queens: int = 0
    moons: int = 0
    moons_allowed: int = 0
    wins: Fraction = Fraction(0)
    timed_moves: int = 0
    seconds: float = 0.0

    def add(self, other: Side) -> None:
        for total in fields(self):
            setattr(self, total.name, getattr(self, total.name) + getattr(other, total.name))

    @property
    def mean_points(self) -> Fraction:
        return Fraction(self.points, self.hands)

    @property
    def ms_per_move(self) -> float:
        return 1000 * self.seconds / self.timed_moves if self.timed_moves else 0.0


@dataclass
class Tally:
    """Totals over some rounds. A round's *outcome* is its margin, or its share of wins."""

    rounds: int = 0
    outcomes: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    sides: tuple[Side, Side] = field(default_factory=lambda: (Side(), Side()))

    @classmethod
    def of_round(cls, contest: Contest, first: Side, second: Side) -> Tally:
        """The tally of one round, from each side's totals over its seatings."""
        if contest.whole_matches:
            outcome = first.wins / (first.wins + second.wins)
        else:
            outcome = second.mean_points - first.mean_points
        return cls(1, outcome, outcome**2, (first, second))

    def add(self, other: Tally) -> None:
        self.rounds += other.rounds
        self.outcomes += other.outcomes
        self.squares += other.squares
        for side, more in zip(self.sides, other.sides, strict=True):
            side.add(more)

    @property
    def mean(self) -> float:
        """The mean outcome, once there is a round."""
        return float(self.outcomes / self.rounds)

    @property
    def ci95(self) -> float | None:
        """Rounds are independent, and the plays within one are not: so this counts rounds."""
        if self.rounds < 2:
            return None
        variance = (self.squares - self.outcomes**2 / self.rounds) / (self.rounds - 1)
        return Z95 * sqrt(variance / self.rounds)

    def result(self, contest: Contest) -> Result:
        """The figures, once there is a round."""
        first, second = self.sides
        mean, matches = self.mean, contest.whole_matches
        return Result(
            bots=contest.names,
            seed=contest.seed,
            deals=None if matches else self.rounds,
            margin=None if matches else mean,
            matches=self.rounds if matches else None,
            win_rate=mean if matches else None,
            ci95=self.ci95,
            mean_points=(float(first.mean_points), float(second.mean_points)),
            moons=(first.moons, second.moons),
            moon_rate=(first.moons / first.hands, second.moons / second.hands),
            ms_per_move=(first.ms_per_move, second.ms_per_move),
            rules=contest.rules,
            players=contest.players,
            version=this_version(),
        )
