"""Observation version 1, for the classic game at three to five seats. It is frozen."""

from typing import NamedTuple

from cardtable.engine.bits import CLUBS, HEARTS, SPADE_QUEEN, Integers, count
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import giver, legal, seat_after
from cardtable.engine.state import State, States
from cardtable.model.features.rows import ONE, Bytes, Row, write
from cardtable.runtime.kernels.jit import jitable, kernel

SEATS, PLANES, FEATURES, LIMITS = 5, 16, 152, (0.0, 8.0)
_SEAT_SIZE = 18  # The last four of a seat's, and the last three of the table's, are zero.


class _Cards(NamedTuple):
    hand: int
    unseen: int
    passed: int
    top: int
    legal: int
    table: int
    received: int


class _Plays(NamedTuple):
    leads: int
    discards: int
    overtakes: int
    closers: int


class _Seat(NamedTuple):
    is_present: bool
    gets_our_pass: bool
    is_winning: bool
    has_played: bool
    has_penalty: bool
    can_shoot: bool
    has_queen: bool
    has_jack: bool
    lacks_led_suit: bool
    lacks_two_of_clubs: bool
    lacks_two_of_diamonds: bool
    lacks_two_of_hearts: bool
    lacks_two_of_spades: bool
    hearts: int


class _Suit(NamedTuple):
    length: int
    is_void: bool
    is_singleton: bool
    share_under_lowest: int
    share_under_second: int
    above_all: int
    below_all: int
    share_of_pairs_won: int
    unseen_cards: int
    is_led: bool


class _Table(NamedTuple):
    is_passing: bool
    is_first_trick: bool
    is_leading: bool
    is_last: bool
    hearts_are_barred: bool
    safe_first_trick: bool
    queen_breaks: bool
    jack_scores: bool
    moon_adds: bool
    queen_on_table: bool
    jack_on_table: bool
    holds_queen: bool
    queen_unseen: bool
    holds_jack: bool
    jack_unseen: bool
    picks: int
    hand_size: int
    hearts_on_table: int
    hearts_unplayed: int


@jitable
def observe(state: State, seat: int, planes: Row, features: Row) -> None:
    """Write what `seat` knows in rows of zeros."""
    write_planes(state, seat, SEATS, planes)
    for step in range(state.players):
        write(features, step * _SEAT_SIZE, _seat(state, seat, step))
    write(features, write_suits(state, seat, features, SEATS * _SEAT_SIZE), _table(state, seat))


@kernel
def observe_all(states: States, planes: Integers, features: Bytes) -> None:
    """`observe`, for the seat to move in each state."""
    for row in range(len(states)):
        observe(states[row], states[row].turn, planes[row], features[row])


@jitable
def write_planes(state: State, seat: int, seats: int, planes: Row) -> int:
    """The planes, with room for so many seats. Return where the next would go."""
    cards = _Cards(
        hand=state.hands[seat],
        unseen=unseen(state, seat),
        passed=state.passed[seat],
        top=state.top,
        legal=legal(state) if seat == state.turn else 0,
        table=state.table,
        received=0 if state.is_passing else state.passed[giver(state, seat)],
    )
    at = write(planes, 0, cards)
    for step in range(state.players):
        planes[at + step] = state.played[seat_after(state, seat, step)]
    plays = _Plays(state.leads, state.discards, state.overtakes, state.closers)
    return write(planes, at + seats, plays)


@jitable
def _seat(state: State, observer: int, step: int) -> _Seat:
    seat = seat_after(state, observer, step)
    taken, lacks = state.taken[seat], state.lacks[seat]
    return _Seat(
        is_present=True,
        gets_our_pass=state.pass_offset == step,
        is_winning=state.table != 0 and state.winner == seat,
        has_played=state.played[seat] & state.table != 0,
        has_penalty=taken & state.penalties != 0,
        can_shoot=state.gone & ~state.table & state.penalties & ~taken == 0,
        has_queen=taken & SPADE_QUEEN != 0,
        has_jack=taken & state.bonuses != 0,
        lacks_led_suit=lacks & state.led != 0,
        lacks_two_of_clubs=lacks & 1 != 0,
        lacks_two_of_diamonds=lacks >> 13 & 1 != 0,
        lacks_two_of_hearts=lacks >> 26 & 1 != 0,
        lacks_two_of_spades=lacks >> 39 & 1 != 0,
        hearts=3 * count(taken & HEARTS),
    )


@jitable
def write_suits(state: State, seat: int, features: Row, at: int) -> int:
    """The features of the four suits. Return where the next would go."""
    for index in range(4):
        suit = CLUBS << 13 * index
        own, out = state.hands[seat] & suit, unseen(state, seat) & suit
        rest, above_all, pairs_won = own, 0, 0
        while rest:
            above_all += rest & -rest > out
            pairs_won += count(out & (rest & -rest) - 1)
            rest &= rest - 1
        group = _Suit(
            length=4 * count(own),
            is_void=own == 0,
            is_singleton=count(own) == 1,
            share_under_lowest=_share_under(own, out),
            share_under_second=_share_under(own & own - 1, out),
            above_all=8 * above_all,
            below_all=8 * count(own & (out & -out) - 1),
            share_of_pairs_won=ONE * pairs_won // max(count(own) * count(out), 1),
            unseen_cards=3 * count(out),
            is_led=state.led == suit,
        )
        at = write(features, at, group)
    return at


@jitable
def _share_under(own: int, out: int) -> int:
    return ONE * count(out & (own & -own) - 1) // max(count(out), 1) if own else 0


@jitable
def _table(state: State, seat: int) -> _Table:
    hand, out = state.hands[seat], unseen(state, seat)
    return _Table(
        is_passing=state.is_passing != 0,
        is_first_trick=state.gone == state.table,
        is_leading=state.table == 0,
        is_last=count(state.table) == state.players - 1,
        hearts_are_barred=(state.guarded != 0) & (state.gone & state.breakers == 0),
        safe_first_trick=state.unsafe != 0,
        queen_breaks=state.breakers & SPADE_QUEEN != 0,
        jack_scores=state.bonuses != 0,
        moon_adds=state.moon_adds != 0,
        queen_on_table=state.table & SPADE_QUEEN != 0,
        jack_on_table=state.table & state.bonuses != 0,
        holds_queen=hand & SPADE_QUEEN != 0,
        queen_unseen=out & SPADE_QUEEN != 0,
        holds_jack=hand & state.bonuses != 0,
        jack_unseen=out & state.bonuses != 0,
        picks=8 * count(state.passed[seat]) * state.is_passing,
        hand_size=2 * count(hand),
        hearts_on_table=8 * count(state.table & HEARTS),
        hearts_unplayed=count(HEARTS & ~state.gone),
    )
