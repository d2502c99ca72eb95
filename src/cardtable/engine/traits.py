"""The traits of one card that the seat to move might choose, relative to the position.

The policy scores every card with the same head, so what it learns of one carries to the others.
"""

from cardtable.engine.bits import (
    HEARTS,
    HIGH_SPADES,
    JACK,
    POINT_CARDS,
    QUEEN,
    count,
    lowest,
    suit_of,
)
from cardtable.engine.facts import Row, write, write_flags, write_holding
from cardtable.engine.knowledge import may_hold, unseen
from cardtable.engine.rules import giver, seat_after
from cardtable.engine.state import State
from cardtable.runtime.jit import jitable

TRAITS = 56
MOST_CHOICES = 17


@jitable
def write_traits(state: State, cards: int, rows: Row, first: int) -> int:
    """Fill a row for each of `cards`, lowest first, from row `first` on. Return the next row."""
    while cards:
        card, row = lowest(cards), rows[first]
        _write_effect(
            state, card, row, _write_rank(state, card, row, _write_kind(state, card, row))
        )
        cards &= cards - 1
        first += 1
    return first


@jitable
def _write_kind(state: State, card: int, row: Row) -> int:
    """Its suit, and how it stands to the queen and the jack."""
    bit, suit, jack = 1 << card, suit_of(card), JACK * state.jack
    hand, out = state.hands[state.turn] & suit, unseen(state, state.turn) & suit
    flags = (
        card < 13,
        13 <= card < 26,
        26 <= card < 39,
        card >= 39,
        bit == QUEEN,
        bit & HIGH_SPADES != 0 and out & QUEEN != 0,
        bit < QUEEN and out & QUEEN != 0,
        hand & QUEEN != 0,
        bit == jack,
        bit > jack and (hand | out) & jack != 0,
        hand & jack != 0,
        not state.is_passing and bit & state.passed[giver(state, state.turn)] != 0,
    )
    return write_flags(row, 0, flags)


@jitable
def _write_rank(state: State, card: int, row: Row, at: int) -> int:
    """Its place among the live cards of its suit, and the holding that it leaves behind."""
    bit, suit = 1 << card, suit_of(card)
    hand, out = state.hands[state.turn] & suit, unseen(state, state.turn) & suit
    above, below = count(out & -bit), count(out & bit - 1)
    mine_above, mine_below = count(hand & -bit) - 1, count(hand & bit - 1)
    known = state.passed[state.turn] & (out | suit * state.is_passing)
    at = write(row, at, (2 * (card % 13), 3 * above, 3 * below, 5 * mine_above, 5 * mine_below))
    at = write(row, at, (8 * count(known & -bit), 8 * count(known & bit - 1)))
    at = write_flags(row, at, (above == 0, above == 1, below == 0, below == 1, below == 2))
    at = write_flags(row, at, (mine_above == 0, mine_below == 0, out == 0, count(out) <= 3))
    return write_holding(row, at, hand ^ bit, out)


@jitable
def _write_effect(state: State, card: int, row: Row, at: int) -> None:
    """What it does to the trick, given who is still to play."""
    for rest in range(at, TRAITS):
        row[rest] = 0
    if state.is_passing:
        write_flags(row, at, (True,))
        return
    bit, seat = 1 << card, state.turn
    led = state.led if state.table else suit_of(card)
    is_ahead, table = bit & led > state.top, state.table | bit
    behind = state.players - count(table)
    voids = may_duck = may_beat = may_drop = 0
    for step in range(1, behind + 1):
        cards = may_hold(state, seat, seat_after(state, seat, step))
        voids += cards & led == 0
        may_duck += cards & led & bit - 1 != 0
        may_beat += cards & led & -bit != 0
        may_drop |= cards & QUEEN if cards & led == 0 or bit & HIGH_SPADES else 0
    gathered = state.gone & ~state.table & POINT_CARDS
    has_all = state.table != 0 and state.taken[state.winner] & POINT_CARDS == gathered
    flags = (
        False,
        state.table == 0,
        bit & led == 0,
        bit & led != 0 and not is_ahead,
        bit & led != 0 and not is_ahead and state.hands[seat] & state.top - 1 < 2 * bit,
        not is_ahead and bit & POINT_CARDS != 0 and has_all,
        not is_ahead and bit & POINT_CARDS != 0 and gathered != 0 and not has_all,
        bit & state.breakers != 0 and state.gone & state.breakers == 0,
    )
    at = write_flags(row, at, flags)
    if is_ahead:
        at = write_flags(row, at, (True, behind == 0, may_beat == 0, may_drop != 0))
        at = write_flags(row, at, (table & QUEEN != 0, table & JACK * state.jack != 0))
        at = write_flags(row, at, (table & POINT_CARDS != 0, state.gone == state.table))
        write(row, at, (8 * count(table & HEARTS), 12 * voids, 6 * may_duck, 6 * may_beat))
