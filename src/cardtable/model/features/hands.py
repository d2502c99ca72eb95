"""Every hand, for the critic. It sees deals that were sampled or self-played, never a real one."""

from typing import NamedTuple

from cardtable.engine.bits import CLUBS, count, nth
from cardtable.engine.rules import seat_after, whole_hand
from cardtable.engine.state import SEATS, State
from cardtable.model.features import position
from cardtable.model.features.holding import Holding, holding
from cardtable.model.features.rows import SEAT_NAMES, SUIT_NAMES, Row, for_each, names, write
from cardtable.model.points import catchers, plain_points
from cardtable.runtime.kernels.jit import jitable


class Planes(NamedTuple):
    """The sets of cards that follow the hands."""

    top: int
    table: int
    passed: int


class Suit(NamedTuple):
    """What one suit of a hand costs, and the rounds it wins if all play from the bottom."""

    plain_points: int
    wins_first_round: bool
    wins_second_round: bool
    wins_third_round: bool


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
    wins_if_all_duck: bool
    has_no_exit: bool
    exits: int


PLANES = (*for_each(SEAT_NAMES, ["hand"]), *names(Planes))
_HAND_FEATURES = (*for_each(SUIT_NAMES, names(Holding, Suit)), *names(Hand))
FEATURES = (*position.FEATURES, *for_each(SEAT_NAMES, _HAND_FEATURES))
_FIRST = len(position.FEATURES)


@jitable
def write_hands(state: State, planes: Row, features: Row) -> None:
    """The `PLANES`, and in a row of zeros the `FEATURES`."""
    position.write_features(state, features)
    live = passed = 0
    for step in range(SEATS):
        planes[step] = 0
    for step in range(state.players):
        hand = whole_hand(state, seat_after(state, state.turn, step))
        planes[step], live, passed = hand, live | hand, passed | state.passed[step]
    write(planes, SEATS, Planes(state.top, state.table, passed & ~state.gone))
    at, top = _FIRST, _top_if_all_duck(state, planes)
    first, second, third = (
        _round_winners(state, planes, 0),
        _round_winners(state, planes, 1),
        _round_winners(state, planes, 2),
    )
    for step in range(state.players):
        hand = planes[step]
        for index in range(4):
            suit = CLUBS << 13 * index
            own, points = hand & suit, plain_points(state, hand & suit, 3)
            at = write(features, at, holding(own, live & ~hand & suit))
            rounds = Suit(points, own & first != 0, own & second != 0, own & third != 0)
            at = write(features, at, rounds)
        at = write(features, at, _hand(state, step, hand, live & ~hand, first, top))


@jitable
def _round_winners(state: State, hands: Row, below: int) -> int:
    """The best card of each suit, if each hand plays the one that has so many `below` it."""
    winners = 0
    for index in range(4):
        best = 0
        for step in range(state.players):
            own = hands[step] & CLUBS << 13 * index
            best = max(best, 1 << nth(own, below) if count(own) > below else 0)
        winners |= best
    return winners


@jitable
def _top_if_all_duck(state: State, hands: Row) -> int:
    """The card that wins the trick, if those still to play follow with their lowest."""
    top = state.top
    for step in range(state.players - count(state.table)):
        following = hands[step] & state.led
        top = max(top, following & -following)
    return top


@jitable
def _hand(state: State, step: int, hand: int, out: int, first_round: int, top: int) -> Hand:
    exits, played = 0, state.played[seat_after(state, state.turn, step)]
    for index in range(4):
        own = hand & CLUBS << 13 * index
        exits += count(own & (first_round & CLUBS << 13 * index) - 1)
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
        wins_if_all_duck=(hand | played) & top != 0,
        has_no_exit=exits == 0,
        exits=4 * exits,
    )
