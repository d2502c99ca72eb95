"""Each person's rating, worked out from the stored matches by OpenSkill's Bradley-Terry model.

The scale is Elo's: with 400 more, a player finishes a match to 100 ahead ten times in eleven.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple

from msgspec import Struct

from cardtable.runtime.text import counted
from cardtable.store import Store
from cardtable.store.outcomes import Outcome
from cardtable.store.saved import HOST, Standing

ANCHORS = {"random": 660, "easy": 1300, "medium": 1500, "club": 1560, "hard": 1710, "expert": 1860}
"""The levels' ratings, which never move. `make bench-rating` measures them."""
USUAL_DEALS = 10
"""Luck has more say in a shorter match, which therefore counts for less."""
LUCK = 400 / log(10) / sqrt(2)
"""OpenSkill's beta, for a match of the usual length."""
DRIFT = 8
"""OpenSkill's tau: how far a person's skill may move from one match to the next."""
HISTORY_LENGTH = 200


class Skill(NamedTuple):
    """A normal distribution over ratings."""

    mu: float
    sigma: float


NEWCOMER = Skill(1500, 300)


class RatingPoint(Struct, frozen=True, gc=False):
    """A rating after one match. The true one is within the `uncertainty`, 19 times in 20."""

    time: float
    rating: int
    uncertainty: int


class Rating(Struct, frozen=True):
    """A person's rating, and how it came about."""

    rating: int
    uncertainty: int
    level: str
    """The nearest, which would give the most even game."""
    matches: int
    """Those finished without help."""
    left: int
    """Those that lower it as they stood when they were left, or when help was taken."""
    history: list[RatingPoint]
    levels: dict[str, int]

    def in_words(self) -> str:
        """For the end of a match."""
        matches = counted(self.matches, "match", "matches")
        return (
            f"Your rating is {self.rating} ± {self.uncertainty}, from {matches}. "
            f"For an even game, play {self.level} bots."
        )


class Ratings:
    """Everyone's, after the outcomes so far."""

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self._steps: dict[str, list[tuple[float, Skill, bool]]] = {}
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        """Count a match. For one who did not finish it alone, it counts only if it is a loss."""
        skills = _strangers(outcome.seatings).copy()
        for each in outcome.entrants:
            steps = self._steps.get(each.person)
            skills[each.seat] = steps[-1][1] if steps else NEWCOMER
        for each in outcome.entrants:
            standing = each.standing or (outcome.standing if each.is_alone else None)
            is_finished = outcome.is_over and each.is_alone and not each.standing
            if standing and (is_finished or len(set(standing.totals)) > 1):
                after = _rated(tuple(skills), outcome.teams, standing)[each.seat]
                if is_finished or after.mu < skills[each.seat].mu:
                    step = outcome.updated, after, is_finished
                    self._steps.setdefault(each.person, []).append(step)

    def of(self, person: str) -> Rating | None:
        """A person has one once they have finished a match without help."""
        steps = self._steps.get(person, [])
        if not (finished := sum(is_finished for *_, is_finished in steps)):
            return None
        history = [
            RatingPoint(time, round(mu), round(1.96 * sigma))
            for time, (mu, sigma), _ in steps[-HISTORY_LENGTH:]
        ]
        now = history[-1]
        level = min(ANCHORS, key=lambda level: abs(ANCHORS[level] - now.rating))
        left = len(steps) - finished
        return Rating(now.rating, now.uncertainty, level, finished, left, history, ANCHORS)


def rating_of(store: Store, person: str = HOST) -> Rating | None:
    """A person's rating, if they have one."""
    return Ratings(store.outcomes.around([person])).of(person)


@lru_cache
def _strangers(seatings: tuple[tuple[str, ...], ...]) -> list[Skill]:
    """The weakest level that has had each seat. Of anybody else, nothing is known."""
    anchors = (
        [ANCHORS[who] for who in had if who in ANCHORS] for had in zip(*seatings, strict=True)
    )
    return [Skill(min(each), 0) if each else NEWCOMER for each in anchors]


@lru_cache(20_000)  # So that a server rates each match once.
def _rated(
    skills: tuple[Skill, ...], teams: tuple[tuple[int, ...], ...], standing: Standing
) -> Mapping[int, Skill]:
    from openskill.models import BradleyTerryFull  # Only when there is a match to rate.

    model = BradleyTerryFull(beta=LUCK * sqrt(max(1, USUAL_DEALS / standing.deal)), tau=DRIFT)
    sides = [[model.rating(*skills[seat]) for seat in team] for team in teams]
    rated = model.rate(sides, scores=[-standing.totals[team[0]] for team in teams])
    return {
        seat: Skill(each.mu, each.sigma)
        for team, side in zip(teams, rated, strict=True)
        for seat, each in zip(team, side, strict=True)
    }
