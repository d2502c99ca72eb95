"""Hidden hands that fit what a seat knows.

The unseen cards are placed one by one, highest first. A table counts, for every vector of places
left in the other hands, the ways to finish. So a draw never meets a dead end, and choosing each
card's holder in proportion to those counts makes every fitting deal equally likely. A belief
tilts each of those choices.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, nth
from cardtable.engine.chance import Stream, fraction
from cardtable.engine.knowledge import hand_size, may_hold, unseen
from cardtable.engine.rules import seat_after
from cardtable.engine.state import SEATS, State, States
from cardtable.runtime.jit import jitable, kernel

OTHERS = SEATS - 1
CELLS = 16  # of a belief, for each holder and card
_SUREST = 15.0  # Log-odds stop here, so that no card is ever left without a holder.

Weights = NDArray[np.float64]
Floats = NDArray[np.float32]


class Layouts(NamedTuple):
    """The ways to share out the unseen cards. Other seats go clockwise from the observer."""

    cards: int
    allowed: NDArray[np.int64]
    sizes: NDArray[np.int64]
    strides: NDArray[np.int64]
    """Places left are indexed as `sum(places * strides)`."""
    ways: Weights


class Belief(NamedTuple):
    """Where the cards are likely to be: a few cells for each holder and unseen card, lowest first.

    The log-odds of a placement are `readout · relu(start + memory)`. Each card that a holder gets
    adds to its memory, `in_suit` for the rest of that suit and `in_hand` for good. That is how
    suits come in clumps, and how one card can explain a play so that another need not.
    """

    start: Floats
    readout: Floats
    in_suit: Floats
    in_hand: Floats


@kernel
def layouts(state: State, seat: int) -> Layouts:
    """Count the deals that fit what `seat` knows."""
    allowed, sizes = np.zeros(OTHERS, np.int64), np.zeros(OTHERS, np.int64)
    strides, entries = np.zeros(OTHERS, np.int64), 1
    for index in range(state.players - 1):
        other = seat_after(state, seat, index + 1)
        allowed[index], sizes[index] = may_hold(state, seat, other), hand_size(state, other)
        strides[index] = entries
        entries *= sizes[index] + 1
    table = Layouts(unseen(state, seat), allowed, sizes, strides, np.zeros(entries))
    _count_ways(table, np.zeros(OTHERS, np.int64))
    return table


@jitable
def _count_ways(table: Layouts, places: NDArray[np.int64]) -> None:
    table.ways[0], cards = 1, 0
    for at in range(1, len(table.ways)):
        digit = 0
        while places[digit] == table.sizes[digit]:
            cards -= places[digit]
            places[digit] = 0
            digit += 1
        places[digit] += 1
        card, cards = nth(table.cards, cards), cards + 1
        for other in range(OTHERS):
            table.ways[at] += ways_after(table, at, places[other], card, other)


@jitable
def ways_after(table: Layouts, at: int, places: int, card: int, other: int) -> float:
    """The ways to finish if `card` goes to `other`, who has this many `places` left."""
    if places == 0 or not table.allowed[other] >> card & 1:
        return 0.0
    return float(table.ways[at - table.strides[other]])


@kernel
def fill_hands(states: States, seat: int, belief: Belief | None, stream: Stream) -> None:
    """Fill the empty hands in copies of one state, each by its own draw: uniform, if no belief."""
    table, weights = layouts(states[0], seat), np.zeros(OTHERS)
    for state in states:
        at, places = len(table.ways) - 1, table.sizes.copy()
        memory = np.zeros((OTHERS, 4, CELLS), np.float32)
        for index in range(count(table.cards) - 1, -1, -1):
            card = nth(table.cards, index)
            for other in range(OTHERS):
                weights[other] = ways_after(table, at, places[other], card, other)
            if belief is not None:
                _tilt(weights, belief, memory, index, card // 13)
            holder = _choose_holder(weights, stream)
            if belief is not None:
                _remember(belief, memory, holder, index, card // 13)
            state.hands[seat_after(state, seat, holder + 1)] |= 1 << card
            at -= table.strides[holder]
            places[holder] -= 1


@jitable
def _tilt(weights: Weights, belief: Belief, memory: Floats, index: int, suit: int) -> None:
    for other in range(len(belief.start)):
        log_odds = 0.0
        for cell in range(CELLS):
            level = belief.start[other, index, cell] + memory[other, suit, cell]
            log_odds += belief.readout[other, index, cell] * max(level, 0)
        weights[other] *= math.exp(max(-_SUREST, min(log_odds, _SUREST)))


@jitable
def _remember(belief: Belief, memory: Floats, holder: int, index: int, suit: int) -> None:
    for cell in range(CELLS):
        memory[holder, suit, cell] += belief.in_suit[holder, index, cell]
        for each in range(suit + 1):
            memory[holder, each, cell] += belief.in_hand[holder, index, cell]


@jitable
def _choose_holder(weights: Weights, stream: Stream) -> int:
    """An index drawn in proportion to `weights`, and never one whose weight is zero."""
    total = 0.0
    for other in range(OTHERS):
        total += weights[other]
    mark, holder = fraction(stream) * total, 0
    for other in range(OTHERS):
        if weights[other] > 0 and mark >= 0:
            holder, mark = other, mark - weights[other]
    return holder
