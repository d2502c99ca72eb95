"""Whether a choice was a mistake.

The best of many estimates is partly the luckiest. So one set of sampled deals picks the better
choice, and fresh ones measure the loss.
"""

from dataclasses import replace
from math import sqrt

from cardtable.coach.comparison import POINTS, Comparison, the
from cardtable.coach.decisions import Decision
from cardtable.coach.explanations import explain, explain_best
from cardtable.coach.options import to_option
from cardtable.coach.verdict import Verdict
from cardtable.search.estimates import Analysis

FIRST_EFFORT = 210
"""About how many whole deals are played out to find the best choice."""
CHECK_EFFORT, CHECKS = 100, 8
"""And to measure it against the choice that was made, so many times at most."""
STANDARD_ERRORS = 3.0
"""How far a loss must stand clear of its sampling noise."""
LEAST_LOSS = 0.5
"""A smaller loss, in points, is not worth a player's time."""


def reach_verdict(decision: Decision) -> Verdict:
    """Rank the choices, and look again if the one that was made falls behind."""
    view, cards = decision
    first = Analysis(replace(view, seed=0))
    ranked = first.rank(FIRST_EFFORT, [cards])
    options = tuple(map(to_option, ranked))
    chosen = next(each for each in ranked if set(each.cards) == set(cards))
    own = to_option(chosen)
    if chosen.tried == ranked[0].tried:
        ranked.sort(key=lambda each: each is not chosen)
        return Verdict(view, own, own, 0.0, explain_best(first, ranked), options)
    if pair := _confirmed(Comparison(first, ranked[0], chosen)):
        own, best = to_option(pair.other), to_option(pair.best)
        return Verdict(view, own, best, _loss(pair), explain(pair), options)
    reason = f"No clear mistake. The coach leans to {the(ranked[0].cards)}."
    return Verdict(view, own, options[0], 0.0, reason, options)


def _confirmed(suspect: Comparison) -> Comparison | None:
    """The same two choices in fresh deals, as many as it takes to show a clear loss or none."""
    if _loss(suspect) < LEAST_LOSS / 2:
        return None
    fresh = Analysis(replace(suspect.view, seed=1))
    for checks_left in reversed(range(CHECKS)):
        pair = Comparison(fresh, *fresh.compare([suspect.best, suspect.other], CHECK_EFFORT))
        gap = pair.other.less(pair.best, fresh.cost)
        last_error = gap.error * sqrt(1 - checks_left / CHECKS)
        if _loss(pair) + gap.error < max(LEAST_LOSS, STANDARD_ERRORS * last_error):
            break
        errors = STANDARD_ERRORS + bool(checks_left)  # Each early look is a chance to be wrong.
        if _loss(pair) >= LEAST_LOSS and gap.value > errors * gap.error:
            return pair
    return None


def _loss(pair: Comparison) -> float:
    """The gap in cost. Where the match is all but decided, that understates the points lost."""
    gap = pair.other.less(pair.best, pair.analysis.cost).value
    return max(gap, pair.saving(POINTS)) if gap > 0 else gap
