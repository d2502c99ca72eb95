"""What a deal's result is worth to each seat: points at first, and the match as its end nears."""

from typing import Any

from cardtable.engine.scoring import has_lost, margin, score_deal, shooter, sides
from cardtable.engine.state import State
from cardtable.model.features.rows import Row
from cardtable.model.match import forecast, urgency, win_chance
from cardtable.model.points import CLASSIC_STAKE, unit
from cardtable.runtime.kernels.jit import jitable

MATCH_POINTS = 45.0  # a whole match, in classic points
LOSING_MOON = 8.0


@jitable
def worth(weight: float, points: Any, win: Any, is_thrown: Any, has_shot: Any) -> Any:
    """A margin of classic `points` and a chance to `win`, when the match has this `weight`.

    A match that `is_thrown` away counts as the worst of deals, so no points can pay for that.
    It is worse still by a moon, with which a seat picks the winner.
    """
    points = points - is_thrown * (points + CLASSIC_STAKE)
    return (1 - weight) * points + weight * MATCH_POINTS * win - LOSING_MOON * is_thrown * has_shot


@jitable
def is_thrown(state: State, seat: int) -> bool:
    """Whether a scored deal has lost a match that might have gone on."""
    return not state.deals_left and has_lost(state, seat)


@jitable
def write_utilities(state: State, utilities: Row) -> None:
    """Score a settled deal, and write what it gains for each seat, in classic points."""
    weight, before = urgency(state), forecast(state)
    for seat in range(state.players):
        utilities[seat] = win_chance(state, seat, before)
    score_deal(state)
    after, shot = forecast(state), shooter(state)
    for seat in range(state.players):
        gain = win_chance(state, seat, after) - utilities[seat]
        points = margin(state, seat) / unit(state)
        has_shot = shot == seat % sides(state)
        utilities[seat] = worth(weight, points, gain, is_thrown(state, seat), has_shot)
