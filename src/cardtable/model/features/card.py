"""One card that the seat to move might choose, relative to the position.

The policy scores every card with the same head, so what it learns of one carries to the others.
"""

from typing import NamedTuple

from cardtable.engine.bits import CLUBS, DIAMONDS, HEARTS, SPADES, count, lowest, suit_of
from cardtable.engine.knowledge import may_hold, unseen
from cardtable.engine.rules import giver, seat_after
from cardtable.engine.scoring import partner
from cardtable.engine.state import State
from cardtable.model.features.ending import Ending, LosingMoon, ending, losing_moon
from cardtable.model.features.holding import Holding, holding
from cardtable.model.features.position import partner_is_winning
from cardtable.model.features.rows import Row, for_each, names, write
from cardtable.model.match import urgency
from cardtable.model.points import can_shoot, catchers, gathered, plain_points, scaled
from cardtable.runtime.kernels.jit import jitable


class Kind(NamedTuple):
    """Its suit, and how it stands to the queen and the jack."""

    is_club: bool
    is_diamond: bool
    is_heart: bool
    is_spade: bool
    is_queen: bool
    can_catch_queen: bool
    is_under_queen: bool
    guards_queen: bool
    is_jack: bool
    can_catch_jack: bool
    guards_jack: bool
    was_received: bool


class Rank(NamedTuple):
    """Its place among the live cards of its suit: unseen, ours, and those that we passed."""

    rank: int
    unseen_above: int
    unseen_below: int
    own_above: int
    own_below: int
    passed_above: int
    passed_below: int
    none_above: bool
    one_above: bool
    none_below: bool
    one_below: bool
    two_below: bool
    is_our_highest: bool
    is_our_lowest: bool
    suit_is_ours: bool
    suit_is_short: bool


class Move(NamedTuple):
    """What kind of move it is."""

    is_pass: bool
    leads: bool
    discards: bool
    ducks: bool
    is_highest_duck: bool
    feeds_moon: bool
    stops_moon: bool
    breaks_hearts: bool


class Lead(NamedTuple):
    """For a card that would be winning the trick: what it stands to take, and who is behind."""

    is_ahead: bool
    takes_trick: bool
    cannot_be_beaten: bool
    queen_may_drop: bool
    with_queen: bool
    with_jack: bool
    with_penalty: bool
    on_first_trick: bool
    with_points: int
    voids_behind: int
    may_duck_behind: int
    may_beat_behind: int


class Value(NamedTuple):
    """What it and its suit cost at this table."""

    points: int
    unseen_points_above: int
    unseen_points_below: int
    own_points_above: int
    points_kept: int
    points_given: int


class Team(NamedTuple):
    """What it means for our partner."""

    points_to_partner: int
    overtakes_partner: bool
    partner_may_beat: bool
    partner_may_discard: bool


STYLE_FEATURES = (*names(Kind, Rank), *for_each(["left"], names(Holding)), *names(Move, Lead))
"""Those that a player may have a liking for."""
FEATURES = (*STYLE_FEATURES, *names(Value, Team, Ending, LosingMoon))
_VALUE_AT, _TEAM_AT, _ENDING_AT = (FEATURES.index(it._fields[0]) for it in (Value, Team, Ending))


@jitable
def write_cards(state: State, cards: int, rows: Row) -> None:
    """Fill a row of zeros for each of `cards`, lowest first."""
    all_out, may_end = unseen(state, state.turn), not state.is_passing and urgency(state) > 0
    for option in range(count(cards)):
        card, row = lowest(cards), rows[option]
        bit, suit = 1 << card, suit_of(card)
        hand, out = state.hands[state.turn] & suit, all_out & suit
        led = state.led if state.table else suit
        is_ahead = (bit & led > state.top) & (state.is_passing == 0)
        at = write(row, 0, _kind(state, bit, hand, out))
        at = write(row, at, _rank(state, card, hand, out))
        at = write(row, at, holding(hand ^ bit, out))
        at = write(row, at, _move(state, bit, led, is_ahead))
        if is_ahead:
            write(row, at, _lead(state, bit, led))
        write(row, _VALUE_AT, _value(state, card, hand, out, is_ahead))
        if state.partner_offset:
            write(row, _TEAM_AT, _team(state, card, out, is_ahead))
        if may_end:
            at = write(row, _ENDING_AT, ending(state, bit, is_ahead))
            write(row, at, losing_moon(state, bit, out, is_ahead))
        cards ^= bit


@jitable
def _kind(state: State, bit: int, hand: int, out: int) -> Kind:
    queen_is_out = out & state.queen != 0
    return Kind(
        is_club=bit & CLUBS != 0,
        is_diamond=bit & DIAMONDS != 0,
        is_heart=bit & HEARTS != 0,
        is_spade=bit & SPADES != 0,
        is_queen=bit == state.queen,
        can_catch_queen=queen_is_out & (bit > state.queen),
        is_under_queen=queen_is_out & (bit < state.queen),
        guards_queen=hand & state.queen != 0,
        is_jack=bit == state.jack,
        can_catch_jack=(bit > state.jack) & ((hand | out) & state.jack != 0),
        guards_jack=hand & state.jack != 0,
        was_received=(state.is_passing == 0) & (bit & state.passed[giver(state, state.turn)] != 0),
    )


@jitable
def _rank(state: State, card: int, hand: int, out: int) -> Rank:
    higher, lower = -2 << card, (1 << card) - 1
    above, below = count(out & higher), count(out & lower)
    passed = state.passed[state.turn] & (out | suit_of(card) * state.is_passing)
    return Rank(
        rank=2 * (card % 13),
        unseen_above=3 * above,
        unseen_below=3 * below,
        own_above=5 * count(hand & higher),
        own_below=5 * count(hand & lower),
        passed_above=8 * count(passed & higher),
        passed_below=8 * count(passed & lower),
        none_above=above == 0,
        one_above=above == 1,
        none_below=below == 0,
        one_below=below == 1,
        two_below=below == 2,
        is_our_highest=hand & higher == 0,
        is_our_lowest=hand & lower == 0,
        suit_is_ours=out == 0,
        suit_is_short=count(out) <= 3,
    )


@jitable
def _move(state: State, bit: int, led: int, is_ahead: bool) -> Move:
    if state.is_passing:
        return Move(True, False, False, False, False, False, False, False)
    ducks = (bit & led != 0) & (not is_ahead)
    gives_penalty = (bit & state.penalties != 0) & (not is_ahead)
    winner_can_shoot = can_shoot(state, state.winner)
    is_moon_begun = (gathered(state) != 0) & (state.moon_points != 0)
    return Move(
        is_pass=False,
        leads=state.table == 0,
        discards=bit & led == 0,
        ducks=ducks,
        is_highest_duck=ducks & (state.hands[state.turn] & state.top - 1 < 2 * bit),
        feeds_moon=gives_penalty & winner_can_shoot,
        stops_moon=gives_penalty & is_moon_begun & (not winner_can_shoot),
        breaks_hearts=(bit & state.breakers != 0) & (state.gone & state.breakers == 0),
    )


@jitable
def _lead(state: State, bit: int, led: int) -> Lead:
    table = state.table | bit
    behind, is_catcher = state.players - count(table), bit & catchers(state) != 0
    voids = may_duck = may_beat = may_drop = 0
    for step in range(1, behind + 1):
        cards = may_hold(state, state.turn, seat_after(state, state.turn, step))
        voids += cards & led == 0
        may_duck += cards & led & bit - 1 != 0
        may_beat += cards & led & -bit != 0
        may_drop |= cards * (is_catcher | (cards & led == 0))
    return Lead(
        is_ahead=True,
        takes_trick=behind == 0,
        cannot_be_beaten=may_beat == 0,
        queen_may_drop=may_drop & state.queen != 0,
        with_queen=table & state.queen != 0,
        with_jack=table & state.jack != 0,
        with_penalty=table & state.penalties != 0,
        on_first_trick=state.gone == state.table,
        with_points=plain_points(state, table, 8),
        voids_behind=12 * voids,
        may_duck_behind=6 * may_duck,
        may_beat_behind=6 * may_beat,
    )


@jitable
def _value(state: State, card: int, hand: int, out: int, is_ahead: bool) -> Value:
    bit, points = 1 << card, scaled(state, state.values[card], 2)
    return Value(
        points=points,
        unseen_points_above=plain_points(state, out & -bit, 2),
        unseen_points_below=plain_points(state, out & bit - 1, 2),
        own_points_above=plain_points(state, hand & -2 * bit, 2),
        points_kept=points * is_ahead,
        points_given=0 if is_ahead or not points or _is_to_partner(state) else points,
    )


@jitable
def _team(state: State, card: int, out: int, is_ahead: bool) -> Team:
    ally, is_to_partner = partner(state, state.turn), _is_to_partner(state)
    follows_us = is_ahead & (state.played[ally] & state.table == 0)
    theirs = may_hold(state, state.turn, ally) & out if follows_us else 0
    return Team(
        points_to_partner=scaled(state, state.values[card], 2) * (is_to_partner & (not is_ahead)),
        overtakes_partner=is_ahead & is_to_partner,
        partner_may_beat=theirs > 1 << card,
        partner_may_discard=follows_us & (theirs == 0),
    )


@jitable
def _is_to_partner(state: State) -> bool:
    """Whether a card that is given away now goes to our partner, as things stand."""
    if state.is_passing:
        return state.pass_offset == state.partner_offset
    return partner_is_winning(state)
