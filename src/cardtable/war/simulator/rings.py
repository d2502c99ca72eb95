"""The shuffled pickups: games of War side by side, one in each lane of a vector.

This file keeps the lanes full; `ring_step.py` plays in them.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.runtime.kernels.vector import LANES, Rows, bits, load, new_rows
from cardtable.war.simulator.dealer import (
    ACES,
    CARDS,
    DECK_ROWS,
    UNFAIR,
    Ranks,
    shuffle_deck,
    shuffle_decks,
)
from cardtable.war.simulator.kernel import UNFINISHED, Games, Options, outcome_by_cards
from cardtable.war.simulator.lanes import MOST_IN_A_BYTE
from cardtable.war.simulator.ring_step import (
    END1,
    END2,
    LAID,
    LIMIT,
    ROUNDS,
    SIDE1,
    SIDE2,
    STAKE,
    TABLE_ROWS,
    TIES,
    WARS,
    WARS_IN_A_ROW,
    step,
)
from cardtable.war.simulator.swaps import MOST_SWAPS, RING_ROWS


def play_in_rings(games: Games, pack: Ranks, first_seed: int, options: Options) -> None:
    """Deal and play `games`, whose seeds count up from the first."""
    _play(games, pack, first_seed, options, new_rows(TABLE_ROWS), new_rows(DECK_ROWS))


@kernel
def _play(
    games: Games, pack: Ranks, first_seed: int, options: Options, table: Rows, decks: Rows
) -> None:
    assert table.shape[1] == LANES  # LLVM then finds rows with no multiplying.
    words, swaps = np.empty((2, LANES), np.int64), np.empty(MOST_SWAPS, np.uint32)
    numbers, states = np.empty(LANES, np.int64), np.empty(LANES, np.uint64)
    dealt = busy = top = 0
    while busy or dealt < len(games):
        # Games start at even steps, so that no pair of won cards wraps round a ring.
        while ~busy and dealt < len(games) and top % 4 == 0:
            lane, deck = trailing_zeros(~busy), decks[:, dealt % LANES]
            if dealt % LANES == 0:
                shuffle_decks(decks, words, pack, first_seed + dealt)
            numbers[lane], states[lane] = dealt, words[0, dealt % LANES]
            if deck[UNFAIR]:
                states[lane] = shuffle_deck(deck, pack, first_seed + dealt)
            _start(games[dealt], table[:, lane], deck, top, options.max_rounds)
            busy, dealt = busy | 1 << lane, dealt + 1
        step(table, states, swaps, busy, top, options)
        top = (top + 2) % RING_ROWS
        due = _find_due_lanes(table, top) & busy
        while due:
            lane = trailing_zeros(due)
            due &= due - 1
            busy ^= _record(games[numbers[lane]], table[:, lane], top, options.max_rounds) << lane


@jitable
def _start(game: Any, column: Ranks, deck: Ranks, top: int, max_rounds: int) -> None:
    for at in range(CARDS):
        column[(top + at) % RING_ROWS] = deck[at]
    column[END1] = column[SIDE1] = top + CARDS
    column[END2] = column[SIDE2] = top + CARDS + 1
    column[LAID] = column[TIES] = column[ROUNDS] = column[WARS] = column[WARS_IN_A_ROW] = 0
    column[STAKE], column[LIMIT] = 1, min(max_rounds, MOST_IN_A_BYTE)
    game["rounds"], game["wars"], game["aces"] = 0, 0, deck[ACES]


@jitable
def _find_due_lanes(table: Rows, top: int) -> int:
    """A bit for each game that is over, or whose counts will soon outgrow their bytes."""
    is_out = (load(table, END1) == top) | (load(table, END2) == top + 1)
    is_at_limit = (load(table, ROUNDS) == load(table, LIMIT)) & (load(table, LAID) == 0)
    return bits(is_out | is_at_limit | (load(table, WARS) > MOST_IN_A_BYTE))


@jitable
def _record(game: Any, column: Ranks, top: int, max_rounds: int) -> bool:
    """Move a lane's counts to its game, and say whether that is over."""
    game["rounds"] += column[ROUNDS]
    game["wars"] += column[WARS]
    game["wars_in_a_row"] = column[WARS_IN_A_ROW]
    column[ROUNDS] = column[WARS] = 0
    column[LIMIT] = min(max_rounds - game["rounds"], MOST_IN_A_BYTE)
    rows1, rows2 = (column[END1] - top) % RING_ROWS, (column[END2] - top - 1) % RING_ROWS
    is_out = rows1 == 0 or rows2 == 0
    game["outcome"] = outcome_by_cards(rows1, rows2) if is_out else UNFINISHED
    return bool(is_out or column[LIMIT] == column[LAID] == 0)
