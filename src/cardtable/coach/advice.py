"""The search behind a hint or a verdict, and the two choices that its explanation compares."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from cardtable.cards import Card
from cardtable.coach.chances import MOON, MOON_AGAINST, POINTS
from cardtable.coach.comparison import LEAST_GAP, SURE, Comparison, capital, the
from cardtable.coach.explanations import Explanation, explain, explain_plan, say
from cardtable.engine.bits import to_cards, to_mask
from cardtable.hearts import View
from cardtable.model.points import unit
from cardtable.runtime.fanout import ONE_THREAD, Threads
from cardtable.search.estimates import Analysis, Estimate

EFFORT = 240
"""About how many whole deals are played out to rank the choices."""
EXPLAINED_DEALS = 96
"""In how many deals two choices have been tried before their figures are quoted."""
MOON_IN_DOUBT = 0.25  # from this chance, until it is sure
WORTH_A_LESSON = 0.75  # classic points


class Adviser:
    """The choices of a view, `ranked`, with the `explanation` of the best. No seed has a part."""

    def __init__(self, view: View, threads: Threads = ONE_THREAD) -> None:
        self.analysis = Analysis(replace(view, seed=0), threads)
        self.ranked = self.analysis.rank(EFFORT)
        self.explanation = self._plan() if view.ask == "pass" else self._best_card()

    def against(self, cards: Sequence[Card]) -> Comparison:
        """The best choice beside another. A gap that is about to show gets more deals, and so does
        a moon that is in doubt, which often hangs on a few likely hands."""
        pair = self._compare(cards, EXPLAINED_DEALS)
        if any(MOON_IN_DOUBT < pair.chances(it)[0] < SURE for it in (MOON, MOON_AGAINST)):
            return self._compare(cards, 4 * EXPLAINED_DEALS)
        gap = pair.other.less(pair.best, self.analysis.cost)
        is_near = pair.is_level and gap.value >= max(LEAST_GAP, gap.error)
        return self._compare(cards, 2 * EXPLAINED_DEALS) if is_near else pair

    def why_not(self, cards: Sequence[Card]) -> Explanation:
        """About a legal choice. At the pass, about passing some cards, or keeping the best's."""
        if self.analysis.state.is_passing and len(cards) < self.analysis.state.pass_size:
            cards = self._pass_around(to_mask(cards))
        if set(cards) == set(self.ranked[0].cards):
            return self.explanation
        pair = self.against(cards)
        if pair.best.tried == pair.other.tried:
            return _equals(pair, [pair.best, pair.other])
        return explain(pair)

    def _compare(self, cards: Sequence[Card], deals: int) -> Comparison:
        both = self.analysis.compare([self.ranked[0].cards, cards], deals)
        return Comparison(self.analysis, *both)

    def _plan(self) -> Explanation:
        """Against the pass that keeps the best one's cards, unless that turns out the better."""
        keeping = self.analysis.root.likeliest_pass(~self.ranked[0].tried)
        pair = self.against(to_cards(keeping))
        self.ranked = self.analysis.ranking()
        return explain_plan(pair) if self.ranked[0].tried == pair.best.tried else self._plan()

    def _pass_around(self, cards: int) -> list[Card]:
        """The best pass, changed as little as will keep or give away these cards."""
        best, root = to_mask(self.ranked[0].cards), self.analysis.root
        if cards & ~best:
            return to_cards(root.likeliest_pass(cards, best))
        return to_cards(root.likeliest_pass(best & ~cards, ~cards))

    def _best_card(self) -> Explanation:
        best, *others = self.ranked
        pairs = [Comparison(self.analysis, best, it) for it in others if it.tried != best.tried]
        if not pairs:
            pair = self.against(best.cards)
            self.ranked = self.analysis.ranking()
            only = f"{the(best.cards)} is your only legal card."
            return _equals(pair, self.ranked) if others else say(pair, only)
        least, cost = WORTH_A_LESSON * unit(self.analysis.state), self.analysis.cost
        pair = self.against(_most_telling(pairs, least).other.cards)
        self.ranked = self.analysis.ranking()
        if self.ranked[0].tried != best.tried:
            return self._best_card()
        second = next(each for each in self.ranked if each.tried != best.tried)
        gap = second.less(pair.best, cost)
        if pair.is_level or second.tried == pair.other.tried or gap.value + 2 * gap.error > least:
            return explain(pair)
        return explain(pair).then(capital(f"{the(second.cards)} is about as good."))


def _most_telling(pairs: list[Comparison], least: float) -> Comparison:
    """A card that is tempting for its points; else the best that is clearly worse; else the worst,
    from another suit if there is one."""
    tempting = (each for each in pairs if each.saving(POINTS) <= -least)
    worse = (each for each in pairs if each.saving(each.analysis.cost) >= least)
    unlike = (each for each in pairs[::-1] if each.other.cards[0].suit != each.best.cards[0].suit)
    return next(chain(tempting, worse, unlike), pairs[-1])


def _equals(pair: Comparison, choices: Sequence[Estimate]) -> Explanation:
    cards = the(card for each in choices for card in each.cards)
    return say(pair, f"{cards} are equals: no card that is still out can tell them apart.")
