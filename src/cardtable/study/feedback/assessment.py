"""What a player's decisions cost beside those of `hard`, by theme, in little time.

There are three sieves. The policy screens every decision of some hands, which is cheap. A sample of
those at which it differs is played out both ways. Then the coach judges the worst of these in full.
"""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from cardtable.arena.tally import Z95
from cardtable.bots.levels import SEARCH
from cardtable.cards import Card
from cardtable.coach.comparison import Comparison
from cardtable.coach.decisions import Decision, kind_of
from cardtable.coach.explanations import explain
from cardtable.coach.mistakes import Mistake, Progress, mistakes_among, verdicts
from cardtable.engine.bits import lowest, to_cards, to_mask
from cardtable.engine.knowledge import equals
from cardtable.runtime.fanout import fan_out
from cardtable.search.estimates import Analysis
from cardtable.search.root import Root
from cardtable.study.feedback.habits import HABITS, Count

DEALS_TO_NAME, DEALS_TO_MEASURE = 32, 24
"""Some deals give a decision its theme and others its loss, so that no theme collects the luck."""
LEAST_SIZE, MOST_DOUBT = 3.0, 8.0
"""A decision's likelihood of being drawn goes with the first, plus its distance in logits from the
policy's choice, up to the second. Each then counts for one over that likelihood."""


class Measured(NamedTuple):
    """A decision's leading `theme`, or "", and its `loss` times the number that it stands for."""

    theme: str
    loss: float


@dataclass(frozen=True)
class Assessment:
    """The findings in so many `hands` of one player, which had so many `decisions`."""

    hands: int
    decisions: int
    differing: int
    """At how many the policy would have chosen otherwise."""
    measured: list[Measured]
    mistakes: list[tuple[int, Mistake]]
    """Each after its line of the log, the costliest first."""
    habits: list[Count]
    """In the order of `HABITS`."""

    @property
    def odd_habits(self) -> list[int]:
        """The places of those that are worth pointing out, the oddest first."""
        odd = [at for at, count in enumerate(self.habits) if count.oddness]
        return sorted(odd, key=lambda at: -self.habits[at].oddness)

    @property
    def themes(self) -> list[str]:
        """Those that came up, the costliest first."""
        return sorted(dict.fromkeys(it.theme for it in self.measured), key=self.loss, reverse=True)

    def loss(self, theme: str | None = None) -> tuple[float, float]:
        """Points lost a hand, in all or under one theme; and half their 95% interval."""
        losses = np.array([it.loss * (theme in (None, it.theme)) for it in self.measured])
        spread = sqrt(len(losses) * losses.var(ddof=1)) if len(losses) > 1 else 0.0
        return float(losses.sum()) / self.hands, Z95 * spread / self.hands


class _Screened(NamedTuple):
    line: int
    decision: Decision
    doubt: float | None
    """`None` if it is the policy's own choice."""
    liked: list[list[Card]]
    """The policy's choice, and any that are its equals."""


class _Trial(NamedTuple):
    theme: str
    loss: float
    suspicion: float


def assess(
    hands: Iterable[tuple[int, list[Decision]]],
    *,
    trials: int,
    suspects: int,
    progress: Progress | None = None,
    jobs: int | None = None,
) -> Assessment:
    """Screen these hands, each with its line; measure so many decisions, and judge the worst."""
    SEARCH.wait()
    by_hand = [[_screen(line, each) for each in decisions] for line, decisions in hands]
    screened = [each for hand in by_hand for each in hand]
    differing = [each for each in screened if each.doubt is not None]
    differing.sort(key=lambda each: (kind_of(each.decision.view), each.doubt))
    weights = _draw([LEAST_SIZE + (each.doubt or 0) for each in differing], trials)
    drawn, tried = [differing[at] for at in weights], []
    with closing(fan_out(_try, drawn, jobs=jobs, threads=True)) as results:
        for trial in results:
            tried.append(trial)
            if progress:
                progress(len(tried), len(drawn))
    worst = [drawn[at] for at in np.argsort([-it.suspicion for it in tried])[:suspects]]
    judged = zip(worst, verdicts([each.decision for each in worst], jobs=jobs), strict=True)
    mistakes = [(each.line, it) for each, verdict in judged for it in mistakes_among([verdict])]
    return Assessment(
        hands=len(by_hand),
        decisions=len(screened),
        differing=len(differing),
        measured=[
            Measured(trial.theme, trial.loss * weight)
            for trial, weight in zip(tried, weights.values(), strict=True)
        ],
        mistakes=sorted(mistakes, key=lambda each: -each[1].loss),
        habits=[habit.tally((it.decision, it.liked) for it in screened) for habit in HABITS],
    )


def _screen(line: int, decision: Decision) -> _Screened:
    root, chosen = Root.of(decision.view), to_mask(decision.chosen)
    priors = root.priors()
    best = next(iter(priors))
    liked = [to_cards(best)]
    if decision.view.ask == "play":  # A candidate stands for its equals.
        chosen = next((it for it in priors if equals(root.state, lowest(it)) & chosen), chosen)
        liked = [[card] for card in to_cards(equals(root.state, lowest(best)))]
    doubt = min(priors[best] - priors.get(chosen, -np.inf), MOST_DOUBT)
    return _Screened(line, decision, None if chosen == best else doubt, liked)


def _draw(sizes: Sequence[float], count: int) -> dict[int, float]:
    """A systematic sample by size: for each place that is drawn, one over its likelihood."""
    if count >= len(sizes):
        return dict.fromkeys(range(len(sizes)), 1.0)
    likelihoods = np.minimum(np.array(sizes) * count / sum(sizes), 1)
    steps = np.diff(np.floor(likelihoods.cumsum() + Random(0).random()), prepend=0)
    return {at: float(1 / likelihoods[at]) for at in steps.nonzero()[0].tolist()}


def _try(screened: _Screened) -> _Trial:
    (view, chosen), seed = screened.decision, 2 * screened.line
    pairs: list[Comparison] = []
    for deals in DEALS_TO_NAME, DEALS_TO_MEASURE:
        analysis = Analysis(replace(view, seed=seed + len(pairs)))
        pairs.append(Comparison(analysis, *analysis.compare([screened.liked[0], chosen], deals)))
    first, second = (it.other.less(it.best, it.analysis.cost).value for it in pairs)
    return _Trial(next(iter(explain(pairs[0]).themes), ""), second, 2 * first + second)
