"""What came of a choice in deals that were played out: cards taken, moons and the match."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import SPADE_QUEEN, Integers, to_bits
from cardtable.engine.scoring import partner, score_deal, sides, value
from cardtable.engine.state import State, States
from cardtable.model.match import deals_to_go, forecast, win_chance
from cardtable.model.points import unit
from cardtable.runtime.kernels.jit import kernel
from cardtable.search.utility import is_thrown

Samples = NDArray[np.float64]
"""A figure in each of some sampled deals."""


class Outcomes(NamedTuple):
    """For the seat that chose, with a column for each deal. Partners count as one."""

    points: Samples
    """The deal's points. A moon is priced against the rest of the table: at four seats, -13 for
    shooting one and 13 for allowing one."""
    moon: Samples
    moon_against: Samples
    win: Samples
    """The chance of winning the match, once the deal is scored."""
    ends: Samples
    """Whether the deal ends the match."""
    thrown: Samples
    """Whether it loses a match that might have gone on."""
    rival: Samples
    """The score of the other side that has the least total."""
    taken: Integers
    own_tricks: Integers
    """The cards of `taken` that the seat took itself."""

    @property
    def queen(self) -> Samples:
        """Whether the queen of spades was taken."""
        return self.takes(SPADE_QUEEN)

    def takes(self, cards: int) -> Samples:
        """Whether any of these cards was taken."""
        return np.asarray(self.taken & cards != 0, float)

    def wins_with(self, cards: int) -> Samples:
        """Whether one of the seat's `cards` won a trick before the scores were settled."""
        return np.asarray(self.own_tricks & cards != 0, float)

    def cost_of(self, state: State, cards: int) -> Samples:
        """What those of `cards` that were taken are worth."""
        return np.asarray(to_bits(self.taken & cards) @ np.array(state.values, float))


def read_outcomes(state: State, deals: States, margins: NDArray[np.float32]) -> Outcomes:
    """Score what `Rollouts.play_out` gives, and read it for the seat to move in `state`."""
    seat, piles = state.turn, deals["taken"]
    pooled = np.stack([piles[..., at] | piles[..., partner(state, at)] for at in _sides(state)], -1)
    moons = (pooled & state.penalties == state.penalties) & (state.moon_points != 0)
    side = seat % sides(state)
    rival = min((at for at in _sides(state) if at != side), key=state.totals.__getitem__)
    _score(deals.ravel(), seat, results := np.empty((3, deals.size)))
    win, ends, thrown = results.reshape(3, *deals.shape)
    return Outcomes(
        points=value(state, state.pack) / sides(state) - unit(state) * margins.astype(float),
        moon=moons[..., side].astype(float),
        moon_against=(moons.any(-1) & ~moons[..., side]).astype(float),
        win=win,
        ends=ends,
        thrown=thrown,
        rival=deals["scores"][..., rival].astype(float),
        taken=pooled[..., side],
        own_tricks=piles[..., seat],
    )


@kernel
def _score(deals: States, seat: int, results: Samples) -> None:
    for row, deal in enumerate(deals):
        score_deal(deal)
        results[0, row] = win_chance(deal, seat, forecast(deal))
        results[1, row] = deals_to_go(deal) == 0
        results[2, row] = is_thrown(deal, seat)


def _sides(state: State) -> range:
    return range(sides(state))
