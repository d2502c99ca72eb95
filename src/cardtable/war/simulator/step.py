"""One step of many games of War at once, with no branch that depends on a game.

A *table* has a column for each game. In a *step* both players lay a card, and the winner of the
round in progress gets two. Who that is can be read off the piles as the round starts, wars and
all, so no card waits on the table.

Cards are kept two to a byte, as *pairs*. Player 1's pile runs down from the first row and player
2's runs up from the last, so that their bottoms meet, at `SPLIT`. A won pair is slipped in near
there, and pushes the piles outwards, into the room that laid cards leave.
"""

from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.kernels.vector import Rows, Vector, bits, load, store, where
from cardtable.war.simulator.dealer import CARDS
from cardtable.war.simulator.kernel import PLAYER1, PLAYER2, Options, first_picked_up

PAIRS = CARDS // 2
UPPER, LOWER = 0xF0, 0x0F
"""The halves of a pair. The upper card is laid first."""

# The rows of a table, after the pairs and a spare.
SPLIT = PAIRS + 1  # How many rows are player 1's.
WINNER = PAIRS + 2  # Who wins this round.
STAKE = PAIRS + 3  # How many cards this round asks of each player.
LAID = PAIRS + 4  # How many of those have been laid.
HELD = PAIRS + 5  # A pair from an earlier step of the round.
WON = PAIRS + 6  # The pair won in this step.
PLACE = PAIRS + 7  # The row where it goes.
WARS = PAIRS + 8
WARS_IN_A_ROW = PAIRS + 9
AGE = PAIRS + 10
TABLE_ROWS = PAIRS + 11
SAVED = 2 * TABLE_ROWS
"""Past a table and its mark: the pairs as they were before a war that someone is short for."""

MOST_IN_A_BYTE = 200
"""A game is handed on when its wars or its age pass this, before they can overflow."""
LOOKS_A_BRANCH = 2
"""Wars in a row that are looked through at a time: a second is too common to branch on."""


@jitable
def step(tables: Rows, odd: int, options: Options) -> None:
    """Lay a card each. An `odd` step starts with the top pairs half gone, and the spare in use."""
    for at in range(len(tables)):
        _foresee_round(tables[at], odd, options.down)
    if options.last_card_fights:
        for at in range(len(tables)):
            _save_short_wars(tables[at], odd)
    for at in range(len(tables)):
        _win_pair(tables[at], odd, options.pickup)
    for at in range(len(tables)):
        _slip_in(tables[at], odd)


@jitable
def _foresee_round(table: Rows, odd: int, down: int) -> None:
    """Where a round starts, look through its wars for its stake and its winner.

    A war that someone cannot finish goes to the other player, and ends with the empty pile.
    """
    size1 = load(table, SPLIT) + load(table, SPLIT) - odd
    is_one_short = size1 <= CARDS // 2
    is_new = load(table, LAID) == load(table, STAKE)
    fewest = where(is_new, where(is_one_short, size1, CARDS - size1), 0)
    one, two = _peek(table, odd, 0)
    wars, stake, face_up = where(is_new, 0, 0), where(is_new, 1, load(table, STAKE)), 0
    # No mask is carried round the loop: without AVX-512, LLVM would move it a lane at a time.
    while face_up == 0 or bits((one == two) & (stake <= fewest)):
        for _ in range(LOOKS_A_BRANCH):
            is_tied = (one == two) & (stake <= fewest)
            face_up += down + 1
            next1, next2 = _peek(table, odd, min(face_up, CARDS // 2))
            one, two = where(is_tied, next1, one), where(is_tied, next2, two)
            wars, stake = where(is_tied, wars + 1, wars), where(is_tied, stake + (down + 1), stake)
    by_rank, by_size = where(one > two, PLAYER1, PLAYER2), where(is_one_short, PLAYER2, PLAYER1)
    winner, most = where(stake > fewest, by_size, by_rank), load(table, WARS_IN_A_ROW)
    store(table, WINNER, where(is_new, winner, load(table, WINNER)))
    store(table, STAKE, stake)
    store(table, LAID, where(is_new, 0, load(table, LAID)))
    store(table, WARS, load(table, WARS) + wars)
    store(table, WARS_IN_A_ROW, where(wars > most, wars, most))


@jitable
def _save_short_wars(table: Rows, odd: int) -> None:
    size1, stake = load(table, SPLIT) + load(table, SPLIT) - odd, load(table, STAKE)
    is_short = (load(table, LAID) == 0) & ((stake > size1) | (stake > CARDS - size1))
    if bits(is_short):
        for row in range(PAIRS + 1):
            store(table, SAVED + row, where(is_short, load(table, row), load(table, SAVED + row)))


@jitable
def _win_pair(table: Rows, odd: int, pickup: int) -> None:
    """Find the pair that the winner gets in this step, and its place.

    Stakes `a b c`, picked up first, and `x y z` come back as the pairs `cb az yx`. They are won
    in the order `yx`, `cb`, `az`: the stakes take turns to give their two top cards, and the odd
    cards meet last. Stakes `a b` and `x y` give `yx`, and then `ba` from the step before.
    """
    split, stake, laid = load(table, SPLIT) - odd, load(table, STAKE), load(table, LAID)
    one_wins = load(table, WINNER) == PLAYER1
    one_is_first = where(one_wins, first_picked_up(0, pickup), first_picked_up(1, pickup)) == 0
    ones, twos = _turned_over(table, odd)
    firsts, seconds = where(one_is_first, ones, twos), where(one_is_first, twos, ones)
    is_even_stake, is_seconds_turn = stake & 1 == 0, laid & 1 == 0
    held = where((laid == 0) | is_even_stake & is_seconds_turn, firsts, load(table, HELD))
    firsts = where(is_even_stake, held, firsts)
    seconds = where(laid + 1 == stake, held << 4 | seconds & LOWER, seconds)
    pairs_below = where(is_seconds_turn, laid >> 1, laid)
    store(table, WON, where(is_seconds_turn, seconds, firsts))
    store(table, PLACE, where(one_wins, split - pairs_below, split + pairs_below))
    store(table, SPLIT, where(one_wins, split + 1, split))
    store(table, LAID, laid + 1)
    store(table, HELD, held)


@jitable
def _slip_in(table: Rows, odd: int) -> None:
    """Put the won pair in its place. An `odd` step has used up the first row and the last."""
    won, place = load(table, WON), load(table, PLACE)
    pushed = won
    for row in range(PAIRS + 1 - odd):
        pair, stays = load(table, row + odd), place > row
        store(table, row, where(stays, pair, pushed))
        pushed = where(stays, won, pair)


@jitable
def _pairs_at(table: Rows, odd: int, depth: int) -> tuple[Vector, Vector]:
    """Each player's pair that holds the card `depth` below the top."""
    row = (odd + depth) // 2
    return load(table, row), load(table, PAIRS - 1 + odd - row)


@jitable
def _peek(table: Rows, odd: int, depth: int) -> tuple[Vector, Vector]:
    """Each player's card `depth` below the top, fit to be compared."""
    one, two = _pairs_at(table, odd, depth)
    half = LOWER if (odd + depth) % 2 else UPPER
    return one & half, two & half


@jitable
def _turned_over(table: Rows, odd: int) -> tuple[Vector, Vector]:
    """Each player's second card and then the top one, as a pair."""
    (top1, top2), (next1, next2) = _pairs_at(table, odd, 0), _pairs_at(table, odd, 1)
    if odd:
        return next1 & UPPER | top1 & LOWER, next2 & UPPER | top2 & LOWER
    return top1 << 4 | top1 >> 4, top2 << 4 | top2 >> 4
