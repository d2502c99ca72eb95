"""A careful player's rough odds: who takes this trick, and what a hand will cost later.

Costs and gains are in classic points. Other seats are taken to duck a trick whenever they can.
"""

from collections.abc import Sequence
from math import comb

from cardtable.bots.heuristics.memory import Memory
from cardtable.cards import Card, Suit

WINNER_COST = 1.0
"""The cost of holding the top card of a suit with no low card to play instead."""
WINNER_COST_WITH_HEAVY_OUT = 2.0
PENALTY_WINNER_COST = 2.5
"""The same, in a suit whose cards cost a point each."""
BARE_SHARE = 9 / 13
"""The share of its cost that a heavy card is likely to bring, with no guard."""
BARE_CATCHER_SHARE = 6 / 13
"""The same, for a lone card that beats it."""
GUARD_FACTOR = 0.65
"""What is left of a card's cost for each lower card of its suit in the hand."""
SAFE_GUARDS = 5
"""With this many lower cards, a heavy one will not be flushed out."""
VOID_GAIN_A_TRICK = 0.08
"""The gain from having none of a suit, for each trick to come. Each card held halves it."""
BONUS_SHARE, BONUS_CATCHER_SHARE = 0.4, 0.2
"""The share of a bonus that is likely to come of holding its card, or one that beats it."""
HEAVY_DISCARD_ODDS = 0.5
"""How often a discard is a heavy card, while one is out."""


def chance_of_holding(memory: Memory, card: Card) -> float:
    """How likely the best card on the table is to take the trick."""
    above, below = memory.above(card), memory.below(card)
    followers = len(memory.behind) - memory.void_behind(card.suit)
    if not above or not followers or card in memory.heavy:
        return 1.0
    holders = _holders(memory, card.suit)
    if followers == holders and not below:
        return 0.0
    elsewhere = 1 - 1 / holders
    is_prize = memory.on_table + memory.costs[card] < 0
    covers = (1 - elsewhere**above) * (1 if is_prize else elsewhere**below)
    return (1 - covers) ** followers


def likely_cost(memory: Memory, card: Card, best: Card) -> float:
    """What the trick is likely to hold if `card` is played to it, and `best` takes it."""
    suit, behind = best.suit, len(memory.behind)
    out = memory.out[suit]
    total = memory.on_table + memory.costs[card] + _discards(memory, suit) * _discard_cost(memory)
    total += min(behind, len(out)) * memory.light_cost[suit]
    if behind:
        total += sum(memory.catches(best, memory.heavy_out))
    for bonus in memory.catches(best, (each for each in memory.bonuses if each in out)):
        total += behind / (memory.view.players - 1) * bonus / len(out)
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
        is_heavy = card in memory.heavy
        exposure = max(1 - guards / SAFE_GUARDS, 0) if is_heavy else GUARD_FACTOR**guards
        danger += exposure * _bare_cost(memory, card) - _bonus_gain(memory, card)
    return danger


def _bare_cost(memory: Memory, card: Card) -> float:
    threats = memory.heavy if memory.view.ask == "pass" else memory.heavy_out
    caught = BARE_CATCHER_SHARE * sum(memory.catches(card, threats))
    if card in memory.heavy:
        return BARE_SHARE * memory.costs[card] + caught
    if caught or card.suit in memory.heavy_suits:
        return caught
    cost = WINNER_COST_WITH_HEAVY_OUT if memory.heavy_out else WINNER_COST
    beats = memory.below(card) / len(memory.out[card.suit])
    return beats * max(cost, PENALTY_WINNER_COST * memory.light_cost[card.suit])


def _bonus_gain(memory: Memory, card: Card) -> float:
    if card in memory.bonuses:
        return -BONUS_SHARE * memory.costs[card]
    return -BONUS_CATCHER_SHARE * min(memory.catches(card, memory.bonuses), default=0)


def _discards(memory: Memory, suit: Suit) -> float:
    """How many of the seats that have yet to play are likely to lack `suit`."""
    known, size = memory.void_behind(suit), len(memory.view.hand)
    if known == len(memory.behind):
        return known
    places = _holders(memory, suit) * size
    lacks = comb(max(places - len(memory.out[suit]), 0), size) / comb(places, size)
    return known + (len(memory.behind) - known) * lacks


def _discard_cost(memory: Memory) -> float:
    if memory.view.rules.safe_first_trick and not memory.view.tricks:
        return 0.0
    heaviest = max((memory.costs[card] for card in memory.heavy_out), default=0)
    return max(memory.light_cost.values()) + HEAVY_DISCARD_ODDS * heaviest


def _holders(memory: Memory, suit: Suit) -> int:
    """How many other seats may still hold `suit`."""
    others = (seat for seat in range(memory.view.players) if seat != memory.view.seat)
    return sum((seat, suit) not in memory.voids for seat in others)
