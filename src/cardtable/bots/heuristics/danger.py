"""A careful player's rough odds: who takes this trick, and what a hand will cost later.

Costs and gains are in classic points. Other seats are taken to duck a trick whenever they can.
"""

from cardtable.bots.heuristics.memory import Memory, cost, light_cost, over, under, voids
from cardtable.engine.bits import CLUBS, count, lowest, suit_of
from cardtable.engine.knowledge import hand_size
from cardtable.runtime.kernels.jit import jitable, jitable_with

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


@jitable
def chance_of_holding(memory: Memory, card: int) -> float:
    """How likely the best card on the table is to take the trick."""
    above, below = count(memory.out & over(card)), count(memory.out & under(card))
    followers = memory.behind - voids(memory.state, suit_of(card), memory.behind)
    if not above or not followers or memory.heavy >> card & 1:
        return 1.0
    holders = _holders(memory, suit_of(card))
    if followers == holders and not below:
        return 0.0
    elsewhere, is_prize = 1 - 1 / holders, cost(memory, memory.state.table | 1 << card) < 0
    covers = (1 - _power(elsewhere, above)) * (1 if is_prize else _power(elsewhere, below))
    return _power(1 - covers, followers)


@jitable
def likely_cost(memory: Memory, card: int, best: int) -> float:
    """What the trick is likely to hold if `card` is played to it, and `best` takes it."""
    state, suit, behind = memory.state, suit_of(best), memory.behind
    out, caught = count(memory.out & suit), memory.out & under(best)
    total = cost(memory, state.table | 1 << card) + _discards(memory, suit) * _discard_cost(memory)
    total += min(behind, out) * light_cost(memory, suit)
    if behind and caught:
        total += cost(memory, caught & memory.heavy)
        total += behind / (state.players - 1) * cost(memory, caught & state.bonuses) / out
    return total


@jitable
def relief(memory: Memory, card: int) -> float:
    """How much less the hand is likely to cost without `card`."""
    suit = suit_of(card)
    held = memory.state.hands[memory.state.turn] & suit
    return _suit_danger(memory, suit, held) - _suit_danger(memory, suit, held ^ 1 << card)


@jitable_with()
def _suit_danger(memory: Memory, suit: int, held: int) -> float:
    if not memory.out & suit:
        return 0.0
    danger = -VOID_GAIN_A_TRICK * hand_size(memory.state, memory.state.turn) / (1 << count(held))
    unguarded = 1.0
    for guards in range(count(held)):
        card, held = lowest(held), held & held - 1
        exposure = max(1 - guards / SAFE_GUARDS, 0.0) if memory.heavy >> card & 1 else unguarded
        danger += exposure * _bare_cost(memory, card) - _bonus_gain(memory, card)
        unguarded *= GUARD_FACTOR
    return danger


@jitable
def _bare_cost(memory: Memory, card: int) -> float:
    heavy_out, suit = memory.heavy & memory.out, suit_of(card)
    threats = memory.heavy if memory.state.is_passing else heavy_out
    caught = BARE_CATCHER_SHARE * cost(memory, threats & under(card))
    if memory.heavy >> card & 1:
        return BARE_SHARE * cost(memory, 1 << card) + caught
    if caught or memory.heavy & suit & ~memory.state.gone:
        return caught
    winner_cost = WINNER_COST_WITH_HEAVY_OUT if heavy_out else WINNER_COST
    beats = count(memory.out & under(card)) / count(memory.out & suit)
    return beats * max(winner_cost, PENALTY_WINNER_COST * light_cost(memory, suit))


@jitable
def _bonus_gain(memory: Memory, card: int) -> float:
    bonuses = memory.state.bonuses & ~memory.state.gone
    if bonuses >> card & 1:
        return -BONUS_SHARE * cost(memory, 1 << card)
    return BONUS_CATCHER_SHARE * _largest(memory, bonuses & under(card))


@jitable
def _discards(memory: Memory, suit: int) -> float:
    """How many of the seats that have yet to play are likely to lack `suit`."""
    known, size = (
        voids(memory.state, suit, memory.behind),
        hand_size(memory.state, memory.state.turn),
    )
    places, lacks = _holders(memory, suit) * size, 1.0
    for placed in range(count(memory.out & suit)):
        lacks *= max(places - size - placed, 0) / max(places - placed, 1)
    return known + (memory.behind - known) * lacks


@jitable
def _discard_cost(memory: Memory) -> float:
    if memory.state.unsafe and memory.state.gone == memory.state.table:
        return 0.0
    light = 0.0
    for index in range(4):
        light = max(light, light_cost(memory, CLUBS << 13 * index))
    return light + HEAVY_DISCARD_ODDS * _largest(memory, memory.heavy & memory.out)


@jitable
def _holders(memory: Memory, suit: int) -> int:
    """How many other seats may still hold `suit`."""
    others = memory.state.players - 1
    return others - voids(memory.state, suit, others)


@jitable
def _largest(memory: Memory, cards: int) -> float:
    """The most that one of these cards costs or gains."""
    most = 0.0
    while cards:
        most, cards = max(most, abs(cost(memory, cards & -cards))), cards & cards - 1
    return most


@jitable
def _power(base: float, times: int) -> float:
    """Python and a kernel would round `**` differently."""
    product = 1.0
    for _ in range(times):
        product *= base
    return product
