"""Observation version 2, for every rule and size of table. It is frozen."""

from typing import NamedTuple

from cardtable.engine.bits import ALL, CLUBS, HEARTS, Integers, count
from cardtable.engine.rules import seat_after
from cardtable.engine.scoring import points, side_taken
from cardtable.engine.state import State, States
from cardtable.env.observations.version1 import write_planes, write_suits
from cardtable.model.features.rows import ONE, Bytes, Row, write
from cardtable.runtime.kernels.jit import jitable, kernel

SEATS, PLANES, FEATURES, LIMITS = 6, 29, 160, (-8.0, 8.0)
_SEAT_SIZE = 8


class _Seat(NamedTuple):
    is_present: bool
    gets_our_pass: bool
    is_partner: bool
    is_opener: bool
    is_winning: bool
    has_played: bool
    can_shoot: bool
    share_of_points: int


class _Table(NamedTuple):
    is_passing: bool
    is_first_trick: bool
    is_leading: bool
    is_last: bool
    hearts_are_barred: bool
    picks_left: int
    hand_size: int


class _Rules(NamedTuple):
    pass_size: int
    opens_with_any_club: bool
    opens_after_dealer: bool
    safe_first_trick: bool
    break_hearts: bool
    queen_breaks: bool
    forced_queen: bool
    has_moon: bool
    moon_adds: bool
    moon_is_best: bool
    sun: bool
    clean_bonus: bool
    partners: bool


@jitable
def observe(state: State, seat: int, planes: Row, features: Row) -> None:
    """Write what `seat` knows in rows of zeros."""
    at = write_planes(state, seat, SEATS, planes)
    for step in range(state.players):
        other = seat_after(state, seat, step)
        planes[at + step], planes[at + SEATS + step] = state.taken[other], state.lacks[other]
        write(features, 52 + step * _SEAT_SIZE, _seat(state, other, step))
    for card in range(52):
        features[card] = state.values[card]
    at = write_suits(state, seat, features, 52 + SEATS * _SEAT_SIZE)
    write(features, write(features, at, _table(state, seat)), _rules(state))


@kernel
def observe_all(states: States, planes: Integers, features: Bytes) -> None:
    """`observe`, for the seat to move in each state."""
    for row in range(len(states)):
        observe(states[row], states[row].turn, planes[row], features[row])


@jitable
def _seat(state: State, seat: int, step: int) -> _Seat:
    lost = state.gone & ~state.table & state.penalties & ~side_taken(state, seat)
    is_opener_known = state.gone != 0 or state.opening_card == 0
    return _Seat(
        is_present=True,
        gets_our_pass=state.pass_offset == step,
        is_partner=step != 0 and step == state.partner_offset,
        is_opener=is_opener_known and state.opener == seat,
        is_winning=state.table != 0 and state.winner == seat,
        has_played=state.played[seat] & state.table != 0,
        can_shoot=state.moon_points != 0 and lost == 0,
        share_of_points=4 * ONE * points(state, seat) // state.stake,
    )


@jitable
def _table(state: State, seat: int) -> _Table:
    return _Table(
        is_passing=state.is_passing != 0,
        is_first_trick=state.gone == state.table,
        is_leading=state.table == 0,
        is_last=count(state.table) == state.players - 1,
        hearts_are_barred=state.guarded != 0 and state.gone & state.breakers == 0,
        picks_left=8 * (state.pass_size - count(state.passed[seat])) * state.is_passing,
        hand_size=2 * count(state.hands[seat]),
    )


@jitable
def _rules(state: State) -> _Rules:
    return _Rules(
        pass_size=8 * state.pass_size,
        opens_with_any_club=state.openings == CLUBS,
        opens_after_dealer=state.openings == ALL,
        safe_first_trick=state.unsafe != 0,
        break_hearts=state.guarded != 0,
        queen_breaks=state.breakers != HEARTS,
        forced_queen=state.spared == 0,
        has_moon=state.moon_points != 0,
        moon_adds=state.moon_points != 0 and state.moon_adds != 0,
        moon_is_best=state.moon_is_best != 0,
        sun=state.sun_points > state.moon_points,
        clean_bonus=state.clean_bonus != 0,
        partners=state.partner_offset != 0,
    )
