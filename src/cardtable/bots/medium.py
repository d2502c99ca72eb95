"""The `medium` level."""

from cardtable.bots.heuristics.danger import chance_of_holding, likely_cost, relief
from cardtable.bots.heuristics.memory import Memory, cost, over, recall, toppers
from cardtable.bots.quick import QuickBot
from cardtable.bots.turn import Turn
from cardtable.engine.bits import CLUBS, highest, lowest, suit_of
from cardtable.engine.rules import narrow, seat_after
from cardtable.engine.state import State
from cardtable.model.features.position import partner_is_winning
from cardtable.model.points import can_shoot, gathered
from cardtable.runtime.kernels.jit import jitable

LEAD_COST = 0.3
"""What it costs, in classic points, to have to lead the next trick."""
FLUSH_GAIN = 0.8
"""What a round of a heavy card's suit is worth to a hand that cannot catch it."""
MOON_ALARM_COST = 10
"""How much one side may collect in light cards before it is taken to be shooting."""
MOON_ALARM_COST_WITH_HEAVY = 5
MOON_ALARM_COST_OF_PARTNERS = 2


@jitable
def _choose(state: State, turn: Turn) -> int:
    memory, cards = Memory(state, *recall(state)), turn.options
    if not state.is_passing:
        cards = _against_moon(memory, cards) or narrow(cards, _heavy_dumps(memory))
    best, least = 0, 1e9
    while cards:
        card, cards = lowest(cards), cards & cards - 1
        own = -relief(memory, card) if state.is_passing else _cost(memory, card)
        if own < least or (own == least and (state.is_passing or card % 13 >= best % 13)):
            best, least = card, own
    return best


@jitable
def _cost(memory: Memory, card: int) -> float:
    """What `card` is likely to cost our side, on this trick and on those to come."""
    now, best = 0.0, card if toppers(memory.state) >> card & 1 else lowest(memory.state.top)
    if best == card or partner_is_winning(memory.state):
        now = chance_of_holding(memory, best) * (likely_cost(memory, card, best) + LEAD_COST)
    return now - relief(memory, card) - FLUSH_GAIN * _flushes(memory, suit_of(card))


@jitable
def _flushes(memory: Memory, suit: int) -> bool:
    state, hunted = memory.state, memory.heavy & memory.out & suit
    return not state.table and state.hands[state.turn] & suit < hunted & -hunted


@jitable
def _heavy_dumps(memory: Memory) -> int:
    """The heavy cards that would fall on a rival's trick."""
    return 0 if partner_is_winning(memory.state) else memory.heavy & ~toppers(memory.state)


@jitable
def _against_moon(memory: Memory, legal: int) -> int:
    """The cards that stop a rival's moon or keep the means to, if one is near."""
    state = memory.state
    if not _is_rivals_moon_near(memory):
        return 0
    light = legal & state.penalties & ~memory.heavy
    if not state.table:
        return _unbeatable(memory, light)
    if light or state.table & state.penalties:
        if legal & toppers(state):
            return 1 << highest(narrow(legal & toppers(state), ~memory.heavy))
        may_take = can_shoot(state, state.winner)
        for step in range(1, memory.behind + 1):
            may_take |= can_shoot(state, seat_after(state, state.turn, step))
        if not may_take:
            return light
    lowest_held, kept = 0, memory.heavy | (1 << highest(light) if light else 0)
    for index in range(4):
        held = state.hands[state.turn] & CLUBS << 13 * index
        lowest_held |= held & -held
    return lowest_held & legal & ~kept


@jitable
def _unbeatable(memory: Memory, cards: int) -> int:
    winners = 0
    while cards:
        winners |= 0 if memory.out & over(lowest(cards)) else cards & -cards
        cards &= cards - 1
    return winners


@jitable
def _is_rivals_moon_near(memory: Memory) -> bool:
    state, is_on = memory.state, False
    for seat in range(state.players):
        is_on |= can_shoot(state, seat)
    if not (is_on and gathered(state)) or can_shoot(state, state.turn):
        return False
    alarm = MOON_ALARM_COST_WITH_HEAVY if state.gone & memory.heavy else MOON_ALARM_COST
    if state.partner_offset:
        alarm = MOON_ALARM_COST_OF_PARTNERS
    return cost(memory, state.gone & state.penalties & ~memory.heavy) >= alarm


class MediumBot(QuickBot):
    """A careful player, who counts cards and weighs this trick against the hand that is left."""

    name, choose = "medium", staticmethod(_choose)
