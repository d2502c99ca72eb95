"""Hidden hands that fit what a seat knows.

The unseen cards are placed one by one, highest first. A table counts, for every vector of places
left in the other hands, the ways to finish. So a draw never meets a dead end, and choosing each
card's holder in proportion to those counts makes every fitting deal equally likely.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, nth
from cardtable.engine.chance import Stream, fraction
from cardtable.engine.knowledge import hand_size, may_hold, unseen
from cardtable.engine.rules import seat_after
from cardtable.engine.state import SEATS, State, States
from cardtable.jit import jitable, kernel

OTHERS = SEATS - 1
Floats = NDArray[np.float64]


class Layouts(NamedTuple):
    """The ways to share out the unseen cards. Other seats go clockwise from the observer."""

    cards: int
    allowed: NDArray[np.int64]
    sizes: NDArray[np.int64]
    strides: NDArray[np.int64]
    """Places left are indexed as `sum(places * strides)`."""
    ways: Floats


def layouts(state: State, seat: int) -> Layouts:
    """Count the deals that fit what `seat` knows."""
    allowed, sizes = np.zeros((2, OTHERS), np.int64)
    for index in range(state.players - 1):
        other = seat_after(state, seat, index + 1)
        allowed[index], sizes[index] = may_hold(state, seat, other), hand_size(state, other)
    strides = np.cumprod([1, *(sizes + 1)])
    table = Layouts(unseen(state, seat), allowed, sizes, strides[:-1], np.zeros(strides[-1]))
    _count_ways(table)
    return table


@kernel
def _count_ways(table: Layouts) -> None:
    places = np.zeros(OTHERS, np.int64)
    table.ways[0] = 1
    for at in range(1, len(table.ways)):
        digit = 0
        while places[digit] == table.sizes[digit]:
            places[digit] = 0
            digit += 1
        places[digit] += 1
        card = nth(table.cards, places.sum() - 1)
        for other in range(OTHERS):
            table.ways[at] += ways_after(table, at, places[other], card, other)


@jitable
def ways_after(table: Layouts, at: int, places: int, card: int, other: int) -> float:
    """The ways to finish if `card` goes to `other`, who has this many `places` left."""
    if places == 0 or not table.allowed[other] >> card & 1:
        return 0.0
    return float(table.ways[at - table.strides[other]])


@jitable
def choose_holder(weights: Floats, stream: Stream) -> int:
    """An index drawn in proportion to `weights`, and never one whose weight is zero."""
    total = 0.0
    for other in range(OTHERS):
        total += weights[other]
    mark, holder = fraction(stream) * total, 0
    for other in range(OTHERS):
        if weights[other] > 0 and mark >= 0:
            holder, mark = other, mark - weights[other]
    return holder


@kernel
def deal_uniformly(states: States, seat: int, table: Layouts, stream: Stream) -> None:
    """Fill the empty hands of each state with an independent, uniform draw."""
    weights = np.zeros(OTHERS)
    for state in states:
        at, places = len(table.ways) - 1, table.sizes.copy()
        for left in range(count(table.cards), 0, -1):
            card = nth(table.cards, left - 1)
            for other in range(OTHERS):
                weights[other] = ways_after(table, at, places[other], card, other)
            holder = choose_holder(weights, stream)
            state.hands[seat_after(state, seat, holder + 1)] |= 1 << card
            at -= table.strides[holder]
            places[holder] -= 1
