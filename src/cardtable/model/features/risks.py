"""What the `Marginals` mean for the seat to play: who is short of what, and how a card would fare.

These features are zero during the pass.
"""

from typing import NamedTuple

from cardtable.engine.bits import CLUBS, count, lowest, nth, suit_of
from cardtable.engine.rules import seat_after
from cardtable.engine.state import State
from cardtable.model.features import card, position
from cardtable.model.features.rows import SEAT_NAMES, SUIT_NAMES, Row, for_each, names, write
from cardtable.model.marginals import Marginals
from cardtable.model.points import can_shoot, catchers, gathered
from cardtable.runtime.kernels.jit import jitable, jitable_with

SURE = 32  # a chance of one, as a feature


class Risk(NamedTuple):
    """How a winning card would fare against some seats, if each ducks where it can."""

    wins: int
    cannot_be_beaten: int
    voids: int
    wins_with_discards: int
    queen_drops: int
    wins_with_queen: int
    queen_is_forced: int
    shooter_can_beat: int
    partner_can_beat: int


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
_RISK_SIZE, _POSITION_AT, _CARD_AT = len(_RISK), len(position.FEATURES), len(card.FEATURES)


@jitable
def write_position(state: State, marginals: Marginals, row: Row) -> None:
    """The `POSITION_FEATURES` that follow the position's own, in a row of zeros."""
    hand, at = state.hands[state.turn], _POSITION_AT
    for index in range(4):
        own = hand & CLUBS << 13 * index
        for end in range(2):
            if own:
                write(row, at, _risk(state, marginals, nth(own, end * (count(own) - 1)), 1))
            at += _RISK_SIZE
    for other in range(state.players - 1):
        for index in range(4):
            at = write(row, at, _suit(marginals, other, 13 * index, hand & CLUBS << 13 * index))
        holds = marginals.holds[other]
        honours = Honours(
            queen_chance=int(SURE * _expected(holds, state.queen)),
            expected_catchers=int(SURE / 2 * min(_expected(holds, catchers(state)), 4)),
            jack_chance=int(SURE * _expected(holds, state.jack)),
        )
        at = write(row, at, honours)


@jitable
def write_cards(state: State, marginals: Marginals, cards: int, rows: Row, first: int) -> None:
    """The `CARD_FEATURES` that follow each card's own, in the rows from `first` on."""
    while cards:
        number, row = lowest(cards), rows[first]
        bit = 1 << number
        left = state.hands[state.turn] & suit_of(number) & ~bit
        if_led = _risk(state, marginals, number, 1)
        if not state.table:
            write(row, _CARD_AT, if_led)
        elif bit & state.led > state.top:
            write(row, _CARD_AT, _risk(state, marginals, number, count(state.table) + 1))
        write(row, _CARD_AT + _RISK_SIZE, if_led)
        if left:
            write(row, _CARD_AT + 2 * _RISK_SIZE, _risk(state, marginals, lowest(left), 1))
        cards, first = cards ^ bit, first + 1


@jitable_with()
def _risk(state: State, marginals: Marginals, number: int, on_table: int) -> Risk:
    """For a card of ours that would make it so many `on_table`."""
    is_queens_suit, queen = state.queen_suit >> number & 1, lowest(state.queen | 1 << 51)
    wins = unbeaten = 1.0
    voids = drops = forced = shooter = partner = 0.0
    for other in range(state.players - on_table):
        none_below, none_above = marginals.none_below[other], marginals.none_above[other][number]
        void = none_below[number] * none_above
        wins *= 1 - (none_below[number] - void)
        unbeaten *= none_above
        voids += void
        holds_queen = marginals.holds[other][queen] if state.queen else 0.0
        drops += holds_queen * (number > queen if is_queens_suit else void)
        if is_queens_suit and number < queen:
            forced += holds_queen * none_below[queen]
        if other + 1 == state.partner_offset:
            partner = 1 - none_above
        elif gathered(state) and can_shoot(state, seat_after(state, state.turn, other + 1)):
            shooter = 1 - none_above
    return Risk(
        wins=int(SURE * wins),
        cannot_be_beaten=int(SURE * unbeaten),
        voids=int(SURE / 2 * voids),
        wins_with_discards=int(SURE / 2 * wins * voids),
        queen_drops=int(2 * SURE * drops),
        wins_with_queen=int(3 * SURE * wins * drops),
        queen_is_forced=int(2 * SURE * forced),
        shooter_can_beat=int(SURE * shooter),
        partner_can_beat=int(SURE * partner),
    )


@jitable
def _suit(marginals: Marginals, other: int, two: int, own: int) -> Suit:
    holds, none_below = marginals.holds[other], marginals.none_below[other]
    none_above, length = marginals.none_above[other], 0.0
    for number in range(two, two + 13):
        length += holds[number]
    cannot_duck = none_below[lowest(own)] if own else 0.0
    can_beat = 1 - none_above[nth(own, count(own) - 1)] if own else 0.0
    return Suit(
        expected_length=int(SURE / 4 * length),
        void_chance=int(SURE * (1 - holds[two]) * none_above[two]),
        cannot_duck_our_lowest=int(SURE * cannot_duck),
        can_beat_our_highest=int(SURE * can_beat),
    )


@jitable
def _expected(holds: Row, cards: int) -> float:
    total = 0.0
    while cards:
        total += holds[lowest(cards)]
        cards &= cards - 1
    return total
