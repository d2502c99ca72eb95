"""The position as one seat knows it: a few planes, and features of seats, suits and the table."""

from typing import NamedTuple

from cardtable.engine.bits import CLUBS, HEARTS, count
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import seat_after
from cardtable.engine.scoring import partner, side_taken, value
from cardtable.engine.state import SEATS, State
from cardtable.model.features.holding import Holding, holding
from cardtable.model.features.rows import ONE, SEAT_NAMES, SUIT_NAMES, Row, for_each, names, write
from cardtable.model.match import (
    Forecast,
    behind,
    deals_to_go,
    forecast,
    moon_would_lose,
    standing,
    urgency,
    win_chance,
)
from cardtable.model.points import can_shoot, plain_points, scaled
from cardtable.runtime.kernels.jit import jitable, jitable_with

_MOST_POINTS = 48  # gaps in the totals are cut off here


class Planes(NamedTuple):
    """The sets of cards that the policy reads one by one."""

    hand: int
    unseen: int
    passed: int
    top: int


class Seat(NamedTuple):
    """One seat. What is taken counts for its whole side. We see no moon that would lose for us."""

    is_present: bool
    gets_our_pass: bool
    is_winning: bool
    has_played: bool
    has_penalty: bool
    can_shoot: bool
    has_queen: bool
    has_jack: bool
    lacks_led_suit: bool
    lacks_clubs: bool
    lacks_diamonds: bool
    lacks_hearts: bool
    lacks_spades: bool
    plain_points: int
    is_partner: bool
    will_open: bool
    can_stay_clean: bool
    can_shoot_sun: bool


class Standing(NamedTuple):
    """One seat in the match. These are zero until the match starts to count."""

    behind: int
    nearness_to_target: int
    is_past_target: bool
    win_chance: int


class Suit(NamedTuple):
    """One suit, beyond our `Holding` in it."""

    unseen_cards: int
    is_led: bool
    held_points: int
    unseen_points: int


class Table(NamedTuple):
    """The stage of the deal, the classic switches, and where the queen and the jack are."""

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
    points_on_table: int
    points_unplayed: int


class HouseRules(NamedTuple):
    """How the rules differ from the classic ones."""

    no_moon: bool
    best_moon: bool
    sun: bool
    clean_bonus: bool
    partners: bool
    partner_is_winning: bool
    free_opening: bool
    spared_queen: bool
    picks_left: int
    queen_points: int
    jack_points: int
    plain_stake: int


class Match(NamedTuple):
    """The match. These are zero until it starts to count."""

    urgency: int
    deals_to_go: int
    is_last_deal: bool
    reset_points: int


PLANES = names(Planes)
SEAT_FEATURES = names(Seat, Standing)
FEATURES = (
    *for_each(SEAT_NAMES, SEAT_FEATURES),
    *for_each(SUIT_NAMES, names(Holding, Suit)),
    *names(Table, HouseRules, Match),
)
_SEAT_SIZE, _STANDING_AT = len(SEAT_FEATURES), len(Seat._fields)


@jitable
def write_planes(state: State, row: Row) -> None:
    """The `PLANES` of the seat to move."""
    seat = state.turn
    write(row, 0, Planes(state.hands[seat], unseen(state, seat), state.passed[seat], state.top))


@jitable_with()
def write_features(state: State, row: Row) -> int:
    """The `FEATURES` of the seat to move, in a row of zeros. Return how many they are."""
    weight, hand, out = urgency(state), state.hands[state.turn], unseen(state, state.turn)
    for step in range(state.players):
        write(row, step * _SEAT_SIZE, _seat(state, step))
    if weight:
        given = forecast(state)
        for step in range(state.players):
            seat = seat_after(state, state.turn, step)
            write(row, step * _SEAT_SIZE + _STANDING_AT, _standing(state, seat, given))
    at = SEATS * _SEAT_SIZE
    for index in range(4):
        suit = CLUBS << 13 * index
        at = write(row, at, holding(hand & suit, out & suit))
        at = write(row, at, _suit(state, suit, hand, out))
    at = write(row, at, _table(state, hand, out))
    at = write(row, at, _house_rules(state))
    return write(row, at, _match(state, weight))


@jitable
def _seat(state: State, step: int) -> Seat:
    seat = seat_after(state, state.turn, step)
    taken, lacks = side_taken(state, seat), state.lacks[seat]
    wants_moon = step != 0 or not moon_would_lose(state, seat, state.moon_points)
    has_sun = state.sun_points > state.moon_points and taken == state.gone ^ state.table
    wants_sun = has_sun and (step != 0 or not moon_would_lose(state, seat, state.sun_points))
    return Seat(
        is_present=True,
        gets_our_pass=state.pass_offset == step,
        is_winning=(state.table != 0) & (state.winner == seat),
        has_played=state.played[seat] & state.table != 0,
        has_penalty=taken & state.penalties != 0,
        can_shoot=can_shoot(state, seat) & wants_moon,
        has_queen=taken & state.queen != 0,
        has_jack=taken & state.jack != 0,
        lacks_led_suit=lacks & state.led != 0,
        lacks_clubs=lacks & 1 != 0,
        lacks_diamonds=lacks >> 13 & 1 != 0,
        lacks_hearts=lacks >> 26 & 1 != 0,
        lacks_spades=lacks >> 39 & 1 != 0,
        plain_points=plain_points(state, taken, 3),
        is_partner=(step != 0) & (step == state.partner_offset),
        will_open=(state.is_passing != 0) & (state.opener == seat),
        can_stay_clean=(state.clean_bonus != 0) & (taken == 0),
        can_shoot_sun=wants_sun,
    )


@jitable
def _standing(state: State, seat: int, given: Forecast) -> Standing:
    room = scaled(state, state.target - standing(state, seat), 1) if state.target else _MOST_POINTS
    return Standing(
        behind=max(-_MOST_POINTS, min(scaled(state, behind(state, seat), 1), _MOST_POINTS)),
        nearness_to_target=_MOST_POINTS - max(0, min(room, _MOST_POINTS)),
        is_past_target=room <= 0,
        win_chance=int(2 * ONE * win_chance(state, seat, given)),
    )


@jitable
def _suit(state: State, suit: int, hand: int, out: int) -> Suit:
    return Suit(
        unseen_cards=3 * count(out & suit),
        is_led=state.led == suit,
        held_points=plain_points(state, hand & suit, 3),
        unseen_points=plain_points(state, out & suit, 2),
    )


@jitable
def _table(state: State, hand: int, out: int) -> Table:
    return Table(
        is_passing=state.is_passing != 0,
        is_first_trick=state.gone == state.table,
        is_leading=state.table == 0,
        is_last=count(state.table) == state.players - 1,
        hearts_are_barred=(state.guarded != 0) & (state.gone & state.breakers == 0),
        safe_first_trick=state.unsafe != 0,
        queen_breaks=state.breakers != HEARTS,
        jack_scores=state.jack != 0,
        moon_adds=state.moon_adds != 0,
        queen_on_table=state.table & state.queen != 0,
        jack_on_table=state.table & state.jack != 0,
        holds_queen=hand & state.queen != 0,
        queen_unseen=out & state.queen != 0,
        holds_jack=hand & state.jack != 0,
        jack_unseen=out & state.jack != 0,
        picks=8 * count(state.passed[state.turn]) * state.is_passing,
        hand_size=2 * count(hand),
        points_on_table=plain_points(state, state.table, 8),
        points_unplayed=plain_points(state, ~state.gone, 1),
    )


@jitable
def _house_rules(state: State) -> HouseRules:
    return HouseRules(
        no_moon=state.moon_points == 0,
        best_moon=state.moon_is_best != 0,
        sun=state.sun_points > state.moon_points,
        clean_bonus=state.clean_bonus != 0,
        partners=state.partner_offset != 0,
        partner_is_winning=partner_is_winning(state),
        free_opening=state.openings != state.opening_card,
        spared_queen=state.spared != 0,
        picks_left=8 * (state.pass_size - count(state.passed[state.turn])) * state.is_passing,
        queen_points=scaled(state, value(state, state.queen), 2),
        jack_points=scaled(state, value(state, state.jack), 2),
        plain_stake=plain_points(state, state.penalties, 1),
    )


@jitable
def partner_is_winning(state: State) -> bool:
    """Whether the partner of the seat to play has the best card on the table."""
    return (state.table != 0) & (state.winner == partner(state, state.turn))


@jitable
def _match(state: State, weight: float) -> Match:
    if not weight:
        return Match(0, 0, False, 0)
    return Match(
        urgency=int(ONE * weight),
        deals_to_go=int(4 * deals_to_go(state)),
        is_last_deal=state.deals_left == 1,
        reset_points=scaled(state, state.target - state.reset_to, 1) // 4,
    )
