"""Cards, Hearts and War.

The card library is here, Hearts is in `cardtable.hearts`, and War in `cardtable.war`.
"""

from cardtable.cards import Card, Suit, suit_name, value_name
from cardtable.errors import IllegalMove, InvalidCard, OutOfCards
from cardtable.hearts.player import Player
from cardtable.piles import Deck, Hand
from cardtable.war import War

__all__ = [
    "Card",
    "Deck",
    "Hand",
    "IllegalMove",
    "InvalidCard",
    "OutOfCards",
    "Player",
    "Suit",
    "War",
    "suit_name",
    "value_name",
]
