"""The cards of Hearts: which are in play at each size of table, and how they are dealt."""

from collections.abc import Sequence
from random import Random

from cardtable.cards import PACK, Card, Suit, parse_cards
from cardtable.errors import BadInput, check_range
from cardtable.piles import check_no_repeats

QUEEN_OF_SPADES = Card.parse("QS")
JACK_OF_DIAMONDS = Card.parse("JD")
HEARTS = frozenset(card for card in PACK if card.suit == Suit.HEARTS)
POINT_CARDS = HEARTS | {QUEEN_OF_SPADES}
"""The penalty cards of the classic game. `Rules.penalty_cards` has those of any game."""

DEFAULT_PLAYERS = 4
LEFT_OUT = {3: parse_cards("2D"), 4: [], 5: parse_cards("2C 2D"), 6: parse_cards("2C 3C 2D 2S")}
PACKS = {
    players: tuple(card for card in PACK if card not in left_out)
    for players, left_out in LEFT_OUT.items()
}
"""The cards in play, by the number of players."""

OPENING_CARDS = {
    players: min(card for card in pack if card.suit == Suit.CLUBS)
    for players, pack in PACKS.items()
}


def check_players(players: int) -> None:
    """Refuse a size of table that Hearts does not have."""
    check_range("the number of players", players, min(PACKS), max(PACKS))


def why_left_out(card: Card, players: int) -> str:
    """What is wrong with a card of `LEFT_OUT`."""
    return f"the {card} ({card.code}) is left out with {players} players"


def check_hands(hands: Sequence[Sequence[Card]]) -> None:
    """Refuse hands that are not this table's whole pack in equal shares."""
    players = len(hands)
    check_range("the number of hands", players, min(PACKS), max(PACKS))
    check_no_repeats(card for hand in hands for card in hand)
    share = len(PACKS[players]) // players
    for number, hand in enumerate(hands, start=1):
        for card in LEFT_OUT[players]:
            if card in hand:
                raise BadInput(why_left_out(card, players))
        if len(hand) != share:
            raise BadInput(
                f"HAND {number} has {len(hand)} cards; {players} players get {share} each"
            )


def shuffled_hands(players: int, rng: Random, first: int = 0) -> list[list[Card]]:
    """Shuffle, and deal singly and clockwise, starting with seat `first`."""
    rng.shuffle(deck := list(PACKS[players]))
    return [deck[(seat - first) % players :: players] for seat in range(players)]
