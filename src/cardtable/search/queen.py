"""Where a seat should expect the queen of spades, now and after each earlier trick."""

from dataclasses import replace

import numpy as np

from cardtable.engine.bits import SPADE_QUEEN
from cardtable.hearts.view import View
from cardtable.search.outcomes import Samples
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root

SAMPLES = 600


def queen_chances(view: View, plays: int) -> Samples:
    """Each seat's chance of holding her, as it looked after the first `plays` cards.

    The seat of `view` must have had no card on the table then.
    """
    later = [card for seat, card in view.plays[plays:] if seat == view.seat]
    opener = view.plays[0].seat if view.plays else view.seat
    then = replace(
        view, ask=None, opener=opener, hand=(*view.hand, *later), plays=view.plays[:plays]
    )
    root = Root.of(then)
    root.state.turn = view.seat
    hands = Rollouts(root).draw(SAMPLES)["hands"][:, : view.players]
    return np.asarray((hands & SPADE_QUEEN != 0).mean(axis=0))
