"""The `club` level: the policy, with a person's memory and a person's wavering."""

from math import exp

import numpy as np

from cardtable.bots.quick import QuickBot
from cardtable.bots.turn import Turn, any_equal
from cardtable.cards import PACK
from cardtable.engine.bits import count, nth, to_mask
from cardtable.engine.state import State
from cardtable.model.match import risks_losing_moon
from cardtable.model.policy import first_choice
from cardtable.runtime.kernels.jit import jitable
from cardtable.search.guards import sound_choices

SMALL_CARDS = to_mask(card for card in PACK if card.rank < 10)
TEMPERATURE, TEMPERATURE_FROM_FIVE_SEATS = 2.7, 2.0
"""It draws its choice from the policy, flattened so much. A clear choice stays clear. At a larger
table skill counts for less, and there is less room between `medium` and `hard`."""


@jitable
def _consider(state: State) -> int:
    """Lose track of the small cards that cost nothing, about two tricks after they fell.

    While a moon would lose it the match, it counts every card, to find a way off lead.
    """
    if risks_losing_moon(state):
        return sound_choices(state)
    kept, plays = ~SMALL_CARDS | state.penalties | state.bonuses | state.breakers, count(state.gone)
    for at in range(max(plays - 2 * state.players, 0), plays):
        kept |= 1 << state.order[at]
    state.gone &= kept
    return sound_choices(state)


@jitable
def _choose(state: State, turn: Turn) -> int:
    last, total = count(turn.options) - 1, 0.0
    for option in range(last + 1):
        total += _odds(state, turn, option)
    option, mark = 0, turn.luck * total - _odds(state, turn, 0)
    while mark >= 0 and option < last:
        option, mark = option + 1, mark - _odds(state, turn, option + 1)
    return any_equal(state, nth(turn.options, option), turn.luck)


@jitable
def _odds(state: State, turn: Turn, option: int) -> float:
    gap = turn.logits[option] - turn.logits[first_choice(turn.logits, count(turn.options))]
    return exp(
        np.float64(gap) / (TEMPERATURE if state.players < 5 else TEMPERATURE_FROM_FIVE_SEATS)
    )


class ClubBot(QuickBot):
    """Has the ideas of `hard`, but counts only the cards that matter most, and is less exact."""

    name, reads_policy = "club", True
    consider, choose = staticmethod(_consider), staticmethod(_choose)
