"""What came of a choice in deals that were played out: cards taken, moons and the match."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import SPADE_QUEEN, Integers, count, to_bits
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
    shooter: Integers
    """The first seat of the side that shot the moon, if one did."""
    win: Samples
    """The chance of winning the match, once the deal is scored."""
    ends: Samples
    """Whether the deal ends the match."""
    thrown: Samples
    """Whether it loses a match that might have gone on."""
    rival: Samples
    """The score of the `rival`."""
    taken: Integers
    winners: Integers
    leads: Integers
    discards: Integers
    """These three are the seat's own cards, up to when the scores were settled."""
    tricks: Integers
    """For each deal, the cards of each of its tricks."""

    @property
    def queen(self) -> Samples:
        """Whether the queen of spades was taken."""
        return self.takes(SPADE_QUEEN)

    def takes(self, cards: int) -> Samples:
        """Whether any of these cards was taken."""
        return np.asarray(self.taken & cards != 0, float)

    def wins_with(self, cards: int) -> Samples:
        """Whether one of the seat's `cards` won a trick before the scores were settled."""
        return np.asarray(self.winners & cards != 0, float)

    def won_with(self, cards: int) -> Integers:
        """The cards in the tricks that the seat's `cards` won."""
        return np.asarray(
            (self.tricks * (self.tricks & (self.winners & cards)[:, None] != 0)).sum(-1)
        )

    def tricks_before(self, card: int) -> Samples:
        """How many tricks came before that of a card that has a value."""
        return np.asarray((self.tricks & card != 0).argmax(-1), float)

    def cost_of(self, state: State, cards: int | Integers) -> Samples:
        """What those of `cards` that were taken are worth."""
        return np.asarray(to_bits(self.taken & cards) @ np.array(state.values, float))


def read_outcomes(state: State, deals: States, margins: NDArray[np.float32]) -> Outcomes:
    """Score what `Rollouts.play_out` gives, and read it for the seat to move in `state`."""
    seat, piles, played = state.turn, deals["taken"], deals["played"][..., state.turn]
    pooled = np.stack([piles[..., at] | piles[..., partner(state, at)] for at in _sides(state)], -1)
    moons = (pooled & state.penalties == state.penalties) & (state.moon_points != 0)
    side = seat % sides(state)
    _score(deals.ravel(), seat, results := np.empty((3, deals.size)))
    win, ends, thrown = results.reshape(3, *deals.shape)
    return Outcomes(
        points=value(state, state.pack) / sides(state) - unit(state) * margins.astype(float),
        moon=moons[..., side].astype(float),
        moon_against=(moons.any(-1) & ~moons[..., side]).astype(float),
        shooter=moons.argmax(-1),
        win=win,
        ends=ends,
        thrown=thrown,
        rival=deals["scores"][..., rival(state)].astype(float),
        taken=pooled[..., side],
        winners=piles[..., seat] & played,
        leads=deals["leads"] & played,
        discards=deals["discards"] & played,
        tricks=_tricks(state, deals),
    )


def rival(state: State) -> int:
    """Of the sides that are not to move, the one with the least total."""
    others = (side for side in _sides(state) if side != state.turn % sides(state))
    return min(others, key=state.totals.__getitem__)


def _tricks(state: State, deals: States) -> Integers:
    cards = 1 << deals["order"][..., : count(state.pack)].astype(np.int64)
    cards *= np.arange(count(state.pack)) < to_bits(deals["gone"]).sum(-1)[..., None]
    return np.asarray(cards.reshape(*deals.shape, -1, state.players).sum(-1))


@kernel
def _score(deals: States, seat: int, results: Samples) -> None:
    for row, deal in enumerate(deals):
        score_deal(deal)
        results[0, row] = win_chance(deal, seat, forecast(deal))
        results[1, row] = deals_to_go(deal) == 0
        results[2, row] = is_thrown(deal, seat)


def _sides(state: State) -> range:
    return range(sides(state))
