"""Whether a choice was a mistake.

The best of many estimates is partly the luckiest. So one set of sampled deals picks the better
choice, and fresh ones measure the loss.
"""

from dataclasses import replace
from math import sqrt

from cardtable.coach.advice import EXPLAINED_DEALS, Adviser
from cardtable.coach.chances import POINTS
from cardtable.coach.comparison import Comparison, the
from cardtable.coach.decisions import Decision
from cardtable.coach.explanations import explain_gap
from cardtable.coach.options import to_option
from cardtable.coach.verdict import Verdict
from cardtable.search.estimates import Analysis

CHECK_DEALS, CHECKS = 64, 8
"""In how many deals the best choice is measured against the one that was made, and how often."""
STANDARD_ERRORS = 3.0
"""How far a loss must stand clear of its sampling noise."""
LEAST_LOSS = 0.5
"""A smaller loss, in points, is not worth a player's time."""


def reach_verdict(decision: Decision) -> Verdict:
    """Rank the choices as a hint does, and look again if the one that was made falls behind."""
    view, cards = decision
    adviser = Adviser(view)
    ranked, (reason, themes, _) = adviser.ranked, adviser.explanation
    best, chosen = ranked[0], next((it for it in ranked if set(it.cards) == set(cards)), None)
    if not chosen:
        best, chosen = adviser.analysis.compare([best.cards, cards], CHECK_DEALS)
        ranked.append(chosen)
    options, own = tuple(map(to_option, ranked)), to_option(chosen)
    if chosen.tried == best.tried:
        same = "" if chosen is best else f" Your choice, {the(cards)}, is its equal."
        is_said = len({each.tried for each in ranked}) == 1
        return Verdict(view, own, own, 0.0, reason if is_said else reason + same, options, themes)
    if pair := _confirmed(Comparison(adviser.analysis, best, chosen)):
        own, better = to_option(pair.other), to_option(pair.best)
        reason, themes, _ = explain_gap(pair)
        return Verdict(view, own, better, _loss(pair), reason, options, themes)
    reason = f"No clear mistake, though the coach leans to {the(best.cards)}."
    return Verdict(view, own, options[0], 0.0, reason, options)


def _confirmed(suspect: Comparison) -> Comparison | None:
    """The same two choices in fresh deals, as many as it takes to show a clear loss or none."""
    if _loss(suspect) < LEAST_LOSS / 2:
        return None
    fresh, both = Analysis(replace(suspect.view, seed=1)), [suspect.best.cards, suspect.other.cards]
    for check in range(1, CHECKS + 1):
        pair = Comparison(fresh, *fresh.compare(both, check * CHECK_DEALS))
        gap = pair.other.less(pair.best, fresh.cost)
        last_error = gap.error * sqrt(check / CHECKS)
        if _loss(pair) + gap.error < max(LEAST_LOSS, STANDARD_ERRORS * last_error):
            break
        errors = STANDARD_ERRORS + (check < CHECKS)  # Each early look is a chance to be wrong.
        if _loss(pair) >= LEAST_LOSS and gap.value > errors * gap.error:
            return Comparison(fresh, *fresh.compare(both, EXPLAINED_DEALS))
    return None


def _loss(pair: Comparison) -> float:
    """The gap in cost. Where the match is all but decided, that understates the points lost."""
    gap = pair.other.less(pair.best, pair.analysis.cost).value
    return max(gap, pair.saving(POINTS)) if gap > 0 else gap
