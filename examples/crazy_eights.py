"""Crazy Eights, a game of your own on the card library: python crazy_eights.py

Each player gets five cards, and one is turned up. In turn, a player lays a card of the same suit or
value as the last, or else draws one. An eight goes on anything, and its player names the suit to
follow. The first with no cards wins.
"""

from collections import Counter
from contextlib import suppress
from itertools import cycle
from random import Random

from cardtable import Card, Deck, OutOfCards, Suit


def fits(card, wanted):
    """The rule. `wanted` is the card to match: after an eight, the eight of the named suit."""
    return card.value in (8, wanted.value) or card.suit == wanted.suit


def choose(hand, wanted):
    """The highest card that fits. Eights are kept for need."""
    choices = [card for card in hand if fits(card, wanted)]
    return max(choices, key=lambda card: (card.value != 8, card), default=None)


def longest_suit(hand):
    return max(Suit, key=lambda suit: sum(card.suit == suit for card in hand))


def take_turn(name, hand, deck, wanted, say):
    """Lay a card or draw one, and give the card to match next."""
    card = choose(hand, wanted)
    if card is None:
        hand.add_card(deck.deal_card())
        say(f"{name} draws")
        return wanted
    hand.remove(card)
    say(f"{name} lays the {card}")
    return Card(longest_suit(hand), 8) if card.value == 8 else card


def crazy_eights(names, rng, say=print):
    """Play a game, and give the winner. If someone must draw from an empty deck, nobody wins."""
    deck = Deck()
    deck.shuffle(rng)
    hands = deck.deal_hands(len(names), cards=5)
    wanted = deck.deal_card()
    say(f"The {wanted} is turned up")
    with suppress(OutOfCards):
        for name, hand in cycle(zip(names, hands, strict=True)):
            wanted = take_turn(name, hand, deck, wanted, say)
            if hand.is_empty:
                return name
    return None


if __name__ == "__main__":
    names, rng = ["North", "South"], Random(1)
    print(crazy_eights(names, Random(0)), "wins. Does it pay to go first?")
    print(Counter(crazy_eights(names, rng, say=lambda line: None) for _ in range(2000)))
