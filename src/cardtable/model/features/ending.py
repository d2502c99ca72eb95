"""What a card does to end the match: by taking a side to the target, or by a moon that loses."""

from typing import NamedTuple

from cardtable.engine.bits import count
from cardtable.engine.state import State
from cardtable.model.features.rows import names
from cardtable.model.match import behind_at_the_end, risks_losing_moon
from cardtable.model.points import gathered, scaled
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
    holds_on_to_losing_moon: int
    offers_up_losing_moon: int


FEATURES = names(Ending, LosingMoon)


@jitable
def losing_moon(state: State, bit: int, out: int, is_ahead: bool) -> LosingMoon:
    """All zeros, unless that is so. The unseen cards of the card's suit are `out`."""
    taken, at_stake = count(gathered(state)), (state.table | bit) & state.penalties != 0
    if not (taken and risks_losing_moon(state)):
        return LosingMoon(0, 0, 0, 0, 0)
    share, above = LOUD * taken // count(state.penalties), count(out & -bit)
    return LosingMoon(
        adds_to_losing_moon=share * is_ahead,
        spends_losing_moon_penalty=share * (bit & state.penalties != 0),
        gives_up_losing_moon=LOUD * (at_stake & (not is_ahead)),
        holds_on_to_losing_moon=LOUD * (is_ahead & (above == 0)),
        offers_up_losing_moon=LOUD * is_ahead * above // max(count(out), 1),
    )


@jitable
def ending(state: State, bit: int, is_ahead: bool) -> Ending:
    """All zeros, unless that puts the first side out."""
    gap = behind_at_the_end(state, state.turn if is_ahead else state.winner, bit)
    return Ending(LOUD * (gap > 0), LOUD * (gap < 0), scaled(state, gap, 6))
