"""One step of many games with a shuffled pickup: in each lane, both players lay a card.

A *table* has a column for each game. Its first rows are two rings of ranks, a row of player 1's
and then one of player 2's. All the games lay together, so one `top` serves every ring. A card that
has been laid stays behind the top until it is picked up, and a side pile is the part of a ring
that lies past a boundary.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.kernels.vector import LANES, Rows, Vector, bits, load, store, where
from cardtable.war.simulator.dealer import Ranks, next_fraction, pick
from cardtable.war.simulator.kernel import RESHUFFLE, SHUFFLED, Options
from cardtable.war.simulator.swaps import RING_ROWS, Swaps, shuffle_piles

# The rows of a table, after the rings and two rows into which a pair may spill past their end.
# A place in a ring is the number of its row.
END1, END2 = RING_ROWS + 2, RING_ROWS + 3  # The place after a player's last card.
SIDE1, SIDE2 = RING_ROWS + 4, RING_ROWS + 5  # Where the side pile starts.
LAID = RING_ROWS + 6  # How many cards each player has laid in this round.
STAKE = RING_ROWS + 7  # How many it asks of each, so far.
TIES = RING_ROWS + 8  # Its wars.
PLACE, SIZE = RING_ROWS + 9, RING_ROWS + 10  # The cards just won, or just taken up.
FIRST, SECOND = RING_ROWS + 11, RING_ROWS + 12  # The two that a round with no war gives.
TOSS = RING_ROWS + 13  # The pick that shuffles those two.
ROUNDS, WARS, WARS_IN_A_ROW = RING_ROWS + 14, RING_ROWS + 15, RING_ROWS + 16
LIMIT = RING_ROWS + 17  # The `ROUNDS` at which a game must be looked at.
COPIES1, COPIES2 = RING_ROWS + 18, RING_ROWS + 19  # Of a last card, laid to keep in step.
TABLE_ROWS = RING_ROWS + 20


@jitable
def step(table: Rows, states: Any, swaps: Swaps, busy: int, top: int, options: Options) -> None:
    """Lay a card each in the `busy` lanes, whose generators have these `states`."""
    while options.pickup == RESHUFFLE:
        taken_up = _take_up_side_pile(table, top) & busy
        if not taken_up:
            break
        shuffle_piles(table, taken_up, table[PLACE], table[SIZE], states, swaps)
    one, two = load(table, top), load(table, top + 1)
    _lay(table, one, two, options.down)
    _pick_up_pairs(table, one, two, states, options.pickup)
    wars_won = bits(load(table, SIZE) > 2) & busy
    short = 0
    if options.last_card_fights:
        short = wars_won & bits(load(table, COPIES1) | load(table, COPIES2) > 0)
        _pick_up_uneven_stakes(table, short, top)
    _pick_up_stakes(table, wars_won ^ short, top)
    if options.pickup == SHUFFLED:
        shuffle_piles(table, wars_won, table[PLACE], table[SIZE], states, swaps)


@jitable
def _take_up_side_pile(table: Rows, top: int) -> int:
    """Take up one side pile in each lane that needs it, player 1's first, and give those lanes."""
    side1, side2 = load(table, SIDE1), load(table, SIDE2)
    place = where(side1 == top, side1, side2)
    end = where(side1 == top, load(table, END1), where(side2 == top + 1, load(table, END2), side2))
    store(table, SIDE1, where(side1 == top, end, side1))
    store(table, SIDE2, where(side1 == top, side2, end))
    store(table, PLACE, place)
    store(table, SIZE, end - place >> 1)
    return bits(end - place > 0)


@jitable
def _lay(table: Rows, one: Vector, two: Vector, down: int) -> None:
    """Keep the counts, and where these cards win a round, make room under the winner's pile."""
    laid, stake = load(table, LAID) + 1, load(table, STAKE)
    tie = where((laid == stake) & (one == two), 1, 0)
    stake = where(tie == 1, stake + (down + 1), stake)
    ties, most, is_won = load(table, TIES) + tie, load(table, WARS_IN_A_ROW), laid == stake
    store(table, ROUNDS, load(table, ROUNDS) + where(laid == 1, 1, 0))
    store(table, WARS, load(table, WARS) + tie)
    store(table, WARS_IN_A_ROW, where(ties > most, ties, most))
    store(table, TIES, where(is_won, 0, ties))
    store(table, LAID, where(is_won, 0, laid))
    store(table, STAKE, where(is_won, 1, stake))
    won, end1, end2 = where(is_won, laid * 2, 0), load(table, END1), load(table, END2)
    store(table, SIZE, won)
    store(table, PLACE, where(one > two, end1, end2))
    store(table, END1, where(one > two, end1 + won * 2, end1))
    store(table, END2, where(one > two, end2, end2 + won * 2))


@jitable
def _pick_up_pairs(table: Rows, one: Vector, two: Vector, states: Any, pickup: int) -> None:
    """Pick up as if no lane had a war. Where one has, the pair is overwritten later."""
    first, second = where(one > two, one, two), where(one > two, two, one)
    if pickup == SHUFFLED:
        for lane in range(LANES):
            state, fraction = next_fraction(states[lane])
            states[lane] = state if table[SIZE, lane] == 2 else states[lane]
            table[TOSS, lane], _ = pick(fraction, 2)
        is_swapped = load(table, TOSS) == 0
        first, second = where(is_swapped, second, first), where(is_swapped, first, second)
    store(table, FIRST, first)
    store(table, SECOND, second)
    for lane in range(LANES):
        place = np.int64(table[PLACE, lane])
        table[place, lane], table[place + 2, lane] = table[FIRST, lane], table[SECOND, lane]
    for row in range(2):
        is_spilt = load(table, PLACE) == RING_ROWS - 2 + row
        store(table, row, where(is_spilt, second, load(table, row)))


@jitable
def _pick_up_stakes(table: Rows, lanes: int, top: int) -> None:
    """Put the winner's cards, then the loser's, each last laid first, in their place."""
    while lanes:
        lane = trailing_zeros(lanes)
        lanes &= lanes - 1
        place, won = np.int64(table[PLACE, lane]), np.int64(table[SIZE, lane])
        winners, losers = top + place % 2, top + 1 - place % 2
        for at in range(0, won, 2):
            table[(place + at) % RING_ROWS, lane] = table[(winners - at) % RING_ROWS, lane]
            table[(place + won + at) % RING_ROWS, lane] = table[(losers - at) % RING_ROWS, lane]


@jitable
def _pick_up_uneven_stakes(table: Rows, lanes: int, top: int) -> None:
    """`_pick_up_stakes`, but for the copies of a last card."""
    while lanes:
        lane = trailing_zeros(lanes)
        lanes &= lanes - 1
        column = table[:, lane]
        place, laid = np.int64(column[PLACE]), np.int64(column[SIZE]) // 2
        winner = place % 2
        for player in (winner, 1 - winner):
            for at in range(column[COPIES1 + player], laid):
                column[place % RING_ROWS] = column[(top + player - 2 * at) % RING_ROWS]
                place += 2
        column[SIZE] -= column[COPIES1] + column[COPIES2]
        column[END1 + winner], column[COPIES1], column[COPIES2] = place, 0, 0


@jitable
def copy_last_cards(column: Ranks, top: int, down: int) -> None:
    """In a war, give whoever is out a copy of the last card to lay, unless it is a draw."""
    is_tied = (column[LAID] - 1) % (down + 1) == 0
    if column[LAID] == 0 or (is_tied and column[END1] == top and column[END2] == top + 1):
        return
    for player in range(2):
        if column[END1 + player] == top + player:
            column[top + player] = column[(top + player - 2) % RING_ROWS]
            column[END1 + player] = column[SIDE1 + player] = top + player + 2
            column[COPIES1 + player] += 1
