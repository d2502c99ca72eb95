"""Kernels that step many independent deals in one call."""

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers
from cardtable.engine.knowledge import move
from cardtable.engine.rng import Stream, below
from cardtable.engine.rules import deal_cards, is_over, legal
from cardtable.engine.scoring import margin, score_deal
from cardtable.engine.state import State, States
from cardtable.runtime.kernels.jit import jitable, kernel


@jitable
def _deal(state: State, offsets: Integers, stream: Stream) -> int:
    state.pass_offset = offsets[below(stream, len(offsets))]
    deal_cards(state, stream)
    return legal(state)


@kernel
def deal_all(states: States, offsets: Integers, stream: Stream, legals: Integers) -> None:
    """Deal at every table, with a pass drawn from `offsets`, and fill in the legal cards."""
    for row, state in enumerate(states):
        legals[row] = _deal(state, offsets, stream)


@kernel
def step_rows(
    states: States,
    rows: Integers,
    cards: Integers,
    offsets: Integers,
    stream: Stream,
    legals: Integers,
    margins: NDArray[np.float32],
    ended: NDArray[np.bool_],
) -> None:
    """Make a legal move in each of these rows. Where that ends a deal, score it and deal again."""
    for at, row in enumerate(rows):
        state = states[row]
        move(state, cards[at])
        if is_over(state):
            ended[row] = True
            score_deal(state)
            for seat in range(state.players):
                margins[row, seat] = margin(state, seat)
            legals[row] = _deal(state, offsets, stream)
        else:
            legals[row] = legal(state)
