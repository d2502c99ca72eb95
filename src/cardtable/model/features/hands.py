"""Every hand, for the critic. It sees deals that were sampled or self-played, never a real one."""

from typing import NamedTuple

from cardtable.engine.bits import CLUBS, count
from cardtable.engine.rules import seat_after, whole_hand
from cardtable.engine.state import SEATS, State
from cardtable.model.features import position
from cardtable.model.features.holding import Holding, holding
from cardtable.model.features.rows import SEAT_NAMES, SUIT_NAMES, Row, for_each, names, write
from cardtable.model.points import catchers, plain_points
from cardtable.runtime.jit import jitable


class Planes(NamedTuple):
    """The sets of cards that follow the hands."""

    top: int
    table: int
    passed: int


class Points(NamedTuple):
    """What one suit of a hand costs."""

    plain_points: int


class Hand(NamedTuple):
    """A hand's dangers, and what it can do to the trick."""

    holds_queen: bool
    holds_bare_queen: bool
    can_catch_queen: bool
    holds_jack: bool
    must_discard: bool
    can_overtake: bool
    must_overtake: bool
    can_discard_queen: bool


PLANES = (*for_each(SEAT_NAMES, ["hand"]), *names(Planes))
_HAND_FEATURES = (*for_each(SUIT_NAMES, names(Holding, Points)), *names(Hand))
FEATURES = (*position.FEATURES, *for_each(SEAT_NAMES, _HAND_FEATURES))
_FIRST = len(position.FEATURES)


@jitable
def write_hands(state: State, planes: Row, features: Row) -> None:
    """The `PLANES`, and the `FEATURES` after the position's, in rows of zeros."""
    live = passed = 0
    for step in range(state.players):
        hand = whole_hand(state, seat_after(state, state.turn, step))
        planes[step], live, passed = hand, live | hand, passed | state.passed[step]
    write(planes, SEATS, Planes(state.top, state.table, passed & ~state.gone))
    at = _FIRST
    for step in range(state.players):
        hand = planes[step]
        for index in range(4):
            suit = CLUBS << 13 * index
            at = write(features, at, holding(hand & suit, live & ~hand & suit))
            at = write(features, at, Points(plain_points(state, hand & suit, 3)))
        at = write(features, at, _hand(state, hand, live & ~hand))


@jitable
def _hand(state: State, hand: int, out: int) -> Hand:
    following, holds_queen = hand & state.led, hand & state.queen != 0
    return Hand(
        holds_queen=holds_queen,
        holds_bare_queen=holds_queen & (count(hand & state.queen_suit) <= 3),
        can_catch_queen=(hand & catchers(state) != 0) & (out & state.queen != 0),
        holds_jack=hand & state.jack != 0,
        must_discard=(state.led != 0) & (following == 0),
        can_overtake=following > state.top,
        must_overtake=following & -following > state.top,
        can_discard_queen=holds_queen & (following == 0),
    )
