"""Any table's card values, in the classic game's terms.

The networks count in classic points, of which a deal has 26, so what they learn under one set of
values carries to another. The queen and the jack are the cards that play those parts (see
`engine.state`), and any other card with a value is plain.
"""

from cardtable.engine.scoring import side_taken, value
from cardtable.engine.state import State
from cardtable.runtime.kernels.jit import jitable

CLASSIC_STAKE = 26


@jitable
def unit(state: State) -> float:
    """How many of this table's points make one classic point."""
    return state.stake / CLASSIC_STAKE


@jitable
def scaled(state: State, points: int, factor: int) -> int:
    """So many times these points, as classic ones, cut off to fit in a byte."""
    feature = factor * points
    if state.stake != CLASSIC_STAKE:  # Dividing is slow.
        feature = feature * CLASSIC_STAKE // state.stake
    return 127 if feature > 127 else -127 if feature < -127 else feature


@jitable
def plain_points(state: State, cards: int, factor: int) -> int:
    """`scaled`, for the plain ones of `cards`. In the classic game it counts their hearts."""
    return scaled(state, value(state, cards & state.plain), factor) if cards & state.plain else 0


@jitable
def catchers(state: State) -> int:
    """The cards that beat the queen: in the classic game, the king and the ace of spades."""
    return state.queen_suit & -2 * state.queen


@jitable
def gathered(state: State) -> int:
    """The penalty cards in finished tricks."""
    return state.gone & ~state.table & state.penalties


@jitable
def can_shoot(state: State, seat: int) -> bool:
    """Whether the side of `seat` can still shoot the moon."""
    return state.moon_points != 0 and gathered(state) & ~side_taken(state, seat) == 0
