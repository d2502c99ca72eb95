"""Hidden hands drawn as the belief network expects them to lie."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, nth
from cardtable.engine.chance import Stream
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import OTHERS, Layouts, choose_holder, ways_after
from cardtable.engine.state import States
from cardtable.jit import jitable, kernel

_SUREST = 15.0  # Logits stop here, so that no card is ever left without a holder.


class Belief(NamedTuple):
    """Where the cards are likely to be. The last three arrays go by card and by holder.

    Each card placed adds to a memory, which shifts the leanings for the cards after it.
    """

    memory: NDArray[np.float32]
    leanings: NDArray[np.float32]
    placed: NDArray[np.float32]
    readout: NDArray[np.float32]


@jitable
def _odds(belief: Belief, memory: NDArray[np.float32], card: int, other: int) -> float:
    logit = belief.leanings[card, other]
    for cell in range(len(memory)):
        logit += max(memory[cell], np.float32(0)) * belief.readout[card, other, cell]
    return math.exp(max(-_SUREST, min(logit, _SUREST)))


@kernel
def deal_by_belief(
    states: States, seat: int, table: Layouts, belief: Belief, stream: Stream
) -> None:
    """Fill the empty hands of each state with an independent draw that fits `table`."""
    weights = np.zeros(OTHERS)
    for state in states:
        at, places, memory = len(table.ways) - 1, table.sizes.copy(), belief.memory.copy()
        for left in range(count(table.cards), 0, -1):
            card = nth(table.cards, left - 1)
            for other in range(OTHERS):
                fits = ways_after(table, at, places[other], card, other) > 0
                weights[other] = places[other] * _odds(belief, memory, card, other) if fits else 0
            holder = choose_holder(weights, stream)
            state.hands[seat_after(state, seat, holder + 1)] |= 1 << card
            at -= table.strides[holder]
            places[holder] -= 1
            for cell in range(len(memory)):
                memory[cell] += belief.placed[card, holder, cell]
