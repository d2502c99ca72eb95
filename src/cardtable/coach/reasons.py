"""One true sentence about a choice, built from the facts of the position."""

from cardtable.cards import Card
from cardtable.hearts import View


def explain(view: View, cards: tuple[Card, ...]) -> str:
    """The most telling fact about choosing `cards` here."""
    held = sum(card.suit == cards[0].suit for card in view.hand)
    return f"You hold {held} of the {cards[0].suit_name.lower()}."
