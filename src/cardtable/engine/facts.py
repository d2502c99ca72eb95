"""Small numbers that sum up a position: of each seat, of each suit, and of the table."""

from typing import Any

from cardtable.engine.bits import CLUBS, HEARTS, HIGH_SPADES, JACK, POINT_CARDS, QUEEN, count
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import seat_after, whole_hand
from cardtable.engine.stakes import behind, deals_to_go, standing, urgency, win_chance
from cardtable.engine.state import SEATS, State
from cardtable.runtime.jit import jitable

SEAT_FACTS, _SUIT_FACTS, _TABLE_FACTS, _HAND_FACTS = 18, 10, 22, 40
FACTS = SEATS * SEAT_FACTS + 4 * _SUIT_FACTS + _TABLE_FACTS
OPEN_FACTS = FACTS + SEATS * _HAND_FACTS
ONE = 16
"""Facts are bytes that count sixteenths."""
_MOST_POINTS = 48  # gaps in the totals are cut off here

Row = Any  # a list from Python, an array in a kernel


@jitable
def write(row: Row, at: int, values: tuple[int, ...]) -> int:
    """Put `values` in `row` from `at` on, and return where the next would go."""
    for value in values:
        row[at] = value
        at += 1
    return at


@jitable
def write_flags(row: Row, at: int, flags: tuple[bool, ...]) -> int:
    """`write`, for facts that are true or false."""
    for flag in flags:
        row[at] = ONE * flag
        at += 1
    return at


@jitable
def write_holding(row: Row, at: int, own: int, out: int) -> int:
    """Eight facts on how one suit of a hand stands against the cards of it that are `out`."""
    second = own & own - 1
    masters = own
    while masters and masters & -masters < out:
        masters &= masters - 1
    at = write(row, at, (4 * count(own), ONE * (own == 0), ONE * (count(own) == 1)))
    at = write(row, at, (_exposure(own, out), _exposure(second, out)))
    at = write(row, at, (8 * count(masters), 8 * count(own & (out & -out) - 1)))
    pairs, outranked = count(own) * count(out), 0
    while own:
        outranked += count(out & (own & -own) - 1)
        own &= own - 1
    return write(row, at, (ONE * outranked // max(pairs, 1),))


@jitable
def _exposure(own: int, out: int) -> int:
    """The share of the cards `out` that could duck under the lowest of `own`."""
    return ONE * count(out & (own & -own) - 1) // max(count(out), 1) if own else 0


@jitable
def write_facts(state: State, seat: int, facts: Row) -> None:
    """The numbers that `seat` knows: of each seat, of each suit, and of the table."""
    weight = urgency(state)
    for at in range(FACTS):
        facts[at] = 0
    for step in range(state.players):
        at = _write_seat(state, seat, step, facts, step * SEAT_FACTS)
        if weight:
            _write_standing(state, seat_after(state, seat, step), facts, at)
    at = SEATS * SEAT_FACTS
    for shift in range(0, 52, 13):
        suit = CLUBS << shift
        out = unseen(state, seat) & suit
        at = write_holding(facts, at, state.hands[seat] & suit, out)
        at = write(facts, at, (3 * count(out), ONE * (state.led == suit)))
    at = _write_table(state, seat, facts, at)
    if weight:
        to_go = int(4 * deals_to_go(state, False))
        write(facts, at, (int(ONE * weight), to_go, ONE * (state.deals_left == 1)))


@jitable
def _write_seat(state: State, seat: int, step: int, facts: Row, at: int) -> int:
    other = seat_after(state, seat, step)
    taken, lacks = state.taken[other], state.lacks[other]
    gathered = state.gone & ~state.table & POINT_CARDS
    flags = (
        True,
        state.pass_offset == step,
        state.table != 0 and state.winner == other,
        state.played[other] & state.table != 0,
        taken & POINT_CARDS != 0,
        taken & POINT_CARDS == gathered,  # can still shoot the moon
        taken & QUEEN != 0,
        taken & JACK * state.jack != 0,
        lacks & state.led != 0,
    )
    at = write_flags(facts, at, flags)
    for shift in range(0, 52, 13):
        at = write(facts, at, (ONE * (lacks >> shift & 1),))
    return write(facts, at, (3 * count(taken & HEARTS),))


@jitable
def _write_standing(state: State, seat: int, facts: Row, at: int) -> None:
    own = standing(state, seat)
    gap = max(-_MOST_POINTS, min(behind(state, seat), _MOST_POINTS))
    room = max(0, min(state.target - own, _MOST_POINTS)) if state.target else _MOST_POINTS
    chance = int(2 * ONE * win_chance(state, seat, False))
    write(facts, at, (gap, _MOST_POINTS - room, ONE * (room == 0), chance))


@jitable
def _write_table(state: State, seat: int, facts: Row, at: int) -> int:
    picks = count(state.passed[seat]) if state.is_passing else 0
    flags = (
        state.is_passing != 0,
        state.gone == state.table,
        state.table == 0,
        count(state.table) == state.players - 1,
        state.guarded != 0 and state.gone & state.breakers == 0,
        state.unsafe != 0,
        state.breakers & QUEEN != 0,
        state.jack != 0,
        state.moon_adds != 0,
        state.table & QUEEN != 0,
        state.table & JACK * state.jack != 0,
        state.hands[seat] & QUEEN != 0,
        unseen(state, seat) & QUEEN != 0,
        state.hands[seat] & JACK * state.jack != 0,
        unseen(state, seat) & JACK * state.jack != 0,
    )
    at = write_flags(facts, at, flags)
    hearts_out = count(HEARTS & ~state.gone)
    sizes = (8 * picks, 2 * count(state.hands[seat]), 8 * count(state.table & HEARTS), hearts_out)
    return write(facts, at, sizes)


@jitable
def write_open_facts(state: State, facts: Row) -> None:
    """The facts of the seat to move, and then of every hand: for the critic."""
    write_facts(state, state.turn, facts)
    live = 0
    for seat in range(state.players):
        live |= whole_hand(state, seat)
    for at in range(FACTS, OPEN_FACTS):
        facts[at] = 0
    at = FACTS
    for step in range(state.players):
        hand = whole_hand(state, seat_after(state, state.turn, step))
        for shift in range(0, 52, 13):
            at = write_holding(facts, at, hand & CLUBS << shift, live & ~hand & CLUBS << shift)
        following = hand & state.led
        flags = (
            hand & QUEEN != 0,
            hand & QUEEN != 0 and count(hand >> 39) <= 3,  # with few spades to hide behind
            hand & HIGH_SPADES != 0 and live & ~hand & QUEEN != 0,
            hand & JACK * state.jack != 0,
            state.led != 0 and following == 0,
            following > state.top,
            following & -following > state.top,
            hand & QUEEN != 0 and following == 0,
        )
        at = write_flags(facts, at, flags)
