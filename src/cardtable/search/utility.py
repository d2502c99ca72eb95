"""What a deal's result is worth to each seat: points at first, and the match as its end nears."""

from cardtable.engine.scoring import margin, score_deal
from cardtable.engine.state import State
from cardtable.model.features.rows import Row
from cardtable.model.match import urgency, win_chance
from cardtable.model.points import unit
from cardtable.runtime.kernels.jit import jitable

MATCH_POINTS = 45.0  # a whole match, in classic points


@jitable
def write_utilities(state: State, utilities: Row) -> None:
    """Score a settled deal, and write what it gains for each seat, in classic points."""
    weight = urgency(state)
    for seat in range(state.players):
        utilities[seat] = win_chance(state, seat) if weight else 0.0
    score_deal(state)
    for seat in range(state.players):
        gain = win_chance(state, seat) - utilities[seat] if weight else 0.0
        points = margin(state, seat) / unit(state)
        utilities[seat] = (1 - weight) * points + weight * MATCH_POINTS * gain
