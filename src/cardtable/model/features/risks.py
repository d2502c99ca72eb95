"""What the `Marginals` mean for the seat to play: who is short of what, and how a card would fare.

These features are zero during the pass.
"""

from typing import NamedTuple

import numpy as np

from cardtable.engine.bits import CLUBS, count, highest, lowest, nth, suit_of
from cardtable.engine.rules import seat_after
from cardtable.engine.state import State
from cardtable.model.features import card, position
from cardtable.model.features.rows import (
    SEAT_NAMES,
    SUIT_NAMES,
    Bytes,
    Floats,
    Row,
    for_each,
    names,
    write,
)
from cardtable.model.marginals import Marginals
from cardtable.model.points import can_shoot, catchers, gathered
from cardtable.runtime.kernels.jit import jitable, jitable_with
from cardtable.runtime.kernels.vector import LANES, Vector, lanes_of, load, store, where

SURE = 32  # a chance of one, as a feature
_CERTAIN = np.float32(1)  # Python and a kernel round alike if both numbers are of this kind.


class Risk(NamedTuple):
    """How each card, once winning, would fare against some seats that duck where they can."""

    wins: Vector
    cannot_be_beaten: Vector
    voids: Vector
    wins_with_discards: Vector
    queen_drops: Vector
    wins_with_queen: Vector
    queen_is_forced: Vector
    shooter_can_beat: Vector
    partner_can_beat: Vector


class Suit(NamedTuple):
    """One suit of another seat."""

    expected_length: int
    void_chance: int
    cannot_duck_our_lowest: int
    can_beat_our_highest: int


class Honours(NamedTuple):
    """Another seat's chances of the cards that matter most."""

    queen_chance: int
    expected_catchers: int
    jack_chance: int


_RISK = names(Risk)
_OUR_CARDS = for_each(SUIT_NAMES, for_each(["lowest", "highest"], _RISK))
_THEIRS = (*for_each(SUIT_NAMES, names(Suit)), *names(Honours))
POSITION_FEATURES = (*position.FEATURES, *_OUR_CARDS, *for_each(SEAT_NAMES[1:], _THEIRS))
CARD_FEATURES = (*card.FEATURES, *for_each(["now", "if_led", "lowest_left"], _RISK))
RISK_SIZE, _POSITION_AT, _CARD_AT = len(_RISK), len(position.FEATURES), len(card.FEATURES)


def blank_tables() -> Bytes:
    """Room for `write_risks`."""
    return np.zeros((2, RISK_SIZE, LANES), np.int8)


@jitable
def write_risks(
    state: State, marginals: Marginals, options: int, tables: Bytes, features: Row, cards: Row
) -> None:
    """What follows the position's own features, and each option's."""
    hand, if_led, now = state.hands[state.turn], tables[0], tables[1 if state.table else 0]
    _tabulate(state, marginals, state.players - 1, if_led)
    if state.table and options & state.led > state.top:
        _tabulate(state, marginals, state.players - 1 - count(state.table), now)
    _write_position(state, marginals, if_led, features)
    for option in range(count(options)):
        number, row = nth(options, option), cards[option]
        if not state.table or 1 << number & state.led > state.top:
            _copy(now, number, row, _CARD_AT)
        _copy(if_led, number, row, _CARD_AT + RISK_SIZE)
        left = hand & suit_of(number) & ~(1 << number)
        if left:
            _copy(if_led, lowest(left), row, _CARD_AT + 2 * RISK_SIZE)


@jitable
def _write_position(state: State, marginals: Marginals, if_led: Bytes, row: Row) -> None:
    hand, at = state.hands[state.turn], _POSITION_AT
    for index in range(4):
        own = hand & CLUBS << 13 * index
        if own:
            _copy(if_led, lowest(own), row, at)
            _copy(if_led, highest(own), row, at + RISK_SIZE)
        at += 2 * RISK_SIZE
    for other in range(state.players - 1):
        for index in range(4):
            at = write(row, at, _suit(marginals, other, 13 * index, hand & CLUBS << 13 * index))
        holds = marginals.holds[other]
        honours = Honours(
            queen_chance=int(SURE * _expected(holds, state.queen)),
            expected_catchers=min(int(SURE / 2 * _expected(holds, catchers(state))), 2 * SURE),
            jack_chance=int(SURE * _expected(holds, state.jack)),
        )
        at = write(row, at, honours)


@jitable
def _copy(table: Bytes, number: int, row: Row, at: int) -> None:
    for feature in range(RISK_SIZE):
        row[at + feature] = table[feature, number]


@jitable_with()
def _tabulate(state: State, marginals: Marginals, others: int, table: Bytes) -> None:
    """Write the `Risk` of every card, by feature, with so many `others` still to play."""
    queen, none = lowest(state.queen | 1 << 51), load(marginals.holds, 0) * 0
    in_her_suit, catches = lanes_of(state.queen_suit), where(lanes_of(catchers(state)), 1, none)
    wins = unbeaten = none + 1
    voids = drops = forced = shooter = partner = none
    for other in range(others):
        none_below, none_above = (
            load(marginals.none_below, other),
            load(marginals.none_above, other),
        )
        void = none_below * none_above
        wins, unbeaten, voids = (
            wins * (1 - (none_below - void)),
            unbeaten * none_above,
            voids + void,
        )
        if state.queen:
            holds_queen = marginals.holds[other, queen]
            drops = drops + where(in_her_suit, catches, void) * holds_queen
            forced = forced + holds_queen * marginals.none_below[other, queen]
        if other + 1 == state.partner_offset:
            partner = 1 - none_above
        elif gathered(state) and can_shoot(state, seat_after(state, state.turn, other + 1)):
            shooter = 1 - none_above
    risk = Risk(
        wins=SURE * wins,
        cannot_be_beaten=SURE * unbeaten,
        voids=SURE / 2 * voids,
        wins_with_discards=SURE / 2 * wins * voids,
        queen_drops=2 * SURE * drops,
        wins_with_queen=3 * SURE * wins * drops,
        queen_is_forced=where(lanes_of(state.queen_suit & state.queen - 1), 2 * SURE * forced, 0),
        shooter_can_beat=SURE * shooter,
        partner_can_beat=SURE * partner,
    )
    for feature in range(RISK_SIZE):
        store(table, feature, risk[feature])


@jitable
def _suit(marginals: Marginals, other: int, two: int, own: int) -> Suit:
    holds, none_below = marginals.holds[other], marginals.none_below[other]
    none_above, length = marginals.none_above[other], holds[two]
    for rank in range(1, 13):
        length += holds[two + rank]
    cannot_duck = none_below[lowest(own)] if own else 0.0
    can_beat = _CERTAIN - none_above[highest(own)] if own else 0.0
    return Suit(
        expected_length=int(SURE / 4 * length),
        void_chance=int(SURE * ((_CERTAIN - holds[two]) * none_above[two])),
        cannot_duck_our_lowest=int(SURE * cannot_duck),
        can_beat_our_highest=int(SURE * can_beat),
    )


@jitable
def _expected(holds: Floats, cards: int) -> np.float32:
    total = np.float32(0)
    while cards:
        total += holds[lowest(cards)]
        cards &= cards - 1
    return total
