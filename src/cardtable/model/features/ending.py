"""What a card does to end the match: by taking a side to the target, or by a moon that loses."""

from typing import NamedTuple

from cardtable.engine.bits import count
from cardtable.engine.scoring import sides, value
from cardtable.engine.state import State
from cardtable.model.features.rows import names
from cardtable.model.match import is_out, moon_would_lose, standing
from cardtable.model.points import can_shoot, gathered, scaled
from cardtable.runtime.kernels.jit import jitable

LOUD = 96
"""These are rare and decisive. As they are large, their weights fit among the others' bytes."""


class Ending(NamedTuple):
    """How we would stand then, if the trick went to whoever is winning it after this card."""

    ends_behind: int
    ends_ahead: int
    ends_behind_by: int


class LosingMoon(NamedTuple):
    """We have all the penalty cards so far, and the rest would lose us the match."""

    adds_to_losing_moon: int
    spends_losing_moon_penalty: int
    gives_up_losing_moon: int


FEATURES = names(Ending, LosingMoon)


@jitable
def losing_moon(state: State, bit: int, is_ahead: bool) -> LosingMoon:
    """All zeros, unless that is so."""
    taken, at_stake = count(gathered(state)), (state.table | bit) & state.penalties != 0
    is_on = taken != 0 and can_shoot(state, state.turn)
    if not (is_on and moon_would_lose(state, state.turn, state.moon_points)):
        return LosingMoon(0, 0, 0)
    share = LOUD * taken // count(state.penalties)
    return LosingMoon(
        share * is_ahead, share * (bit & state.penalties != 0), LOUD * (at_stake and not is_ahead)
    )


@jitable
def ending(state: State, bit: int, is_ahead: bool) -> Ending:
    """All zeros, unless that puts the first side out."""
    taker = (state.turn if is_ahead else state.winner) % sides(state)
    points, own, best_rival = value(state, state.table | bit), 0, 1 << 62
    if points <= 0 or not is_out(state, standing(state, taker) + points):
        return Ending(0, 0, 0)
    for side in range(sides(state)):
        reached = standing(state, side)
        if is_out(state, reached):
            return Ending(0, 0, 0)
        reached += points * (side == taker)
        if side == state.turn % sides(state):
            own = reached
        else:
            best_rival = min(best_rival, reached)
    gap = own - best_rival
    return Ending(LOUD * (gap > 0), LOUD * (gap < 0), scaled(state, gap, 6))
