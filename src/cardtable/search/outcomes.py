"""What came of a choice in deals that were played out: cards taken, moons and the match."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import SPADE_QUEEN, Integers, to_bits
from cardtable.engine.scoring import partner, sides, value
from cardtable.engine.state import State, States
from cardtable.model.match import DEALS_AT_THE_BRINK, TABLE_PACE
from cardtable.model.points import unit

Samples = NDArray[np.float64]
"""A figure in each of some sampled deals."""

SPREADS = {2: 11.5, 3: 7.5, 4: 6.5, 5: 5.0, 6: 4.5}
"""By the number of sides: with one deal to go, a lead of this many classic points multiplies the
odds of winning by e. Fitted to played matches by `python -m benchmarks.coach spreads`."""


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
    """The outcomes for the seat to move in `state`, from what `Rollouts.play_out` gives."""
    seat, piles = state.turn, deals["taken"]
    pooled = np.stack([piles[..., at] | piles[..., partner(state, at)] for at in _sides(state)], -1)
    moons = (pooled & state.penalties == state.penalties) & (state.moon_points != 0)
    side = seat % sides(state)
    rival = min((at for at in _sides(state) if at != side), key=state.totals.__getitem__)
    totals = (deals["totals"] + deals["scores"])[..., _sides(state)]
    totals[totals == state.target] = state.reset_to
    to_go = deals_to_go(state, totals, played=1)
    return Outcomes(
        points=value(state, state.pack) / sides(state) - unit(state) * margins.astype(float),
        moon=moons[..., side].astype(float),
        moon_against=(moons.any(-1) & ~moons[..., side]).astype(float),
        win=win_chances(totals, to_go, SPREADS[sides(state)] * unit(state))[..., side],
        ends=(to_go == 0).astype(float),
        rival=deals["scores"][..., rival].astype(float),
        taken=pooled[..., side],
        own_tricks=piles[..., seat],
    )


def deals_to_go(state: State, totals: Integers, played: int) -> Samples:
    """`model.match.deals_to_go` for many rows of the sides' totals, so many deals after `state`."""
    if state.deals_left:
        return np.full(totals.shape[:-1], float(state.deals_left - played))
    room = state.target - totals.max(-1)
    is_tied = (totals == totals.min(-1, keepdims=True)).sum(-1) > 1
    to_go = DEALS_AT_THE_BRINK + room * sides(state) / (TABLE_PACE * unit(state))
    return np.asarray(np.where(room > 0, to_go, is_tied))


def win_chances(totals: Integers, to_go: Samples, spread: float) -> Samples:
    """Each side's chance of winning the match. When it is over, all with the least total win."""
    behind = totals - totals.min(-1, keepdims=True)
    odds = np.exp(-behind / (spread * np.sqrt(np.maximum(to_go, 1))[..., None]))
    chances = odds / odds.sum(-1, keepdims=True)
    return np.asarray(np.where(to_go[..., None] == 0, behind == 0, chances))


def _sides(state: State) -> range:
    return range(sides(state))
