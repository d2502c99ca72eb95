"""Each other seat's chance of holding each card: a belief that is quick enough for the policy.

Every event multiplies the odds of every card by a learned factor. The odds are then scaled, by
Sinkhorn's method, so that each card is in one hand and each hand has its size. A vector has a lane
for each card, and zeros after them.
"""

from typing import NamedTuple, Self

import numpy as np

from cardtable.engine.bits import Integers, count, lowest
from cardtable.engine.knowledge import hand_size, may_hold
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import OTHERS
from cardtable.engine.state import SEATS, State
from cardtable.model.features import events
from cardtable.model.features.rows import Floats
from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.kernels.vector import (
    LANES,
    Vector,
    lanes_of,
    load,
    permute,
    store,
    total,
    where,
    whole,
)

SCALINGS = 2
TINY = 1e-9  # keeps a sum of zeros from being a divisor
_FIXED_ONE = 2**24  # Chances are added as whole numbers, of which this is one.


def _ranks_away(steps: int) -> Integers:
    """For each lane, that of the card so many ranks higher, or else one that has no card."""
    lanes = np.arange(LANES)
    return np.where((lanes < 52) & ((lanes + steps) // 13 == lanes // 13), lanes + steps, LANES - 1)


_BELOW, _ABOVE = (np.array([_ranks_away(way * it) for it in (1, 2, 4, 8)]) for way in (-1, 1))


class Evidence(NamedTuple):
    """What the plays of one deal say of each seat. It is brought up to date play by play."""

    odds: Floats
    counted: Integers
    """Its one item is the set of the cards whose events are in the `odds`."""

    @classmethod
    def blank(cls) -> Self:
        return cls(np.zeros((SEATS, LANES), np.float32), np.zeros(1, np.int64))


class Marginals(NamedTuple):
    """By other seat, clockwise from the one to play, and then by card."""

    holds: Floats
    none_below: Floats
    """The chance of holding no lower card of its suit, as if cards lay independently."""
    none_above: Floats

    @classmethod
    def blank(cls) -> Self:
        return cls(*np.zeros((3, OTHERS, LANES), np.float32))


@jitable
def write_marginals(
    state: State, factors: Floats, evidence: Evidence, marginals: Marginals
) -> None:
    """Fill `marginals` for the seat to play. `factors` are by event and then by card."""
    _count_plays(state, factors, evidence)
    holds, others = marginals.holds, state.players - 1
    for other in range(others):
        store(
            holds, other, _odds(state, seat_after(state, state.turn, other + 1), factors, evidence)
        )
    for _ in range(SCALINGS):
        shares = _shares(holds, others)
        for other in range(others):
            chances = load(holds, other) * shares
            size = hand_size(state, seat_after(state, state.turn, other + 1))
            held = int(total(whole(chances * _FIXED_ONE)))
            store(holds, other, chances * (size * _FIXED_ONE / (held + 1)))
    shares = _shares(holds, others)
    for other in range(others):
        chances = load(holds, other) * shares
        store(holds, other, chances)
        store(marginals.none_below, other, _running_products(1 - chances, _BELOW))
        store(marginals.none_above, other, _running_products(1 - chances, _ABOVE))


@jitable
def _count_plays(state: State, factors: Floats, evidence: Evidence) -> None:
    counted, played = int(evidence.counted[0]), 0
    for seat in range(state.players):
        played |= state.played[seat]
        if not counted:
            store(evidence.odds, seat, 1)
    while counted != played:
        seat, first, second, third = events.next_play(state, counted)
        factor = load(factors, first) * load(factors, second) * load(factors, third)
        store(evidence.odds, seat, load(evidence.odds, seat) * factor)
        counted |= 1 << state.order[count(counted)]
    evidence.counted[0] = counted


@jitable
def _odds(state: State, seat: int, factors: Floats, evidence: Evidence) -> Vector:
    """Those of its plays, with what the pass told the seat to play."""
    event, received = events.of_the_pass(state, seat)
    odds = load(evidence.odds, seat) * load(factors, event)
    while received:
        odds, received = (
            odds * load(factors, events.RECEIVED + lowest(received)),
            received & received - 1,
        )
    return where(lanes_of(may_hold(state, state.turn, seat)), odds, 0)


@jitable
def _shares(holds: Floats, others: int) -> Vector:
    """What gives each card to one hand."""
    sums = load(holds, 0) + TINY
    for other in range(1, others):
        sums = sums + load(holds, other)
    return 1 / sums


@jitable
def _running_products(factors: Vector, steps: Integers) -> Vector:
    """For each card, the product over those on one side of it in its suit, by doubling steps."""
    products = permute(factors, steps[0])
    products = products * permute(products, steps[0])
    products = products * permute(products, steps[1])
    products = products * permute(products, steps[2])
    return products * permute(products, steps[3])
