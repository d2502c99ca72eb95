"""What an attentive player works out from the cards on show.

Costs are in classic points, of which a deal has 26. A heavy card is one that is feared as the queen
of spades is.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from cardtable.cards import PACK, Card, Suit
from cardtable.hearts.rules import Rules
from cardtable.hearts.trick import Play, winning_play
from cardtable.hearts.view import View

HEAVY_COST = 4


class Memory:
    """Facts that follow from a view. A card is out while it lies in another seat's hand."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.costs, self.heavy, bonuses = _weigh(view.rules)
        unseen = view.unseen
        self.out = {suit: [card for card in unseen if card.suit == suit] for suit in Suit}
        self.held = {suit: [card for card in view.hand if card.suit == suit] for suit in Suit}
        self.heavy_out = [card for card in self.heavy if card in self.out[card.suit]]
        played = [card for _, card in view.plays]
        self.heavy_suits = {card.suit for card in self.heavy if card not in played}
        """Those with a heavy card yet to be played."""
        self.bonuses = [card for card in bonuses if card not in played]
        self.winning: Play | None = winning_play(view.trick) if view.trick else None
        self.partner_is_winning = bool(self.winning and self.is_ours(self.winning.seat))
        self.on_table = sum(self.costs[card] for _, card in view.trick)
        """The cost of the trick so far."""
        steps = range(1, view.players - len(view.trick))
        self.behind = [(view.seat + step) % view.players for step in steps]
        """The seats that play to this trick after this one."""

    @cached_property
    def voids(self) -> set[tuple[int, Suit]]:
        """Each seat and suit such that the seat has failed to follow the suit."""
        return {
            (seat, trick[0].card.suit)
            for trick in (*self.view.tricks, self.view.trick)
            for seat, card in trick
            if card.suit != trick[0].card.suit
        }

    @cached_property
    def shooters(self) -> tuple[int, ...]:
        """The only side to have taken a penalty card, if there is just one and there is a moon."""
        rules = self.view.rules
        takers = {
            rules.team(winning_play(trick).seat)
            for trick in self.view.tricks
            if any(card in rules.penalty_cards for _, card in trick)
        }
        return takers.pop() if len(takers) == 1 and rules.moon != "none" else ()

    @cached_property
    def light_cost(self) -> dict[Suit, float]:
        """By suit, the mean cost of a card that is out, with heavy and bonus cards as nothing."""
        return {
            suit: sum(cost for card in cards if 0 < (cost := self.costs[card]) < HEAVY_COST)
            / max(len(cards), 1)
            for suit, cards in self.out.items()
        }

    def is_ours(self, seat: int) -> bool:
        """Whether `seat` is this one or its partner."""
        return seat in self.view.rules.team(self.view.seat)

    def above(self, card: Card) -> int:
        """How many higher cards of this card's suit are out."""
        return sum(other.rank > card.rank for other in self.out[card.suit])

    def below(self, card: Card) -> int:
        """How many lower cards of this card's suit are out."""
        return len(self.out[card.suit]) - self.above(card)

    def catches(self, card: Card, others: Iterable[Card]) -> list[float]:
        """The costs of those of `others` that could fall under `card`."""
        return [self.costs[each] for each in others if each.suit == card.suit and each < card]

    def void_behind(self, suit: Suit) -> int:
        """How many seats that have yet to play are known to lack `suit`."""
        return sum((seat, suit) in self.voids for seat in self.behind)

    def tops_trick(self, card: Card) -> bool:
        """Whether `card` would be the best on the table, for now."""
        if self.winning is None:
            return True
        return card.suit == self.winning.card.suit and card.rank > self.winning.card.rank


@lru_cache(maxsize=64)
def _weigh(rules: Rules) -> tuple[dict[Card, float], list[Card], list[Card]]:
    """The cost of each card, the heavy cards and the bonus cards."""
    unit = rules.moon_points / Rules().moon_points
    costs = {card: rules.points(card) / unit for card in PACK}
    heavy = [card for card in PACK if costs[card] >= HEAVY_COST]
    return costs, heavy, [card for card in PACK if costs[card] < 0]
