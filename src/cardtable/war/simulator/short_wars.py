"""The last-card rule in lanes, where both players must lay alike.

A lane plays a war that someone is short for as if that lost the game. The war is then fought again
from the saved piles, by `kernel.py`, and a game that goes on is put back in its lane.
"""

from typing import Any

import numpy as np

from cardtable.runtime.kernels.jit import jitable, jitable_with
from cardtable.war.simulator.dealer import CARDS, Ranks
from cardtable.war.simulator.kernel import PLAYER1, RING, Options, outcome_by_cards, play_round
from cardtable.war.simulator.step import (
    AGE,
    LAID,
    MOST_IN_A_BYTE,
    PAIRS,
    SAVED,
    SPLIT,
    STAKE,
    WARS,
    WARS_IN_A_ROW,
    WINNER,
)


@jitable
def has_run_out(column: Ranks) -> bool:
    """Whether a lane's game has ended in the middle of a war."""
    is_over = column[SPLIT] == 0 or column[SPLIT] == PAIRS
    return bool(is_over and column[LAID] < column[STAKE] and column[AGE] <= MOST_IN_A_BYTE)


@jitable_with()  # Inlined, it would slow the lanes under the other rule.
def fight_again(game: Any, column: Ranks, rings: Ranks, steps: int, options: Options) -> int:
    """Play on from the saved piles until they are even, as a lane needs them to be.

    Gives the steps that a lane would count for the game so far, or 0 if the lane is free.
    """
    steps_a_war, fewest = options.down + 1, _read(column, LAID)
    wars = _read(column, WARS) - (_read(column, STAKE) - 1) // steps_a_war
    rounds, most = steps - fewest - wars * steps_a_war, _read(column, WARS_IN_A_ROW)
    top, end1 = 0, CARDS - fewest if column[WINNER] == PLAYER1 else fewest
    end2 = CARDS - end1
    _unpack(column[SAVED:], rings, end1)
    while rounds < options.max_rounds and wars <= MOST_IN_A_BYTE:
        top, end1, end2, ties = play_round(rings, top, end1, end2, options)
        rounds, wars, most = rounds + 1, wars + ties, max(most, ties)
        if top >= min(end1, end2):
            game["outcome"], game["rounds"] = outcome_by_cards(end1, end2), rounds
            game["wars"], game["wars_in_a_row"] = wars, most
            break
        if (end1 - top) % 2 == 0 and wars <= MOST_IN_A_BYTE:
            _pack(column, rings, top, (end1 - top) // 2)
            column[STAKE], column[LAID], column[WARS], column[WARS_IN_A_ROW] = 0, 0, wars, most
            return int(rounds + wars * steps_a_war)
    return 0


@jitable
def _read(column: Ranks, row: int) -> Any:
    return np.int64(column[row])


@jitable
def _unpack(pairs: Ranks, rings: Ranks, size1: int) -> None:
    odd = size1 % 2
    for at in range(odd, CARDS + odd):
        shift = 0 if at % 2 else 4
        rings[0, at - odd] = pairs[at // 2] >> shift & 0xF
        rings[1, at - odd] = pairs[PAIRS - 1 + odd - at // 2] >> shift & 0xF


@jitable
def _pack(column: Ranks, rings: Ranks, top: int, split: int) -> None:
    column[SPLIT] = split
    for row in range(PAIRS):
        player, at = (0, top + 2 * row) if row < split else (1, top + 2 * (PAIRS - 1 - row))
        column[row] = rings[player, at % RING] << 4 | rings[player, (at + 1) % RING]
