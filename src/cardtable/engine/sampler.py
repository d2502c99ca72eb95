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

from cardtable.engine.bits import Integers, count, nth
from cardtable.engine.knowledge import hand_size, may_hold, unseen
from cardtable.engine.rng import Stream, fraction, new_stream
from cardtable.engine.rules import seat_after
from cardtable.engine.state import NOBODY, SEATS, State, States, to_records
from cardtable.hearts.pack import PACKS
from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.runtime.kernels.vector import larger, load, rounded, store, total

OTHERS = SEATS - 1
CELLS = 16  # of a belief, for each holder and card
_SUREST = 15.0  # Log-odds stop here, so that no card is ever left without a holder.
_STEPS = 2**14  # in a unit of log-odds, whose terms are added as whole numbers
_RAREST = 1e-200  # A product of chances goes into its log before it can underflow.
_MOST_ENTRIES = max((len(pack) // seats + 1) ** (seats - 1) for seats, pack in PACKS.items())

Weights = NDArray[np.float64]
Floats = NDArray[np.float32]


class Layouts(NamedTuple):
    """The ways to share out the unseen cards. Other seats go clockwise from the observer."""

    allowed: Integers
    sizes: Integers
    strides: Integers
    """Places left are indexed as `sum(places * strides)`."""
    places: Integers
    """Those left in each hand, while counting or drawing."""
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


UNIFORM = Belief(*np.zeros((4, 0, 0, CELLS), np.float32))
"""The belief that has nothing to say of any holder."""


def draw_deals(state: State, seat: int, samples: int, belief: Belief, stream: Stream) -> States:
    """Copies of `state` in which the hands that `seat` cannot see are filled, each at random."""
    deals = to_records(state, samples)
    place_cards(deals, seat, belief, stream)
    return deals


def log_chances(deals: States, seat: int, belief: Belief) -> Weights:
    """The log of the chance that `draw_deals` gives each of these deals of one position."""
    return place_cards(deals, seat, belief, new_stream(0))


def place_cards(deals: States, seat: int, belief: Belief, stream: Stream) -> Weights:
    """Draw a holder for each unseen card that has none. Return the deals' log-chances."""
    memory, logs = np.zeros((OTHERS, 4, CELLS), np.float32), np.zeros(len(deals))
    _fill_hands(deals, seat, belief, stream, blank_layouts(), memory, np.zeros(OTHERS), logs)
    return logs


def blank_layouts() -> Layouts:
    """Room for `count_layouts`."""
    allowed, sizes, strides, places = np.zeros((4, OTHERS), np.int64)
    return Layouts(allowed, sizes, strides, places, np.empty(_MOST_ENTRIES))


@jitable
def count_layouts(state: State, seat: int, table: Layouts) -> int:
    """Count the deals that fit what `seat` knows. Return the index of the entry for them all."""
    allowed, sizes, strides, places, ways = table
    entries = 1
    for index in range(OTHERS):
        strides[index], sizes[index], places[index] = entries, 0, 0
        if index + 1 < state.players:
            other = seat_after(state, seat, index + 1)
            allowed[index], sizes[index] = may_hold(state, seat, other), hand_size(state, other)
        entries *= sizes[index] + 1
    ways[0], hidden, cards = 1, unseen(state, seat), 0
    for at in range(1, entries):
        digit = 0
        while places[digit] == sizes[digit]:
            cards -= places[digit]
            places[digit] = 0
            digit += 1
        places[digit] += 1
        card, cards, ways[at] = nth(hidden, cards), cards + 1, 0.0
        for index in range(OTHERS):
            ways[at] += ways_after(table, at, card, index)
    return entries - 1


@jitable
def ways_after(table: Layouts, at: int, card: int, holder: int) -> float:
    """The ways to finish from entry `at`, if `card` goes to `holder`."""
    if table.places[holder] == 0 or not table.allowed[holder] >> card & 1:
        return 0.0
    return float(table.ways[at - table.strides[holder]])


@kernel
def _fill_hands(
    deals: States,
    seat: int,
    belief: Belief,
    stream: Stream,
    table: Layouts,
    memory: Floats,
    weights: Weights,
    logs: Weights,
) -> None:
    whole, hidden = count_layouts(deals[0], seat, table), unseen(deals[0], seat)
    for row in range(len(deals)):
        state, at, chance = deals[row], whole, 1.0
        for holder in range(OTHERS):
            table.places[holder] = table.sizes[holder]
        for cells in range(4 * OTHERS):
            store(memory, cells, load(memory, cells, CELLS) * 0)
        for index in range(count(hidden) - 1, -1, -1):
            card, weight = nth(hidden, index), 0.0
            for holder in range(state.players - 1):
                weights[holder] = ways_after(table, at, card, holder)
                if len(belief.start) and 0 < weights[holder] < table.ways[at]:
                    weights[holder] *= _odds(belief, memory, holder, index, card // 13)
                weight += weights[holder]
            holder = find_holder(state, seat, card)
            if holder == NOBODY:
                holder = _choose_holder(weights, fraction(stream) * weight)
            chance *= weights[holder] / weight
            if not index or chance < _RAREST:
                logs[row], chance = logs[row] + math.log(chance), 1.0
            if len(belief.start):
                _remember(belief, memory, holder, index, card // 13)
            state.hands[seat_after(state, seat, holder + 1)] |= 1 << card
            at -= table.strides[holder]
            table.places[holder] -= 1


@jitable
def _odds(belief: Belief, memory: Floats, holder: int, index: int, suit: int) -> float:
    levels = load(belief.start[holder], index, CELLS) + load(memory[holder], suit, CELLS)
    terms = load(belief.readout[holder], index, CELLS) * larger(levels, 0)
    return math.exp(max(-_SUREST, min(total(rounded(terms * _STEPS)) / _STEPS, _SUREST)))


@jitable
def _remember(belief: Belief, memory: Floats, holder: int, index: int, suit: int) -> None:
    cells, in_hand = memory[holder], load(belief.in_hand[holder], index, CELLS)
    store(cells, suit, load(cells, suit, CELLS) + load(belief.in_suit[holder], index, CELLS))
    for each in range(4):
        store(cells, each, load(cells, each, CELLS) + in_hand)


@jitable
def find_holder(state: State, seat: int, card: int) -> int:
    """Which of the other seats has `card`, if any."""
    for holder in range(state.players - 1):
        if state.hands[seat_after(state, seat, holder + 1)] >> card & 1:
            return holder
    return NOBODY


@jitable
def _choose_holder(weights: Weights, mark: float) -> int:
    """The index at which the sum of `weights` passes `mark`, and never one whose weight is zero."""
    chosen = 0
    for holder in range(OTHERS):
        if weights[holder] > 0 and mark >= 0:
            chosen, mark = holder, mark - weights[holder]
    return chosen
