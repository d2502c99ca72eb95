"""Each other seat's chance of holding each card: a belief that is quick enough for the policy.

Every event multiplies the odds of every card by a learned factor. The odds are then scaled, by
Sinkhorn's method, so that each card is in one hand and each hand has its size. Only arithmetic is
used, so Python and a kernel agree to the bit.
"""

from typing import NamedTuple, Self

import numpy as np

from cardtable.engine.bits import lowest
from cardtable.engine.knowledge import hand_size, may_hold, unseen
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import OTHERS
from cardtable.engine.state import State
from cardtable.model.features.events import SLOTS, slots_used, write_events
from cardtable.model.features.rows import Row
from cardtable.runtime.kernels.jit import jitable

SCALINGS = 2
TINY = 1e-9  # keeps a sum of zeros from being a divisor


class Marginals(NamedTuple):
    """By other seat, clockwise from the one to play, and then by card."""

    holds: Row
    none_below: Row
    """The chance of holding no lower card of its suit, as if cards lay independently."""
    none_above: Row
    events: Row

    @classmethod
    def for_python(cls) -> Self:
        """Room for `write_marginals`, in lists."""
        return cls(*([[0] * width for _ in range(OTHERS)] for width in (52, 52, 52, SLOTS)))

    @classmethod
    def for_kernels(cls) -> Self:
        """The same, in arrays."""
        holds, none_below, none_above = np.zeros((3, OTHERS, 52))
        return cls(holds, none_below, none_above, np.zeros((OTHERS, SLOTS), np.int64))


@jitable
def write_marginals(state: State, factors: Row, marginals: Marginals) -> None:
    """Fill `marginals` for the seat to play. `factors` are by event and then by card."""
    holds, none_below, none_above, events = marginals
    write_events(state, events)
    for other in range(state.players - 1):
        _write_odds(state, other, factors, events[other], holds[other])
    _give_each_card_once(state, holds)
    for _ in range(SCALINGS):
        for other in range(state.players - 1):
            _fill_hand(state, other, holds[other])
        _give_each_card_once(state, holds)
    for other in range(state.players - 1):
        _write_gaps(holds[other], none_below[other], none_above[other])


@jitable
def _write_odds(state: State, other: int, factors: Row, events: Row, odds: Row) -> None:
    seat = seat_after(state, state.turn, other + 1)
    cards, slots = may_hold(state, state.turn, seat), slots_used(state, seat)
    for card in range(52):
        odds[card] = 0.0
    while cards:
        card, product = lowest(cards), 1.0
        for slot in range(slots):
            product *= factors[events[slot]][card]
        odds[card], cards = product, cards & cards - 1


@jitable
def _give_each_card_once(state: State, holds: Row) -> None:
    cards = unseen(state, state.turn)
    while cards:
        card, total = lowest(cards), TINY
        for other in range(state.players - 1):
            total += holds[other][card]
        share = 1 / total
        for other in range(state.players - 1):
            holds[other][card] *= share
        cards &= cards - 1


@jitable
def _fill_hand(state: State, other: int, holds: Row) -> None:
    total = TINY
    for card in range(52):
        total += holds[card]
    scale = hand_size(state, seat_after(state, state.turn, other + 1)) / total
    for card in range(52):
        holds[card] *= scale


@jitable
def _write_gaps(holds: Row, none_below: Row, none_above: Row) -> None:
    for two in range(0, 52, 13):
        upwards = downwards = 1.0
        for rank in range(13):
            low, high = two + rank, two + 12 - rank
            none_below[low], none_above[high] = upwards, downwards
            upwards *= 1 - holds[low]
            downwards *= 1 - holds[high]
