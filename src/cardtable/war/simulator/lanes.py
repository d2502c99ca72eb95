"""The fixed pickups: games of War side by side, one in each lane of a vector.

Lanes settle the games that end, and most of the endless ones of `seat-order`. The rest are left
`UNPLAYED`, for `kernel.py`. This file keeps the lanes full; `step.py` plays in them.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.runtime.kernels.vector import LANES, Rows, bits, load, new_rows, store
from cardtable.war.simulator.cycles import MARK, back_at_mark, move_marks
from cardtable.war.simulator.dealer import CARDS, DECK_ROWS, UNFAIR, Ranks, note_deal, shuffle_decks
from cardtable.war.simulator.kernel import DRAW, ENDLESS, RING, SEAT_ORDER, Games, Options
from cardtable.war.simulator.short_wars import fight_again, has_run_out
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
    step,
)

TABLES = 8
"""Tables take turns, so that the processor has other work while one waits on its last step."""
STEPS_AN_AGE = 32
STRAGGLERS = 16
"""Under `seat-order` the last games can be very long, and so few are played faster one by one."""


def play_in_lanes(games: Games, pack: Ranks, first_seed: int, options: Options) -> None:
    """Deal and play `games`, whose seeds count up from the first, but for the hard cases."""
    tables = new_rows(TABLES, SAVED + (PAIRS + 1) * options.last_card_fights)
    _play(games, pack, first_seed, options, tables, new_rows(DECK_ROWS))


@kernel
def _play(
    games: Games, pack: Ranks, first_seed: int, options: Options, tables: Rows, decks: Rows
) -> None:
    words, free = np.empty((2, LANES), np.int64), np.empty(TABLES, np.int64)
    numbers, starts = np.empty((TABLES, LANES), np.int64), np.empty((TABLES, LANES), np.int64)
    scratch = words, free, numbers, starts, np.empty((2, RING), np.uint8)
    _keep_full(games, pack, first_seed, options, tables, decks, scratch)


@jitable
def _keep_full(
    games: Games,
    pack: Ranks,
    first_seed: int,
    options: Options,
    tables: Rows,
    decks: Rows,
    scratch: Any,
) -> None:
    """It is apart from the kernel, in which each slice would cost a count of references."""
    assert tables.shape[2] == decks.shape[1] == LANES  # LLVM then finds rows with no multiplying.
    words, free, numbers, starts, rings = scratch
    numbers[:] = len(games)  # Games past the last keep lanes busy, and are not recorded.
    dealt = ended = clock = 0
    stragglers = STRAGGLERS if options.pickup == SEAT_ORDER else 0
    while ended < len(games) - stragglers:
        waiting = _find_free_lanes(tables, free, clock, options.pickup)
        while waiting:
            table, lane, waiting = _take_free_lane(free, waiting)
            number = numbers[table, lane]
            if number < len(games):
                column, start = tables[table, :, lane], starts[table, lane]
                if options.last_card_fights and has_run_out(column):
                    steps = fight_again(games[number], column, rings, clock - start, options)
                    if steps:
                        starts[table, lane] = clock - steps
                        continue
                else:
                    _record(games[number], column, start, clock, options)
                ended += 1
            if dealt % LANES == 0:
                shuffle_decks(decks, words, pack, first_seed + dealt)
                _pair_up(decks)
            if dealt < len(games):
                note_deal(games[dealt], decks[:, dealt % LANES])
            _start(tables[table], lane, decks, dealt % LANES)
            numbers[table, lane], starts[table, lane] = dealt, clock
            dealt += 1
        if options.pickup == SEAT_ORDER and clock % STEPS_AN_AGE == 0:
            for at in range(TABLES):
                move_marks(tables[at])
        step(tables, 0, options)
        step(tables, 1, options)
        clock += 2


@jitable
def _find_free_lanes(tables: Rows, free: Any, clock: int, pickup: int) -> int:
    """Set a bit in `free` for each game that is over, too long or endless, and one for its table.

    Piles start even and lose a card a step, so a game can end only after an odd step.
    """
    waiting = 0
    for at in range(len(tables)):
        table = tables[at]
        if clock % STEPS_AN_AGE == 0:
            store(table, AGE, load(table, AGE) + 1)
        is_over = (load(table, SPLIT) == 0) | (load(table, SPLIT) == PAIRS)
        is_long = (load(table, AGE) > MOST_IN_A_BYTE) | (load(table, WARS) > MOST_IN_A_BYTE)
        free[at] = bits(is_over | is_long)
        if pickup == SEAT_ORDER:
            free[at] |= back_at_mark(table)
        waiting |= (free[at] != 0) << at
    return waiting


@jitable
def _take_free_lane(free: Any, waiting: int) -> tuple[int, int, int]:
    """A table, a free lane of it, and the tables that are still `waiting`."""
    table = trailing_zeros(waiting)
    lane = trailing_zeros(free[table])
    free[table] &= free[table] - 1
    return table, lane, waiting ^ (free[table] == 0) << table


@jitable
def _pair_up(decks: Rows) -> None:
    """Of every four cards, the first row becomes player 1's pair and the second player 2's."""
    for four in range(0, CARDS, 4):
        for row in range(four, four + 2):
            store(decks, row, load(decks, row) << 4 | load(decks, row + 2))


@jitable
def _start(table: Rows, lane: int, decks: Rows, deck: int) -> None:
    for row in range(PAIRS // 2):
        table[row, lane] = decks[4 * row, deck]
        table[PAIRS - 1 - row, lane] = decks[4 * row + 1, deck]
    table[SPLIT, lane] = PAIRS // 2
    table[STAKE, lane] = table[LAID, lane] = table[WARS, lane] = table[WARS_IN_A_ROW, lane] = 0
    table[MARK + SPLIT, lane] = 0  # No game in play is like this mark.
    table[AGE, lane] = decks[UNFAIR, deck] * (MOST_IN_A_BYTE + 1)


@jitable
def _record(game: Any, column: Ranks, start: int, clock: int, options: Options) -> None:
    """Keep the result of a lane's game, if it is sure to be settled within the limits."""
    wars, unlaid = np.int64(column[WARS]), np.int64(column[STAKE]) - np.int64(column[LAID])
    steps = np.int64(clock - start)
    if 0 < column[SPLIT] < PAIRS:
        ages = np.int64(column[AGE]) - np.int64(column[MARK + AGE])
        outcome, rounds = ENDLESS, ages * STEPS_AN_AGE + clock % STEPS_AN_AGE
        rounds_to_tell = 3 * steps  # The most that the test in `War` can take.
    else:
        both_ran_out = (column[LAID] == CARDS // 2) & (unlaid > 0)
        outcome = DRAW if both_ran_out else column[WINNER]
        rounds_to_tell = rounds = steps + unlaid - wars * (options.down + 1)
    if max(column[AGE], column[WARS]) <= MOST_IN_A_BYTE and rounds_to_tell <= options.max_rounds:
        game["outcome"], game["rounds"] = outcome, rounds
        game["wars"], game["wars_in_a_row"] = wars, column[WARS_IN_A_ROW]
