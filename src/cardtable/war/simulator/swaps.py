"""`Shuffler`'s shuffles for piles of any sizes, in some lanes of a table, with few branches.

A loop for each pile would end when the processor least expects it. So the swaps of all the piles
are listed, a fraction's worth at a time, and then made in one loop.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from cardtable.runtime.kernels.jit import jitable
from cardtable.war.shuffler import FRACTION_BITS
from cardtable.war.simulator.dealer import CARDS, LEAST_FAIR, LEFT, WAYS, Ranks, next_fraction, pick
from cardtable.war.simulator.kernel import RING
from cardtable.war.simulator.vector import (
    LANES,
    WIDE_LANES,
    Rows,
    Vector,
    load,
    previous,
    shorts,
    store,
)

RING_ROWS = 2 * RING
"""A table starts with two rings, which take its rows in turn."""
MOST_SWAPS = 2 * CARDS * LANES
Swaps = NDArray[np.uint16]
"""Room for two lists of places in a flattened table."""

# By the number of cards unplaced as a fraction is drawn, for each pick that it may serve.
_CHOICES = np.maximum(np.arange(CARDS + 1)[:, None] - np.arange(WIDE_LANES), 1).astype(np.uint16)
_WAYS_SO_FAR = _CHOICES.cumprod(axis=1, dtype=np.uint64)


@jitable
def shuffle_piles(
    table: Rows, lanes: int, tops: Ranks, sizes: Ranks, states: Any, swaps: Swaps
) -> None:
    """Shuffle a pile in each of `lanes`. The piles' `sizes` are counted down."""
    count = 0
    while lanes:
        lane = trailing_zeros(lanes)
        unplaced, top = sizes[lane], tops[lane] * LANES + lane
        states[lane], fraction = next_fraction(states[lane])
        _, rest = pick(fraction, WAYS[unplaced])
        store(swaps[0], count, _places(top, load(_CHOICES, unplaced) - 1))
        store(swaps[1], count, _places(top, _picks(fraction, unplaced)))
        left = LEFT[unplaced]
        count += unplaced - left
        if rest >= LEAST_FAIR[unplaced]:
            sizes[lane] = left
            lanes &= lanes - (left == 1)
    cards = table.flat
    for at in range(count):
        last, picked = swaps[0, at], swaps[1, at]
        cards[last], cards[picked] = cards[picked], cards[last]


@jitable
def _picks(fraction: int, unplaced: int) -> Vector:
    """All the picks of a fraction at once.

    The fraction times the ways so far has a whole part whose digits are the picks so far, each in
    the base of its number of choices. The low six bits of two such wholes give the last digit.
    """
    wholes = shorts(load(_WAYS_SO_FAR, unplaced) * fraction >> FRACTION_BITS)
    return wholes - previous(wholes) * load(_CHOICES, unplaced) & 63


@jitable
def _places(top: int, depths: Vector) -> Vector:
    """Where the cards at these `depths` below the `top` of a pile are, in the flattened table."""
    return top + depths * (2 * LANES) & RING_ROWS * LANES - 1
