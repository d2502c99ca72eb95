"""The events that bear on another seat's hand: what it passed to us, and how it played each card.

An event is the number of a row in a learned table, which `model.marginals` reads. Most are a card
in a situation, such as the five of clubs ducked by the last seat to a trick.
"""

from cardtable.engine.bits import count, lowest, suit_of
from cardtable.engine.rules import giver, seat_after
from cardtable.engine.state import State
from cardtable.hearts.pack import PACKS
from cardtable.model.features.rows import Row
from cardtable.runtime.kernels.jit import jitable

_LEADS, _DUCKS, _OVERTAKES, _DISCARDS = range(_MANNERS := 4)
_FIRST_TRICK, _QUEEN_IS_LIVE, _QUEEN_IS_GONE, _IS_SHOOTING = range(_STAGES := 4)
_SHOOTING = 4  # Whoever has taken this many penalty cards, and all so far, may be after a moon.

# Where each kind of event begins in the table. The first row is no event at all.
_PART_IN_PASS = 1
_RECEIVED = _PART_IN_PASS + 5
_BY_TRICK = _RECEIVED + 52
_BY_STAGE = _BY_TRICK + 52 * _MANNERS * 4
_BY_TOP = _BY_STAGE + 52 * _MANNERS * _STAGES
EVENTS = _BY_TOP + 52 * _MANNERS * 2

_OF_THE_PASS, _OF_A_PLAY = 5, 3  # slots in a seat's row of events
SLOTS = _OF_THE_PASS + _OF_A_PLAY * max(len(pack) // seats for seats, pack in PACKS.items())


@jitable
def write_events(state: State, events: Row) -> None:
    """Fill a row for each other seat, clockwise from the one to play, up to its `slots_used`."""
    for step in range(1, state.players):
        _write_pass(state, seat_after(state, state.turn, step), events[step - 1])
    plays = 0
    for seat in range(state.players):
        plays += count(state.played[seat])
    seat, winner, first = state.opener, 0, _OF_THE_PASS
    gone = table = led = top = 0
    for at in range(plays):
        card = state.order[at]
        bit, is_last = 1 << card, count(table) == state.players - 1
        manner = _DISCARDS if not bit & led else _DUCKS if bit < top else _OVERTAKES
        if not table:
            manner, led, top, winner = _LEADS, suit_of(card), bit, seat
        if seat != state.turn:
            row = events[seat_after(state, seat, state.players - state.turn) - 1]
            trick = 2 * is_last + (table & state.penalties != 0)
            row[first] = _BY_TRICK + 52 * (4 * manner + trick) + card
            row[first + 1] = _BY_STAGE + 52 * (_STAGES * manner + _stage(state, seat, gone)) + card
            row[first + 2] = _BY_TOP + 52 * (2 * manner + is_last) + lowest(top)
        if manner == _OVERTAKES:
            top, winner = bit, seat
        table, seat = table | bit, seat_after(state, seat, 1)
        if is_last:
            gone, table, seat, first = gone | table, 0, winner, first + _OF_A_PLAY


@jitable
def slots_used(state: State, seat: int) -> int:
    """How many slots hold events for the hand of `seat`."""
    return _OF_THE_PASS + _OF_A_PLAY * count(state.played[seat])


@jitable
def _write_pass(state: State, other: int, row: Row) -> None:
    gave = other == giver(state, state.turn)
    got = other == seat_after(state, state.turn, state.pass_offset)
    row[0] = _PART_IN_PASS + (1 + gave + 2 * got if state.pass_offset else 0)
    received = state.passed[other] * gave
    for slot in range(1, _OF_THE_PASS):
        row[slot] = _RECEIVED + lowest(received) if received else 0
        received &= received - 1


@jitable
def _stage(state: State, seat: int, gone: int) -> int:
    """How the deal stood for `seat`, when the finished tricks held the cards `gone`."""
    penalties = gone & state.penalties
    if count(penalties) >= _SHOOTING and penalties & ~state.taken[seat] == 0:
        return _IS_SHOOTING
    return _QUEEN_IS_GONE if gone & state.queen else _QUEEN_IS_LIVE if gone else _FIRST_TRICK
