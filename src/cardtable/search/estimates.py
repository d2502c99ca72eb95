"""The search as the coach sees it: figures for every choice, and for the gaps between them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import NamedTuple, Self

import numpy as np

from cardtable.cards import Card, display_order
from cardtable.engine.bits import count, lowest, to_cards, to_mask, to_numbers
from cardtable.engine.knowledge import choices, equals
from cardtable.engine.scoring import sides, value
from cardtable.hearts.view import View
from cardtable.model.match import urgency
from cardtable.model.points import unit
from cardtable.runtime.fanout import ONE_THREAD, Threads
from cardtable.search.guards import sound_cards
from cardtable.search.outcomes import Outcomes, Samples, read_outcomes
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root
from cardtable.search.utility import worth

Figure = Callable[[Outcomes], Samples]

ROUNDS = 3  # After each, the worse half of the candidates get no more deals.
FEWEST_DEALS, MOST_DEALS = 24, 64  # in a round. Late in a deal more would be cheap, but buy little.
NEIGHBOURS = 4  # in a row, whose errors may be alike


class Mean(NamedTuple):
    """A mean over sampled deals, and its standard error."""

    value: float
    error: float


@dataclass(frozen=True)
class Estimate:
    """A card to play or a pass, and what came of it in each deal in which it was tried."""

    cards: tuple[Card, ...]
    tried: int
    """The set that stood for it: of cards that are equals, the lowest."""
    outcomes: Outcomes
    longest: Outcomes
    """Those of a choice that was tried in these deals and in all the later ones."""

    def mean(self, figure: Figure) -> float:
        """A figure of this choice.

        If it dropped out early, it is corrected for the luck of those first deals, which
        `longest` shows.
        """
        own = figure(self.outcomes)
        if self.longest is self.outcomes or not np.ptp(own):
            return float(own.mean())
        control = figure(self.longest)
        return float(own.mean() - control[: len(own)].mean() + control.mean())

    def error(self, figure: Figure) -> float:
        """The standard error of that mean."""
        return _error(figure(self.outcomes))

    def chance(self, figure: Figure) -> float:
        """How often something happened, with no correction."""
        return float(figure(self.outcomes).mean())

    def less(self, other: Self, figure: Figure) -> Mean:
        """This choice's figure less that of `other`, in the deals in which both were tried."""
        own, others = figure(self.outcomes), figure(other.outcomes)
        gaps = own[: len(others)] - others[: len(own)]
        return Mean(float(gaps.mean()), _error(gaps))


class Analysis:
    """Tries choices in deals drawn from a view and its seed. All meet the same deals."""

    def __init__(self, view: View, threads: Threads = ONE_THREAD) -> None:
        self.view, self._root = view, Root.of(view)
        self.state = self._root.state
        self.match_weight = urgency(self.state)
        """How far the choices are judged by the match (towards 1) rather than by points (0)."""
        self._rollouts = Rollouts(self._root, threads)
        self._outcomes: dict[int, Outcomes] = {}

    def cost(self, outcomes: Outcomes) -> Samples:
        """What choices are ranked by: their points, and late in a match the chance of losing it."""
        state = self.state
        margins = (value(state, state.pack) / sides(state) - outcomes.points) / unit(state)
        gains: Samples = worth(
            self.match_weight, margins, outcomes.win, outcomes.thrown, outcomes.moon
        )
        return -unit(state) * gains

    def rank(self, effort: int, also: Iterable[Sequence[Card]] = ()) -> list[Estimate]:
        """Every legal card, or the likeliest passes and those in `also`, best first.

        It takes about as long as `effort` whole deals do. A card that a guard bars comes last.
        """
        if self.state.is_passing:
            running = list(dict.fromkeys([*self._root.priors(), *map(to_mask, also)]))
        else:
            running = [1 << card for card in to_numbers(choices(self.state))]
        unsound = ~sound_cards(self.state)

        def order(estimate: Estimate) -> tuple[bool, float, float]:
            cost = round(estimate.mean(self.cost), 6)  # In a match that is lost, they are all one.
            return estimate.tried & unsound != 0, cost, estimate.outcomes.points.mean()

        for _ in range(ROUNDS):
            self._try(running, effort // ROUNDS)
            running.sort(key=lambda choice: order(self._estimate(choice, choice)))
            running = running[: max(2, ceil(len(running) / 2))]
        estimates = (self._estimate(choice, running[0]) for choice in self._outcomes)
        return [
            replace(estimate, cards=cards)
            for estimate in sorted(estimates, key=order)
            for cards in self._stood_for(estimate.tried)
        ]

    def compare(self, estimates: Sequence[Estimate], effort: int) -> list[Estimate]:
        """The choices of another analysis, tried in this one's deals: more at each call."""
        self._try(list(dict.fromkeys(each.tried for each in estimates)), effort)
        return [
            replace(self._estimate(each.tried, each.tried), cards=each.cards) for each in estimates
        ]

    def _try(self, candidates: list[int], effort: int) -> None:
        share = count(self.state.pack & ~self.state.gone) / count(self.state.pack)
        samples = min(max(int(effort / share / len(candidates)), FEWEST_DEALS), MOST_DEALS)
        fresh = read_outcomes(self.state, *self._rollouts.play_out(candidates, samples))
        for row, choice in enumerate(candidates):
            parts = [each[row] for each in fresh]
            if earlier := self._outcomes.get(choice):
                parts = [np.concatenate(both) for both in zip(earlier, parts, strict=True)]
            self._outcomes[choice] = Outcomes(*parts)

    def _estimate(self, choice: int, longest: int) -> Estimate:
        return Estimate((), choice, self._outcomes[choice], self._outcomes[longest])

    def _stood_for(self, choice: int) -> list[tuple[Card, ...]]:
        if self.state.is_passing:
            return [tuple(sorted(to_cards(choice), key=display_order))]
        return [(card,) for card in to_cards(equals(self.state, lowest(choice)))]


def _error(samples: Samples) -> float:
    """The mean's standard error, by Newey and West: neighbours may be the same deal."""
    sums, size = np.convolve(samples - samples.mean(), np.ones(NEIGHBOURS)), len(samples)
    return sqrt(sums @ sums / (NEIGHBOURS * size * (size - NEIGHBOURS)))
