"""What the belief network reads: each play of the other seats, and the cards that it bears on.

A play says most about the cards that were not played instead. Whoever ducks with the five under
the ten is unlikely to hold the eight. So a play is described by facts, and by a few sets of
cards, such as those between it and the card that was winning. The network learns what each
kind of play says about each kind of set.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import (
    ALL,
    HEARTS,
    HIGH_SPADES,
    JACK,
    PACKS,
    POINT_CARDS,
    QUEEN,
    count,
    lowest,
    nth,
    suit_of,
)
from cardtable.engine.facts import FACTS, ONE, SEAT_FACTS, Row, write, write_facts, write_flags
from cardtable.engine.knowledge import hand_size, may_hold, move, unseen
from cardtable.engine.rules import barred, forget_plays, giver, seat_after
from cardtable.engine.stakes import urgency
from cardtable.engine.state import State, States
from cardtable.hearts.rules import PASS_SIZE
from cardtable.runtime.jit import jitable, kernel

CARD_FACTS = 25
HOLDER_FACTS = SEAT_FACTS + 14 + FACTS
PLAY_FACTS = 36
BEARINGS = 8
_TWOS = 1 | 1 << 13 | 1 << 26 | 1 << 39

Array = Any  # NumPy's, or in training PyTorch's


class Clues(NamedTuple):
    """A batch of positions, by position and then by holder, clockwise from the seat to move.

    Cards are the unseen ones, lowest first. Plays are the three cards received from that holder,
    if any, and then one for each trick.
    """

    holders: Array  # fact
    cards: Array  # card, fact; the first four are its suit, if the holder may have it
    plays: Array  # play, fact
    bearings: Array  # card, kind of set, play: whether the card is in that set of that play


def gather_clues(states: States, orders: NDArray[np.int64]) -> Clues:
    """The clues for the seat to move, once each state has had its row of cards played afresh.

    The states are left there. They must have one number of players.
    """
    players, played = int(states["players"][0]), orders.shape[1]
    hidden = (count(PACKS[players]) - played) * (players - 1)
    cards, plays = hidden // players, PASS_SIZE + played // players + 1
    shapes = (HOLDER_FACTS,), (cards, CARD_FACTS), (plays, PLAY_FACTS), (cards, BEARINGS, plays)
    clues = Clues(*(np.zeros((len(states), players - 1, *shape), np.int8) for shape in shapes))
    _gather(states, orders, clues)
    return Clues(*(array * np.float32(1 / ONE) for array in clues))


@kernel
def _gather(states: States, orders: NDArray[np.int64], clues: Clues) -> None:
    for row in range(len(states)):
        state, order = states[row], orders[row]
        _rewind(state, order)
        for card in order:
            move(state, card)
        seat, hidden = state.turn, unseen(state, state.turn)
        for index in range(state.players - 1):
            _write_holder(state, index + 1, clues.holders[row, index])
            for at in range(count(hidden)):
                _write_card(state, index + 1, nth(hidden, at), clues.cards[row, index, at])
        _rewind(state, order)
        source = giver(state, seat)
        for at in range(count(state.passed[source]) + len(order)):
            before = at - count(state.passed[source])
            is_pass = before < 0
            card = nth(state.passed[source], at) if is_pass else order[before]
            index = ((source if is_pass else state.turn) - seat) % state.players - 1
            slot = at if is_pass else PASS_SIZE + before // state.players
            if index >= 0:
                _write_play(state, seat, card, is_pass, clues.plays[row, index, slot])
                _write_bearings(state, card, is_pass, hidden, clues.bearings[row, index], slot)
            if not is_pass:
                move(state, card)


@jitable
def _rewind(state: State, order: NDArray[np.int64]) -> None:
    """Take back every card that has been played."""
    for seat in range(state.players):
        state.hands[seat] |= state.played[seat]
        if len(order) and state.hands[seat] >> order[0] & 1:
            state.turn = seat
    forget_plays(state)


@jitable
def _write_holder(state: State, step: int, row: Row) -> None:
    """The facts of the position, and those of the seat that is `step` on from the one to move."""
    other = seat_after(state, state.turn, step)
    write_facts(state, state.turn, row)
    for at in range(SEAT_FACTS):
        row[FACTS + at] = row[step * SEAT_FACTS + at]
    at = write_flags(row, FACTS + SEAT_FACTS, (step == 1, step == 2, step == 3, step == 4))
    at = write_flags(row, at, (other == giver(state, state.turn),))
    at = write(row, at, (2 * hand_size(state, other),))
    for shift in range(0, 52, 13):
        suit = suit_of(shift)
        at = write(row, at, (6 * count(state.played[other] & suit),))
        at = write(row, at, (8 * count(state.passed[state.turn] & state.played[other] & suit),))


@jitable
def _write_kind(state: State, card: int, row: Row) -> int:
    """Fifteen facts: a card's suit, and its place among those of the suit yet to be played."""
    bit, live = 1 << card, ~state.gone
    rivals = live & suit_of(card) & ~bit
    above, below = count(rivals & -bit), count(rivals & bit - 1)
    at = write_flags(row, 0, (card < 13, 13 <= card < 26, 26 <= card < 39, card >= 39))
    is_near_queen = bit & HIGH_SPADES != 0 and live & QUEEN != 0
    at = write_flags(row, at, (bit == QUEEN, is_near_queen, bit < QUEEN and rivals & QUEEN != 0))
    jack = JACK * state.jack
    at = write_flags(row, at, (bit == jack, bit > jack and rivals & jack != 0))
    at = write_flags(row, at, (above == 0, below == 0, below == 1))
    return write(row, at, (3 * (card % 13) - 18, 4 * above, 4 * below))


@jitable
def _write_card(state: State, step: int, card: int, row: Row) -> None:
    """An unseen card, and what is known of its suit in the hand that is `step` on."""
    seat, bit, suit = state.turn, 1 << card, suit_of(card)
    other, out = seat_after(state, seat, step), unseen(state, seat) & suit
    if not may_hold(state, seat, other) & bit:
        return
    holders = 0
    for each in range(1, state.players):
        holders += may_hold(state, seat, seat_after(state, seat, each)) & bit != 0
    passed = state.passed[seat] if step == state.pass_offset else 0
    at = _write_kind(state, card, row)
    at = write_flags(row, at, (holders == 1, holders == 2, passed & bit != 0, out & bit - 1 == 0))
    at = write(row, at, (4 * count(out & -bit), 4 * count(out & bit - 1), 8 * count(passed & suit)))
    received = state.passed[other] if other == giver(state, seat) else 0
    shown = 8 * count(state.played[other] & suit), 8 * count(received & suit)
    write(row, write(row, at, shown), (8 * count(state.discards & state.played[other] & suit),))


@jitable
def _write_play(state: State, observer: int, card: int, is_pass: bool, row: Row) -> None:
    """A card that the seat to move is about to play, or else one that `observer` was passed."""
    at = _write_kind(state, card, row)
    if is_pass:
        write_flags(row, at, (True,))
        return
    bit, taken = 1 << card, state.taken[state.turn] & POINT_CARDS
    gathered = state.gone & ~state.table & POINT_CARDS
    flags = (
        False,
        state.table == 0,
        state.table != 0 and bit & state.led == 0,
        bit & state.led != 0 and bit < state.top,
        bit & state.led != 0 and bit > state.top,
        count(state.table) == state.players - 1,
        state.gone == state.table,
        state.table & QUEEN != 0,
        state.table & JACK * state.jack != 0,
        state.gone & QUEEN == 0,
        state.top & HIGH_SPADES != 0,
        gathered == 0,
        gathered != 0 and taken == gathered,
        gathered != 0 and state.table != 0 and state.taken[state.winner] & gathered == gathered,
        bit & state.passed[observer] != 0,
        state.gone & state.breakers == 0,
    )
    at = write_flags(row, at, flags)
    at = write(row, at, (8 * count(state.table), 8 * count(state.table & HEARTS)))
    at = write(row, at, (count(state.gone) // 2, 2 * count(gathered)))
    write(row, at, (int(ONE * urgency(state)),))


@jitable
def _write_bearings(
    state: State, card: int, is_pass: bool, hidden: int, rows: Row, slot: int
) -> None:
    """Mark the `hidden` cards by how they stood to `card`, as other choices for that play."""
    bit, suit = 1 << card, suit_of(card)
    top = state.top if bit & state.led else 0
    others = ALL & ~suit if is_pass else 0 if top or not state.gone else ~suit & ~barred(state)
    live_above, live_below = suit & ~state.gone & -2 * bit, suit & ~state.gone & bit - 1
    next_below = 1 << nth(live_below, count(live_below) - 1) if live_below else 0
    outranked = _TWOS * ((1 << card % 13) - 1)
    sets = (
        live_above,
        live_below,
        (live_above & -live_above) | next_below,
        max(bit, top) - min(bit, top) if top else 0,
        suit & -top,
        others & ~outranked,
        others & outranked,
        ALL,
    )
    for at in range(count(hidden)):
        for kind, cards in enumerate(sets):
            rows[at, kind, slot] = ONE * (cards >> lowest(hidden) & 1)
        hidden &= hidden - 1
