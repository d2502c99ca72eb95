"""What an attentive player works out from the cards on show.

Costs are in classic points, of which a deal has 26. A heavy card is one that is feared as the queen
of spades is. A card is out while it lies in another seat's hand.
"""

from typing import NamedTuple

from cardtable.engine.bits import count, lowest, suit_of
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import seat_after
from cardtable.engine.scoring import value
from cardtable.engine.state import State
from cardtable.model.points import CLASSIC_STAKE
from cardtable.runtime.kernels.jit import jitable

HEAVY_COST = 4


class Memory(NamedTuple):
    """A state, with some facts that follow from it."""

    state: State
    unit: float  # how many of this table's points make a classic one
    heavy: int
    out: int
    behind: int  # how many seats play to this trick after this one


@jitable
def recall(state: State) -> tuple[float, int, int, int]:
    """The facts of a `Memory`, for the seat to move. A kernel cannot return the state too."""
    unit, heavy, cards = value(state, state.penalties) / CLASSIC_STAKE, 0, state.penalties
    while cards:
        if state.values[lowest(cards)] / unit >= HEAVY_COST:
            heavy |= cards & -cards
        cards &= cards - 1
    behind = state.players - 1 - count(state.table)
    return unit, heavy, unseen(state, state.turn), behind


@jitable
def cost(memory: Memory, cards: int) -> float:
    """What taking these cards costs."""
    return value(memory.state, cards) / memory.unit if cards else 0.0


@jitable
def light_cost(memory: Memory, suit: int) -> float:
    """The mean cost of a card of this suit that is out, with heavy and bonus cards as nothing."""
    out = memory.out & suit
    return cost(memory, out & memory.state.penalties & ~memory.heavy) / max(count(out), 1)


@jitable
def under(card: int) -> int:
    """The cards that could fall under this one."""
    return suit_of(card) & (1 << card) - 1


@jitable
def over(card: int) -> int:
    """The cards that beat this one."""
    return suit_of(card) & -2 << card


@jitable
def voids(state: State, suit: int, seats: int) -> int:
    """How many of the next so many `seats` are known to lack `suit`."""
    lacking = 0
    for step in range(1, seats + 1):
        lacking += state.lacks[seat_after(state, state.turn, step)] & suit == suit
    return lacking


@jitable
def toppers(state: State) -> int:
    """The cards that would be the best on the table, for now."""
    return state.led & -2 * state.top if state.table else -1
