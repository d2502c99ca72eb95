"""Themes about which tricks to win, and which cards to be left with."""

import numpy as np

from cardtable.coach.chances import roughly
from cardtable.coach.comparison import OFTEN, SURE, Comparison, seats, suit, the
from cardtable.coach.themes.theme import Job, Theme
from cardtable.engine.bits import SUITS, count, lowest, suit_of, to_bits, to_numbers
from cardtable.runtime.text import listed
from cardtable.search.outcomes import Outcomes, Samples

SELDOM = 0.1
FEWEST_CARDS = 3  # left in the hand, for a void or an exit to come into use


class SafeLead(Theme):
    """A lead that somebody else will win."""

    name, title = "safe-lead", "Choosing a safe lead"
    lesson = (
        "A good lead is one that somebody has to beat. Lead low in a suit in which higher cards are"
        " still out, and keep away from suits that a player has run out of: points fall on those."
    )

    def idea(self, pair: Comparison) -> str | None:
        if pair.kind != "lead" or not _dodges_points_now(pair):
            return None
        state, led = pair.state, suit_of(lowest(pair.kept))
        if not pair.out & led & -pair.kept:
            return f"Do not lead {the(pair.kept)}: nothing that is out can beat it."
        voids = [seat for seat in range(state.players) if state.lacks[seat] & led == led]
        if voids and not pair.shed & led and not state.partner_offset:
            void = f"{seats(pair.view, voids[0])} has no {suit(led)}, and can discard points on it"
            return f"Do not lead {the(pair.kept)}: {void}."
        return f"Lead safely: {the(pair.shed)} is less likely than {the(pair.kept)} to win points."


class Duck(Theme):
    """Following suit so as to lose the trick."""

    name, title = "duck", "Ducking"
    lesson = (
        "To duck is to play under the card that is winning. Do it when the trick has points, when"
        " some may yet fall on it, or when you have no good lead. Duck with the highest card that"
        " still loses, and save the low ones."
    )

    def idea(self, pair: Comparison) -> str | None:
        if pair.kind != "follow":
            return None
        best, other, is_under = pair.wins_now(pair.best), pair.wins_now(pair.other), pair.state.top
        if pair.kept < pair.shed < is_under:
            return f"Duck high: {the(pair.shed)} loses this trick too, and saves {the(pair.kept)}."
        if other - best < SELDOM or pair.kept < pair.shed:
            return None
        duck, would = f"Duck with {the(pair.shed)}", "would" if other >= SURE else "could"
        if pair.kept & pair.state.queen:
            return f"{duck}: {the(pair.kept)} {would} win this trick, and be yours."
        if (pair.state.table | pair.kept) & pair.state.penalties:
            return f"{duck}: {the(pair.kept)} {would} win this trick, and the points in it."
        if _dodges_points_now(pair):
            return (
                f"{duck}: points may yet fall on this trick, and {the(pair.kept)} {would} win it."
            )
        return f"{duck}: {the(pair.kept)} {would} win this trick and leave you on lead."


class Void(Theme):
    """Running out of a suit."""

    name, title = "void", "Making a void"
    lesson = (
        "When a suit that you lack is led, you may throw any card, and your worst ones go for"
        " nothing. So empty a short suit early, by the pass or by playing it. Spades are the"
        " exception: low ones are guards."
    )

    def idea(self, pair: Comparison) -> str | None:
        if (
            count(pair.left) < FEWEST_CARDS
            or pair.saving(_discards) >= 0
            or not pair.hinges_on_shed
        ):
            return None
        shortened = [each for each in SUITS if each & pair.shed and not each & pair.kept]
        for cards in sorted(shortened, key=lambda each: count(each & pair.left)):
            if count(cards & pair.out) > pair.state.players - 1 and count(cards & pair.left) <= 1:
                if cards & pair.left:
                    return f"Work towards a void in {suit(cards)}: this leaves you only one."
                return f"Make a void in {suit(cards)}, so that you can discard when they are led."
        return None

    def job(self, pair: Comparison, cards: int) -> Job | None:
        suits = [each for each in SUITS if each & cards and not each & pair.left]
        suits = [each for each in suits if each != pair.state.queen_suit]
        if not suits or pair.saving(_discards) >= 0:
            return None
        emptied, (best, other) = cards & sum(suits), pair.means(_discards)
        gain = f"you get {best:.1f} discards on average while points are out, not {other:.1f}"
        aim = f"make a void in {listed(map(suit, suits))}"
        return Job(emptied, aim, f"Without {the(emptied)}, {gain}.", is_first=len(suits) > 1)


class SafeTrick(Theme):
    """Spending a high card while that is cheap."""

    name, title = "safe-trick", "Taking a safe trick"
    lesson = (
        "A high card will win a trick sooner or later, so let it win a cheap one. The first round"
        " of a suit is usually safe, and a trick with no points is quite safe if you play last."
    )

    def idea(self, pair: Comparison) -> str | None:
        state, card = pair.state, pair.best.tried
        if pair.wins_now(pair.best) < 2 * OFTEN or not _costs_more_later(pair, card):
            return None
        if count(state.table) == state.players - 1 and not (state.table | card) & state.penalties:
            return f"Spend {the(pair.shed)} now: you are last, and the trick has no points."
        if pair.wins_points(pair.best, card) <= OFTEN:
            return f"Spend {the(pair.shed)} now, on a trick that is unlikely to bring you points."
        return f"Spend {the(pair.shed)} now: if you keep it, it wins a costlier trick later."


class Exit(Theme):
    """A card to lose the lead with."""

    name, title = "exit", "Keeping an exit card"
    lesson = (
        "If you win a late trick and have only winners left, you take all the rest. An exit card is"
        " a low one in a suit that others still hold: lead it, and somebody else is on lead. Win"
        " the tricks that you must while you still have it."
    )

    def idea(self, pair: Comparison) -> str | None:
        def exits(outcomes: Outcomes) -> Samples:
            return np.asarray(outcomes.leads & pair.kept & ~outcomes.winners != 0, float)

        is_low = pair.kind != "pass" and not pair.kept & pair.state.queen
        if not is_low or count(pair.left) < 2 or pair.best.mean(exits) < OFTEN:
            return None
        return f"Keep {the(pair.kept)} as an exit card: lead it later, to get off lead."


class HighCards(Theme):
    """Being rid of what would win points."""

    name, title = "high-cards", "Shedding dangerous cards"
    lesson = (
        "A card is dangerous if it will win a late trick, when others are discarding. A middling"
        " card with nothing low beside it is often worse than an ace with three. Pass or discard"
        " the dangerous ones, and keep the low ones."
    )

    def idea(self, pair: Comparison) -> str | None:
        low = 1 << min(to_numbers(pair.kept), key=lambda card: card % 13)
        out = pair.out & suit_of(lowest(low))
        can_duck = count(out & -low) > count(out) / 2 and not low & pair.state.queen
        risk = pair.wins_points(pair.other, pair.shed)
        is_risk = risk >= SELDOM / 2 and risk > pair.wins_points(pair.best, pair.kept)
        if is_risk and _costs_more_later(pair, pair.shed) and (not can_duck or pair.hinges_on_shed):
            return (
                f"Be rid of {the(pair.shed)}, which could win points later and leave you on lead."
            )
        if can_duck:
            return f"Save {the(low)} for ducking: most of the {suit(low)} that are out can beat it."
        return None

    def job(self, pair: Comparison, cards: int) -> Job | None:
        risks = {1 << at: pair.wins_points(pair.other, 1 << at) for at in to_numbers(cards)}
        high = [card for card in sorted(risks, key=risks.__getitem__) if risks[card] >= SELDOM / 2]
        if not high:
            return None
        worst, *others = reversed(high)
        first = f"{the(worst)} wins you points {roughly(risks[worst])} of the time"
        costs = listed([first, *(f"{the(card)} {roughly(risks[card])}" for card in others)])
        aim = "shed your most dangerous cards" if others else "shed a dangerous card"
        return Job(sum(high), aim, f"If kept, {costs}.")


def _dodges_points_now(pair: Comparison) -> bool:
    """Whether the best card clearly wins fewer points in this trick than the other does."""
    both = pair.best.tried | pair.other.tried

    def cost(outcomes: Outcomes) -> Samples:
        trick = outcomes.tricks[:, len(pair.view.tricks)] & outcomes.won_with(both)
        return outcomes.cost_of(pair.state, trick)

    return pair.extra_points_now < 0 and pair.saving(cost) > 0


def _costs_more_later(pair: Comparison, cards: int) -> bool:
    """Whether these cards of the best choice win clearly more points if they are kept."""
    return pair.saving(lambda it: it.cost_of(pair.state, it.won_with(cards))) > 0


def _discards(outcomes: Outcomes) -> Samples:
    return np.asarray(to_bits(outcomes.discards).sum(-1), float)
