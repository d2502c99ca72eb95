"""The search as the coach sees it: figures for every choice, and for the gaps between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import ceil, hypot, sqrt
from typing import Any, NamedTuple

import numpy as np

from cardtable.cards import Card, display_order
from cardtable.engine.bits import Integers, count, highest, lowest, to_cards, to_mask, to_numbers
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
NOISE = 2.0  # standard errors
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
    deals: Integers
    """The numbers of those deals."""
    outcomes: Outcomes
    longest: "Estimate | None" = None
    """If this choice dropped out early, one that was tried in every deal."""

    def mean(self, figure: Figure) -> float:
        """A figure of this choice, corrected for the luck of its deals, which `longest` shows."""
        own = figure(self.outcomes)
        if not self.longest or not np.ptp(own):
            return float(own.mean())
        return self.longest.mean(figure) + self.less(self.longest, figure).value

    def error(self, figure: Figure) -> float:
        """The standard error of that mean."""
        return _error(figure(self.outcomes))

    def chance(self, figure: Figure) -> float:
        """How often something happens. It differs from `longest`'s by what stands clear of noise.

        What a single card rules out, or makes sure, is left so.
        """
        own = figure(self.outcomes)
        if not self.longest:
            return float(own.mean())
        control, gap = figure(self.longest.outcomes), self.less(self.longest, figure)
        if count(self.tried) == 1 and not (np.ptp(own) and np.ptp(control)):
            return float(own.mean())
        shrinkage = min(1, (NOISE * gap.error / gap.value) ** 4) if gap.value else 1
        return float(np.clip(control.mean() + gap.value * (1 - shrinkage), 0, 1))

    def less(self, other: "Estimate", figure: Figure) -> Mean:
        """This choice's figure less that of `other`, in the deals in which both were tried.

        If one came in after the other dropped out, each is measured against `longest`.
        """
        _, own, others = np.intersect1d(self.deals, other.deals, True, return_indices=True)
        if len(own) <= NEIGHBOURS and self.longest:
            first, second = self.less(self.longest, figure), other.less(self.longest, figure)
            return Mean(first.value - second.value, hypot(first.error, second.error))
        gaps = figure(self.outcomes)[own] - figure(other.outcomes)[others]
        return Mean(float(gaps.mean()), _error(gaps))


class Analysis:
    """Tries choices in deals drawn from a view and its seed. All meet the same deals."""

    def __init__(self, view: View, threads: Threads = ONE_THREAD) -> None:
        self.view, self.root = view, Root.of(view)
        self.state = self.root.state
        self.match_weight = urgency(self.state)
        """How far the choices are judged by the match (towards 1) rather than by points (0)."""
        self._rollouts = Rollouts(self.root, threads, is_careful=True)
        self._tried: dict[int, Estimate] = {}
        self._longest = self._drawn = 0
        self._sound = sound_cards(self.state)

    def cost(self, outcomes: Outcomes) -> Samples:
        """What choices are ranked by: their points, and late in a match the chance of losing it."""
        state = self.state
        margins = (value(state, state.pack) / sides(state) - outcomes.points) / unit(state)
        gains: Samples = worth(
            self.match_weight, margins, outcomes.win, outcomes.thrown, outcomes.moon
        )
        return -unit(state) * gains

    def rank(self, effort: int) -> list[Estimate]:
        """Every legal card, or the likeliest passes, best first.

        It takes about as long as `effort` whole deals do.
        """
        if self.state.is_passing:
            running = list(self.root.priors())
        else:
            running = [1 << card for card in to_numbers(choices(self.state))]
        share = count(self.state.pack & ~self.state.gone) / count(self.state.pack)
        for _ in range(ROUNDS):
            samples = int(effort / ROUNDS / share / len(running))
            self._try(running, min(max(samples, FEWEST_DEALS), MOST_DEALS))
            running.sort(key=lambda choice: self._order(self._tried[choice]))
            self._longest, running = running[0], running[: max(2, ceil(len(running) / 2))]
        return self.ranking()

    def ranking(self) -> list[Estimate]:
        """All that has been tried so far, best first. A card that a guard bars comes last."""
        return [
            replace(estimate, cards=cards)
            for estimate in sorted(map(self._estimate, self._tried), key=self._order)
            for cards in self._stood_for(estimate.tried)
        ]

    def compare(self, asked: Sequence[Sequence[Card]], deals: int) -> list[Estimate]:
        """These choices, once they have been tried together in so many deals."""
        sets = list(map(self._stand_in, asked))
        known = [self._tried[each].deals if each in self._tried else () for each in sets]
        if (missing := deals - len(reduce(np.intersect1d, known))) > 0:
            self._longest = self._longest or sets[0]
            self._try(list(dict.fromkeys([self._longest, *sets])), max(missing, FEWEST_DEALS))
        return [
            replace(self._estimate(tried), cards=tuple(sorted(cards, key=display_order)))
            for tried, cards in zip(sets, asked, strict=True)
        ]

    def _try(self, candidates: list[int], samples: int) -> None:
        fresh = read_outcomes(self.state, *self._rollouts.play_out(candidates, samples))
        numbers, self._drawn = self._drawn + np.arange(samples), self._drawn + samples
        for row, choice in enumerate(candidates):
            columns: list[Any] = [numbers, *(each[row] for each in fresh)]
            if earlier := self._tried.get(choice):
                pairs = zip([earlier.deals, *earlier.outcomes], columns, strict=True)
                columns = list(map(np.concatenate, pairs))
            self._tried[choice] = Estimate((), choice, columns[0], Outcomes(*columns[1:]))

    def _estimate(self, choice: int) -> Estimate:
        estimate, longest = self._tried[choice], self._tried[self._longest]
        return (
            estimate if len(estimate.deals) == self._drawn else replace(estimate, longest=longest)
        )

    def _order(self, estimate: Estimate) -> tuple[bool, float, float]:
        cost = round(estimate.mean(self.cost), 6)  # In a match that is lost, they are all one.
        return estimate.tried & ~self._sound != 0, cost, estimate.outcomes.points.mean()

    def _stood_for(self, choice: int) -> list[tuple[Card, ...]]:
        if self.state.is_passing:
            return [tuple(sorted(to_cards(choice), key=display_order))]
        return [(card,) for card in to_cards(equals(self.state, lowest(choice)))]

    def _stand_in(self, cards: Sequence[Card]) -> int:
        if self.state.is_passing:
            return to_mask(cards)
        return 1 << highest(choices(self.state) & 2 * to_mask(cards) - 1)


def _error(samples: Samples) -> float:
    """The mean's standard error, by Newey and West: neighbours may be the same deal."""
    sums, size = np.convolve(samples - samples.mean(), np.ones(NEIGHBOURS)), len(samples)
    return sqrt(sums @ sums / (NEIGHBOURS * size * (size - NEIGHBOURS)))
