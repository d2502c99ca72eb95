"""A look back at one seat's decisions, each judged on what the seat knew at the time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cardtable.bots.levels import SEARCH
from cardtable.cards import Card
from cardtable.coach.decisions import Decision, decisions
from cardtable.coach.estimates import estimate
from cardtable.coach.reasons import Cards, explain
from cardtable.hearts import Deal, View
from cardtable.runtime.fanout import fan_out

if TYPE_CHECKING:
    from cardtable.search.estimates import Estimate

SEARCH_SAMPLES = 200
"""Deals drawn to find the best choice."""
CHECK_SAMPLES = 600
"""Further deals drawn to measure it against the choice that was made."""
STANDARD_ERRORS = 3.0
"""How far a loss must stand clear of its sampling noise."""
LEAST_LOSS = 0.5
"""A smaller loss, in points, is not worth a player's time."""


@dataclass(frozen=True)
class Mistake:
    """In the position `view`, `chosen` was expected to cost `loss` more points than `better`."""

    view: View
    chosen: Cards
    better: Cards
    loss: float
    reason: str


def review(
    deals: Sequence[Deal],
    seat: int,
    *,
    only: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Mistake]:
    """The mistakes of `seat` in a match's `deals`, or in deal number `only`, costliest first.

    `progress` is told how many decisions have been judged, and how many there are. A mistake
    shows the seat's hand, so leave out a deal that others are still playing.
    """
    asked = list(decisions(deals, seat, only))
    if asked:
        SEARCH.wait()
    mistakes = []
    with closing(fan_out(judge, asked, threads=True)) as verdicts:
        for done, mistake in enumerate(verdicts, start=1):
            if mistake:
                mistakes.append(mistake)
            if progress:
                progress(done, len(asked))
    return sorted(mistakes, key=lambda mistake: -mistake.loss)


def judge(decision: Decision) -> Mistake | None:
    """The mistake that a decision was, if it clearly was one.

    The best of many estimates is partly the luckiest. So one set of sampled deals picks the
    better choice, and a fresh set measures the loss.
    """
    view, chosen = decision
    first = _estimates(replace(view, seed=0), SEARCH_SAMPLES, [chosen])
    best = next(iter(first.values()))
    if first[frozenset(chosen)].points - best.points < LEAST_LOSS / 2:
        return None
    fresh = _estimates(replace(view, seed=1), CHECK_SAMPLES, [chosen, best.cards])
    losses = fresh[frozenset(chosen)].costs - fresh[frozenset(best.cards)].costs
    loss, noise = float(losses.mean()), losses.std(ddof=1) / len(losses) ** 0.5
    if loss < max(LEAST_LOSS, STANDARD_ERRORS * noise):
        return None
    return Mistake(view, chosen, best.cards, loss, explain(view, best.cards, chosen))


def _estimates(view: View, samples: int, also: list[Cards]) -> dict[frozenset[Card], Estimate]:
    return {frozenset(each.cards): each for each in estimate(view, samples, also)}
