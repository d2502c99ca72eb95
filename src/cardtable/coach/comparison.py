"""Two choices side by side: the figures that tell them apart, and the words for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from cardtable.cards import Card, short_name
from cardtable.coach.decisions import kind_of
from cardtable.hearts import View
from cardtable.runtime.text import listed
from cardtable.search.estimates import Analysis, Estimate, Figure

STANDARD_ERRORS = 2.0
"""A gap that is smaller than this may be the luck of the draw."""
LEAST_GAP = 0.25
"""Choices whose costs are closer than this, in points, are level however sure the search is."""
POINTS, WIN = attrgetter("points"), attrgetter("win")

_VERBS = {"pass": "pass", "lead": "lead", "follow": "play", "discard": "discard"}


@dataclass(frozen=True)
class Comparison:
    """The `best` choice of an analysis, and an `other`."""

    analysis: Analysis
    best: Estimate
    other: Estimate

    @property
    def view(self) -> View:
        """The position."""
        return self.analysis.view

    @property
    def you(self) -> str:
        """Who takes the points."""
        return "you two" if self.view.rules.partners else "you"

    @property
    def differing(self) -> tuple[list[Card], list[Card]]:
        """The cards that only `best` gives up, and those that only `other` does."""
        best, other = self.best.cards, self.other.cards
        return [c for c in best if c not in other], [c for c in other if c not in best]

    @property
    def is_level(self) -> bool:
        """Whether the search cannot say that `other` is the worse."""
        return self.saving(self.analysis.cost) < LEAST_GAP

    def saving(self, figure: Figure) -> float:
        """How much less of a figure `best` has. 0 if that may be luck, and below 0 for more."""
        gap = self.other.less(self.best, figure)
        return gap.value if abs(gap.value) > STANDARD_ERRORS * gap.error else 0.0

    def chances(self, figure: Figure) -> tuple[float, float]:
        """How often something happens after each."""
        return self.best.chance(figure), self.other.chance(figure)

    def means(self, figure: Figure) -> tuple[float, float]:
        """The mean of a figure after each."""
        return self.best.mean(figure), self.other.mean(figure)

    def contrast(self, result: str, instead: str) -> str:
        """A sentence such as: Play the 8♠ and `result`; play the K♠ and it is `instead`."""
        verb, (best, other) = _VERBS[kind_of(self.view)], map(the, self.differing)
        return f"{verb.title()} {best} and {result}; {verb} {other} and it is {instead}."

    def contrast_chances(self, event: str, chances: tuple[float, float]) -> str:
        """`contrast`, for how often `event` happens."""
        return self.contrast(f"{event} {percent(chances[0])} of the time", percent(chances[1]))


def the(cards: Iterable[Card]) -> str:
    """Cards in a sentence: "the Q♠ and 10♥"."""
    return f"the {listed(map(short_name, cards))}"


def percent(chance: float) -> str:
    """A chance in whole percent: "4%"."""
    return f"{min(max(chance, 0), 1):.0%}"
