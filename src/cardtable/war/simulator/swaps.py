"""`Shuffler`'s shuffles for piles of any sizes, in some lanes of a table, with few branches.

A loop for each pile would end when the processor least expects it. So the swaps of all the piles
are listed, a fraction's worth at a time, and then made in one loop.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.kernels.vector import LANES, Rows, Vector, load, permute, store, whole
from cardtable.war.shuffler import FRACTION_BITS
from cardtable.war.simulator.dealer import CARDS, LEAST_FAIR, LEFT, WAYS, Ranks, next_fraction, pick
from cardtable.war.simulator.kernel import RING

RING_ROWS = 2 * RING
"""A table starts with two rings, which take its rows in turn."""
MOST_SWAPS = 2 * CARDS * LANES
Swaps = NDArray[np.uint32]
"""Room for a list of swaps. Each half of a number is a place in the flattened table."""

_BOTH = 1 << 16 | 1
_IN_RINGS = _BOTH * (RING_ROWS * LANES - 1)
_PICKS = 16  # that a fraction serves, at most
# By the number of cards unplaced as a fraction is drawn, for each pick that it may serve.
_CHOICES = np.maximum(np.arange(CARDS + 1)[:, None] - np.arange(_PICKS), 1).astype(np.uint32)
_WAYS_SO_FAR = _CHOICES.cumprod(axis=1, dtype=np.uint64)
_BASES = _CHOICES * (np.arange(_PICKS) > 0)  # No digit comes before the first.
_PREVIOUS = np.arange(-1, _PICKS - 1) % _PICKS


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
        depths = _picks(fraction, unplaced) << 16 | load(_CHOICES, unplaced, _PICKS) - 1
        store(swaps[np.uint64(count) :], 0, top * _BOTH + depths * (2 * LANES) & _IN_RINGS)
        left = LEFT[unplaced]
        count += unplaced - left
        if rest >= LEAST_FAIR[unplaced]:
            sizes[lane] = left
            lanes &= lanes - (left == 1)
    cards = table.flat
    for swap in swaps[:count]:
        last, picked = swap & 0xFFFF, swap >> 16
        cards[last], cards[picked] = cards[picked], cards[last]


@jitable
def _picks(fraction: int, unplaced: int) -> Vector:
    """All the picks of a fraction at once.

    The fraction times the ways so far has a whole part whose digits are the picks so far, each in
    the base of its number of choices. The low six bits of two such wholes give the last digit.
    """
    wholes = whole(load(_WAYS_SO_FAR, unplaced, _PICKS) * fraction >> FRACTION_BITS, np.uint32)
    return wholes - permute(wholes, _PREVIOUS) * load(_BASES, unplaced, _PICKS) & 63
