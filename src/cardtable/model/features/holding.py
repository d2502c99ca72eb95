"""How one suit of a hand stands against the cards of that suit in other hands."""

from typing import NamedTuple

from cardtable.engine.bits import count
from cardtable.model.features.rows import ONE
from cardtable.runtime.kernels.jit import jitable


class Holding(NamedTuple):
    """A card is exposed as far as the others' cards can duck under it."""

    length: int
    is_void: bool
    is_singleton: bool
    lowest_exposure: int
    second_exposure: int
    sure_winners: int
    sure_losers: int
    mean_exposure: int


@jitable
def holding(own: int, out: int) -> Holding:
    """The features of the cards `own`, against those of their suit that are `out`."""
    rest, winners, ducks = own, 0, 0
    while rest:
        card = rest & -rest
        winners += card > out
        ducks += count(out & card - 1)
        rest ^= card
    return Holding(
        length=4 * count(own),
        is_void=own == 0,
        is_singleton=count(own) == 1,
        lowest_exposure=_exposure(own, out),
        second_exposure=_exposure(own & own - 1, out),
        sure_winners=8 * winners,
        sure_losers=8 * count(own & (out & -out) - 1),
        mean_exposure=_share(ducks, count(own) * count(out)),
    )


@jitable
def _exposure(own: int, out: int) -> int:
    """The share of the cards `out` that could duck under the lowest of `own`."""
    return _share(count(out & (own & -own) - 1), count(out)) * (own != 0)


@jitable
def _share(part: int, whole: int) -> int:
    return int(ONE * part / max(whole, 1))  # In a kernel this is quicker than `//`.
