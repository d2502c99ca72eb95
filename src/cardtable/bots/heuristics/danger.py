"""A club player's rough odds: who takes this trick, and what a hand will cost later.

Costs and gains are in points. Other seats are taken to duck a trick whenever they can.
"""

from collections.abc import Sequence
from math import comb

from cardtable.bots.heuristics.memory import Memory, catches_jack, catches_queen
from cardtable.cards import Card, Suit
from cardtable.hearts.pack import JACK_OF_DIAMONDS, QUEEN_OF_SPADES

WINNER_COST = 1.0
"""The cost of holding the top card of a suit with no low card to play instead."""
WINNER_COST_WITH_QUEEN_OUT = 2.0
HEART_WINNER_COST = 2.5
BARE_QUEEN_COST = 9.0
BARE_CATCHER_COST = 6.0
"""The cost of a lone king or ace of spades while the queen is out."""
GUARD_FACTOR = 0.65
"""What is left of a card's cost for each lower card of its suit in the hand."""
SAFE_QUEEN_GUARDS = 5
"""With this many lower spades, the queen will not be flushed out."""
VOID_GAIN_A_TRICK = 0.08
"""The gain from having none of a suit, for each trick to come. Each card held halves it."""
JACK_GAIN = 4.0
JACK_CATCHER_GAIN = 2.0
QUEEN_DISCARD_ODDS = 0.5
"""How often a discard is the queen, while she is out."""


def chance_of_taking(memory: Memory, card: Card) -> float:
    """How likely `card` is to take the trick."""
    if not memory.tops_trick(card):
        return 0.0
    above, below = memory.above(card), memory.below(card)
    followers = len(memory.behind) - memory.void_behind(card.suit)
    if not above or not followers or card == QUEEN_OF_SPADES:
        return 1.0
    holders = _holders(memory, card.suit)
    if followers == holders and not below:
        return 0.0
    elsewhere = 1 - 1 / holders
    is_prize = memory.on_table + memory.view.rules.points(card) < 0
    covers = (1 - elsewhere**above) * (1 if is_prize else elsewhere**below)
    return (1 - covers) ** followers


def likely_points(memory: Memory, card: Card) -> float:
    """What the trick is likely to hold, should `card` take it."""
    points, behind = memory.view.rules.points, len(memory.behind)
    total = memory.on_table + points(card) + _discards(memory, card.suit) * _discard_cost(memory)
    if card.suit == Suit.HEARTS:
        total += min(behind, len(memory.out[Suit.HEARTS]))
    if memory.queen_is_out and catches_queen(card) and behind:
        total += points(QUEEN_OF_SPADES)
    if memory.jack_is_out and catches_jack(card):
        is_behind = behind / (memory.view.players - 1)
        total += is_behind * points(JACK_OF_DIAMONDS) / len(memory.out[Suit.DIAMONDS])
    return total


def relief(memory: Memory, card: Card, hand: Sequence[Card]) -> float:
    """How much less `hand` is likely to cost without `card`."""
    suit = sorted(other for other in hand if other.suit == card.suit)
    rest = [other for other in suit if other != card]
    return _suit_danger(memory, card.suit, suit) - _suit_danger(memory, card.suit, rest)


def _suit_danger(memory: Memory, suit: Suit, rising: Sequence[Card]) -> float:
    if not memory.out[suit]:
        return 0.0
    danger = -VOID_GAIN_A_TRICK * len(memory.view.hand) / (1 << len(rising))
    for guards, card in enumerate(rising):
        exposure = GUARD_FACTOR**guards
        if card == QUEEN_OF_SPADES:
            exposure = max(1 - guards / SAFE_QUEEN_GUARDS, 0)
        danger += exposure * _bare_cost(memory, card) - _jack_gain(memory, card)
    return danger


def _bare_cost(memory: Memory, card: Card) -> float:
    if card == QUEEN_OF_SPADES:
        return BARE_QUEEN_COST
    if catches_queen(card) and (memory.queen_is_out or memory.view.ask == "pass"):
        return BARE_CATCHER_COST
    if card.suit == Suit.SPADES and (memory.queen_is_out or QUEEN_OF_SPADES in memory.view.hand):
        return 0.0
    cost = WINNER_COST_WITH_QUEEN_OUT if memory.queen_is_out else WINNER_COST
    beats = memory.below(card) / len(memory.out[card.suit])
    return beats * (HEART_WINNER_COST if card.suit == Suit.HEARTS else cost)


def _jack_gain(memory: Memory, card: Card) -> float:
    if memory.view.rules.points(card) < 0:
        return JACK_GAIN
    is_held = memory.view.rules.jack and JACK_OF_DIAMONDS in memory.view.hand
    return JACK_CATCHER_GAIN * (catches_jack(card) and (memory.jack_is_out or is_held))


def _discards(memory: Memory, suit: Suit) -> float:
    """How many of the seats that have yet to play are likely to lack `suit`."""
    known, size = memory.void_behind(suit), len(memory.view.hand)
    if known == len(memory.behind):
        return known
    places = _holders(memory, suit) * size
    lacks = comb(max(places - len(memory.out[suit]), 0), size) / comb(places, size)
    return known + (len(memory.behind) - known) * lacks


def _discard_cost(memory: Memory) -> float:
    view = memory.view
    if view.rules.safe_first_trick and not view.tricks:
        return 0.0
    queen = QUEEN_DISCARD_ODDS * view.rules.points(QUEEN_OF_SPADES)
    return bool(memory.out[Suit.HEARTS]) + queen * memory.queen_is_out


def _holders(memory: Memory, suit: Suit) -> int:
    """How many other seats may still hold `suit`."""
    others = (seat for seat in range(memory.view.players) if seat != memory.view.seat)
    return sum((seat, suit) not in memory.voids for seat in others)
