"""The shuffled pickups: games of War side by side, one in each lane of a vector.

This file keeps the lanes full; `ring_step.py` plays in them.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.runtime.kernels.vector import LANES, Rows, bits, load, new_rows
from cardtable.runtime.splitmix import mix
from cardtable.war.simulator.dealer import (
    CARDS,
    DECK_ROWS,
    UNFAIR,
    Ranks,
    note_deal,
    shuffle_deck,
    shuffle_decks,
)
from cardtable.war.simulator.kernel import UNFINISHED, Games, Options, outcome_by_cards
from cardtable.war.simulator.ring_step import (
    COPIES1,
    COPIES2,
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
    copy_last_cards,
    step,
)
from cardtable.war.simulator.step import MOST_IN_A_BYTE
from cardtable.war.simulator.swaps import MOST_SWAPS, RING_ROWS

Sizes = tuple[int, int]
_HALVES = CARDS // 2, CARDS // 2


def play_in_rings(
    games: Games, pack: Ranks, first_seed: int, options: Options, given: Sizes = (0, 0)
) -> None:
    """Deal and play `games`, whose seeds count up from the first.

    With the sizes of `given` hands, `pack` is those hands in turn, a card at a time, and no deal.
    """
    _play(games, pack, given, first_seed, options, new_rows(TABLE_ROWS), new_rows(DECK_ROWS))


@kernel
def _play(
    games: Games,
    pack: Ranks,
    given: Sizes,
    first_seed: int,
    options: Options,
    table: Rows,
    decks: Rows,
) -> None:
    words, swaps = np.empty((2, LANES), np.int64), np.empty(MOST_SWAPS, np.uint32)
    numbers, states = np.empty(LANES, np.int64), np.empty(LANES, np.uint64)
    assert table.shape[1] == LANES  # LLVM then finds rows with no multiplying.
    dealt = busy = top = 0
    while busy or dealt < len(games):
        while ~busy and dealt < len(games):
            lane, deck = trailing_zeros(~busy), decks[:, dealt % LANES]
            if given[0]:
                states[lane] = mix(np.uint64(first_seed + dealt))
                _start(games[dealt], table[:, lane], pack, given, top, options.max_rounds)
            else:
                if dealt % LANES == 0:
                    shuffle_decks(decks, words, pack, first_seed + dealt)
                states[lane] = words[0, dealt % LANES]
                if deck[UNFAIR]:
                    states[lane] = shuffle_deck(deck, pack, first_seed + dealt)
                note_deal(games[dealt], deck)
                _start(games[dealt], table[:, lane], deck, _HALVES, top, options.max_rounds)
            numbers[lane] = dealt
            busy, dealt = busy | 1 << lane, dealt + 1
        step(table, states, swaps, busy, top, options)
        top = (top + 2) % RING_ROWS
        due = _find_due_lanes(table, top) & busy
        while due:
            lane = trailing_zeros(due)
            due &= due - 1
            if options.last_card_fights:
                copy_last_cards(table[:, lane], top, options.down)
            busy ^= _record(games[numbers[lane]], table[:, lane], top, options.max_rounds) << lane


@jitable
def _start(game: Any, column: Ranks, deck: Ranks, sizes: Sizes, top: int, max_rounds: int) -> None:
    for at in range(2 * max(sizes)):
        column[(top + at) % RING_ROWS] = deck[at]
    column[END1] = column[SIDE1] = top + 2 * sizes[0]
    column[END2] = column[SIDE2] = top + 2 * sizes[1] + 1
    column[COPIES1] = column[COPIES2] = 0
    column[LAID] = column[TIES] = column[ROUNDS] = column[WARS] = column[WARS_IN_A_ROW] = 0
    column[STAKE], column[LIMIT] = 1, min(max_rounds, MOST_IN_A_BYTE)
    game["rounds"] = game["wars"] = 0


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
