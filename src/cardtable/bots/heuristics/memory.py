"""What an attentive player works out from the cards on show."""

from functools import cached_property

from cardtable.cards import Card, Suit
from cardtable.hearts.pack import JACK_OF_DIAMONDS, POINT_CARDS, QUEEN_OF_SPADES
from cardtable.hearts.trick import Play, winning_play
from cardtable.hearts.view import View


class Memory:
    """Facts that follow from a view. A card is out while it lies in another seat's hand."""

    def __init__(self, view: View) -> None:
        self.view = view
        unseen = view.unseen
        self.out = {suit: [card for card in unseen if card.suit == suit] for suit in Suit}
        self.held = {suit: [card for card in view.hand if card.suit == suit] for suit in Suit}
        self.queen_is_out = QUEEN_OF_SPADES in self.out[Suit.SPADES]
        self.jack_is_out = view.rules.jack and JACK_OF_DIAMONDS in self.out[Suit.DIAMONDS]
        """Whether the jack of diamonds is out, and worth taking."""
        self.winning: Play | None = winning_play(view.trick) if view.trick else None
        self.on_table = sum(view.rules.points(card) for _, card in view.trick)
        """The points in the trick so far."""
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
    def shooter(self) -> int | None:
        """The only seat to have taken a heart or the queen, if there is just one."""
        takers = {
            winning_play(trick).seat
            for trick in self.view.tricks
            if any(card in POINT_CARDS for _, card in trick)
        }
        return takers.pop() if len(takers) == 1 else None

    def above(self, card: Card) -> int:
        """How many higher cards of this card's suit are out."""
        return sum(other.rank > card.rank for other in self.out[card.suit])

    def below(self, card: Card) -> int:
        """How many lower cards of this card's suit are out."""
        return len(self.out[card.suit]) - self.above(card)

    def void_behind(self, suit: Suit) -> int:
        """How many seats that have yet to play are known to lack `suit`."""
        return sum((seat, suit) in self.voids for seat in self.behind)

    def tops_trick(self, card: Card) -> bool:
        """Whether `card` would be the best on the table, for now."""
        if self.winning is None:
            return True
        return card.suit == self.winning.card.suit and card.rank > self.winning.card.rank


def catches_queen(card: Card) -> bool:
    """Whether `card` is the king or the ace of spades."""
    return card.suit == Suit.SPADES and card.rank > QUEEN_OF_SPADES.rank


def catches_jack(card: Card) -> bool:
    """Whether `card` is the queen, the king or the ace of diamonds."""
    return card.suit == Suit.DIAMONDS and card.rank > JACK_OF_DIAMONDS.rank
