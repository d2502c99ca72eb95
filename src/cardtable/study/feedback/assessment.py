"""What a player's decisions cost, estimated from verdicts on a few of them.

The policy screens every decision of a sample of hands, which is cheap. The less it likes a choice,
the likelier the coach is to judge it, and each verdict then counts for one over that likelihood
(the Horvitz-Thompson estimator). So the coach's time goes to the mistakes, with no bias.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from cardtable.arena.tally import Z95
from cardtable.bots.levels import SEARCH
from cardtable.cards import Card
from cardtable.coach.decisions import Decision, kind_of
from cardtable.coach.mistakes import Progress, verdicts
from cardtable.coach.verdict import Verdict
from cardtable.engine.bits import lowest, to_cards, to_mask
from cardtable.engine.knowledge import equals
from cardtable.search.root import Root
from cardtable.study.feedback.habits import HABITS

LEAST_DOUBT, MOST_DOUBT = 0.3, 8.0
"""A decision's weight is its distance from the policy's choice, in logits, within these."""
FEWEST_CHANCES, SELDOM = 8, 0.3


class Judged(NamedTuple):
    """A verdict from a `line` of the log, and for how many of the sample's decisions it stands."""

    verdict: Verdict
    line: int
    weight: float

    @property
    def theme(self) -> str:
        """The leading one, or "" for none."""
        return next(iter(self.verdict.themes), "")


class Count(NamedTuple):
    """Of its `chances` at a habit, how many the player `took`, and how many the policy would."""

    chances: int = 0
    took: int = 0
    policy: float = 0.0

    @property
    def oddness(self) -> float:
        """How far it is from the policy's habit; or 0, where that is a matter of judgement."""
        if self.chances < FEWEST_CHANCES:
            return 0.0
        own, liked = self.took / self.chances, self.policy / self.chances
        is_plain = not self.took or min(liked, 1 - liked) <= SELDOM
        return abs(own - liked) if is_plain and abs(own - liked) > SELDOM else 0.0


@dataclass(frozen=True)
class Assessment:
    """The coach's findings in so many `hands` of one player."""

    hands: int
    decisions: int
    judged: list[Judged]
    habits: list[Count]
    """In the order of `HABITS`."""

    @property
    def mistakes(self) -> list[Judged]:
        """Those that were found, the costliest first."""
        return sorted(
            (it for it in self.judged if it.verdict.loss), key=lambda it: -it.verdict.loss
        )

    @property
    def odd_habits(self) -> list[int]:
        """The places of those that are worth pointing out, the oddest first."""
        odd = [at for at, count in enumerate(self.habits) if count.oddness]
        return sorted(odd, key=lambda at: -self.habits[at].oddness)

    @property
    def themes(self) -> list[str]:
        """Those of the mistakes, the costliest first."""
        return sorted(dict.fromkeys(it.theme for it in self.mistakes), key=self.loss, reverse=True)

    def loss(self, theme: str | None = None) -> tuple[float, float]:
        """Points a hand lost in clear mistakes, or in a theme's; and half their 95% interval."""
        losses = np.array(
            [it.weight * it.verdict.loss * (theme in (None, it.theme)) for it in self.judged]
        )
        spread = sqrt(len(losses) * losses.var(ddof=1)) if len(losses) > 1 else 0.0
        return float(losses.sum()) / self.hands, Z95 * spread / self.hands


class _Screened(NamedTuple):
    line: int
    decision: Decision
    doubt: float
    liked: list[list[Card]]
    """The policy's choice, and any that are its equals."""


def assess(
    hands: Iterable[tuple[int, list[Decision]]],
    count: int,
    progress: Progress | None = None,
    jobs: int | None = None,
) -> Assessment:
    """Screen these hands, each with its line, and have the coach judge `count` decisions."""
    SEARCH.wait()
    by_hand = [[_screen(line, each) for each in decisions] for line, decisions in hands]
    screened = [each for hand in by_hand for each in hand]
    screened.sort(key=lambda each: (kind_of(each.decision.view), each.doubt))
    drawn = _draw([each.doubt for each in screened], count, Random(0))
    given = verdicts([screened[at].decision for at, _ in drawn], progress, jobs)
    judged = [
        Judged(verdict, screened[at].line, weight)
        for verdict, (at, weight) in zip(given, drawn, strict=True)
    ]
    return Assessment(len(by_hand), len(screened), judged, _count_habits(screened))


def _screen(line: int, decision: Decision) -> _Screened:
    root, chosen = Root.of(decision.view), to_mask(decision.chosen)
    priors = root.priors()
    best = next(iter(priors))
    if decision.view.ask == "pass":
        own, liked = priors.get(chosen), [to_cards(best)]
    else:
        own = next((p for it, p in priors.items() if equals(root.state, lowest(it)) & chosen), None)
        liked = [[card] for card in to_cards(equals(root.state, lowest(best)))]
    doubt = MOST_DOUBT if own is None else min(LEAST_DOUBT + priors[best] - own, MOST_DOUBT)
    return _Screened(line, decision, doubt, liked)


def _draw(sizes: Sequence[float], count: int, rng: Random) -> list[tuple[int, float]]:
    """A systematic sample by size: each place that is drawn, and one over its likelihood."""
    if count >= len(sizes):
        return [(at, 1.0) for at in range(len(sizes))]
    likelihoods = np.minimum(np.array(sizes) * count / sum(sizes), 1)
    steps = np.diff(np.floor(likelihoods.cumsum() + rng.random()), prepend=0)
    return [(at, float(1 / likelihoods[at])) for at in steps.nonzero()[0].tolist()]


def _count_habits(screened: Sequence[_Screened]) -> list[Count]:
    counts = []
    for habit in HABITS:
        chances = took = 0
        policy = 0.0
        for _, (view, chosen), _, liked in screened:
            if cards := habit.cards_in(view):
                chances, took = chances + 1, took + (not cards.isdisjoint(chosen))
                policy += sum(not cards.isdisjoint(each) for each in liked) / len(liked)
        counts.append(Count(chances, took, policy))
    return counts
