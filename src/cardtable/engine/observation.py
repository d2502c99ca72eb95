"""A position as a network reads it: sets of cards ("planes") and small numbers ("facts").

Seats come in clockwise order from the observer's. `docs/environment.md` lists the layout; the
shipped weights and the learning environment's version both depend on it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import CLUBS, HEARTS, JACK, POINT_CARDS, QUEEN, count
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import giver, legal, seat_after
from cardtable.engine.stakes import deals_to_go, standing, urgency, win_chance
from cardtable.engine.state import SEATS, State
from cardtable.jit import jitable

PLANES = 20
OPEN_PLANES = 14
_SEAT_FACTS, _SUIT_FACTS, _TABLE_FACTS = 18, 5, 18
FACTS = SEATS * _SEAT_FACTS + 4 * _SUIT_FACTS + _TABLE_FACTS
ONE = 16
"""Facts are bytes that count sixteenths."""
_MOST_POINTS = 48  # gaps in the totals are cut off here

Row = Any  # a list from Python, an array in a kernel
Observations = tuple[NDArray[np.int64], NDArray[np.int8]]
"""The planes and the facts of a batch of positions."""


def observe(state: State, seat: int) -> Observations:
    """What `seat` knows, as a batch of one, with no compiling."""
    planes, facts = [0] * PLANES, [0] * FACTS
    write_planes(state, seat, planes)
    write_facts(state, seat, facts)
    return np.array([planes], np.int64), np.array([facts], np.int8)


def to_bits(masks: NDArray[np.int64]) -> NDArray[np.uint8]:
    """Sets of cards as 52 zeros and ones each."""
    octets = masks.astype("<i8", copy=False)[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little")


def to_inputs(planes: NDArray[np.int64], facts: NDArray[np.int8]) -> NDArray[np.float32]:
    """One row of floats for each position: 52 for each plane, then the facts."""
    bits = to_bits(planes).reshape(len(planes), 52 * planes.shape[1])
    return np.concatenate([bits, facts * np.float32(1 / ONE)], axis=1, dtype=np.float32)


@jitable
def _write(row: Row, at: int, values: tuple[int, ...]) -> int:
    for value in values:
        row[at] = value
        at += 1
    return at


@jitable
def _ranked(cards: int, live: int) -> tuple[int, int]:
    """`cards` by their places among the `live` cards of each suit: from below, and from above."""
    from_below = from_above = 0
    for shift in range(0, 52, 13):
        suit, own = live & CLUBS << shift, cards & CLUBS << shift
        while own:
            place = count(suit & (own & -own) - 1)
            from_below |= 1 << shift + place
            from_above |= 1 << shift + count(suit) - 1 - place
            own &= own - 1
    return from_below, from_above


@jitable
def _extremes(hand: int, out: int) -> tuple[int, int]:
    """The cards of `hand` that are above, and those below, all of their suit that are `out`."""
    masters = duckers = 0
    for shift in range(0, 52, 13):
        suit, cards = out & CLUBS << shift, hand & CLUBS << shift
        duckers |= cards & (suit & -suit) - 1
        while cards and cards & -cards < suit:
            cards &= cards - 1
        masters |= cards
    return masters, duckers


@jitable
def _beaters(state: State) -> int:
    return state.led & -(state.top << 1)


@jitable
def write_planes(state: State, seat: int, planes: Row) -> None:
    """The sets of cards that `seat` knows of."""
    hand, out = state.hands[seat], unseen(state, seat)
    received = 0 if state.is_passing else state.passed[giver(state, seat)]
    playable = legal(state) if seat == state.turn else 0
    at = _write(planes, 0, (hand, playable, out, state.passed[seat], received))
    for step in range(1, SEATS):
        other = seat_after(state, seat, step)
        at = _write(planes, at, (state.played[other] if step < state.players else 0,))
    at = _write(planes, at, (state.table, state.top, (hand | out) & _beaters(state)))
    at = _write(planes, at, (state.leads, state.discards, state.overtakes, state.closers))
    at = _write(planes, at, _extremes(hand, out))
    _write(planes, at, _ranked(hand, hand | out))


@jitable
def write_open_planes(state: State, planes: Row) -> None:
    """Every hand, for the critic, from the seat to move. It sees sampled deals, never the real."""
    live = moved = 0
    for seat in range(state.players):
        live |= state.hands[seat] | state.passed[seat] & ~state.gone
        moved |= state.passed[seat] & ~state.gone
    at = 0
    for step in range(SEATS):
        hand = 0
        if step < state.players:
            seat = seat_after(state, state.turn, step)
            hand = state.hands[seat] | (state.passed[giver(state, seat)] if state.is_passing else 0)
        at = _write(planes, at, (hand, _ranked(hand, live)[0]))
    _write(planes, at, (moved, state.table, state.top, live & _beaters(state)))


@jitable
def write_facts(state: State, seat: int, facts: Row) -> None:
    """The numbers that `seat` knows: of each seat, of each suit, and of the table."""
    weight = urgency(state)
    for at in range(FACTS):
        facts[at] = 0
    for step in range(state.players):
        at = _write_seat(state, seat, step, facts, step * _SEAT_FACTS)
        if weight:
            _write_standing(state, seat_after(state, seat, step), facts, at)
    at = SEATS * _SEAT_FACTS
    for shift in range(0, 52, 13):
        suit = CLUBS << shift
        held, out = count(state.hands[seat] & suit), count(unseen(state, seat) & suit)
        at = _write(facts, at, (4 * held, 3 * out, ONE * (held == 0), ONE * (held == 1)))
        at = _write(facts, at, (ONE * (state.led == suit),))
    at = _write_table(state, seat, facts, at)
    if weight:
        to_go = int(4 * deals_to_go(state, False))
        _write(facts, at, (int(ONE * weight), to_go, ONE * (state.deals_left == 1)))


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
    for flag in flags:
        at = _write(facts, at, (ONE * flag,))
    for shift in range(0, 52, 13):
        at = _write(facts, at, (ONE * (lacks >> shift & 1),))
    return _write(facts, at, (3 * count(taken & HEARTS),))


@jitable
def _write_standing(state: State, seat: int, facts: Row, at: int) -> None:
    own, best_rival = standing(state, seat), standing(state, seat_after(state, seat, 1))
    for step in range(2, state.players):
        best_rival = min(best_rival, standing(state, seat_after(state, seat, step)))
    behind = max(-_MOST_POINTS, min(own - best_rival, _MOST_POINTS))
    room = max(0, min(state.target - own, _MOST_POINTS)) if state.target else _MOST_POINTS
    chance = int(2 * ONE * win_chance(state, seat, False))
    _write(facts, at, (behind, _MOST_POINTS - room, ONE * (room == 0), chance))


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
    )
    for flag in flags:
        at = _write(facts, at, (ONE * flag,))
    hearts_out = count(HEARTS & ~state.gone)
    sizes = (8 * picks, 2 * count(state.hands[seat]), 8 * count(state.table & HEARTS), hearts_out)
    return _write(facts, at, sizes)
