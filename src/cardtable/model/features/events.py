"""The events that bear on another seat's hand: what it passed to us, and how it played each card.

An event is the number of a row in a learned table, which `model.marginals` reads. Most are a card
in a situation, such as the five of clubs ducked by the last seat to a trick.
"""

from cardtable.engine.bits import count, lowest, suit_of
from cardtable.engine.rules import giver, seat_after
from cardtable.engine.state import State
from cardtable.runtime.kernels.jit import jitable

_LEADS, _DUCKS, _OVERTAKES, _DISCARDS = range(_MANNERS := 4)
_FIRST_TRICK, _QUEEN_IS_LIVE, _QUEEN_IS_GONE, _IS_SHOOTING = range(_STAGES := 4)
_SHOOTING = 4  # Whoever has taken this many penalty cards, and all so far, may be after a moon.

# Where each kind of event begins in the table. The first row is no event at all.
_PART_IN_PASS = 1
RECEIVED = _PART_IN_PASS + 5
_BY_TRICK = RECEIVED + 52
_BY_STAGE = _BY_TRICK + 52 * _MANNERS * 4
_BY_TOP = _BY_STAGE + 52 * _MANNERS * _STAGES
EVENTS = _BY_TOP + 52 * _MANNERS * 2


@jitable
def next_play(state: State, earlier: int) -> tuple[int, int, int, int]:
    """The seat that played next after the cards `earlier`, and the three events of that play."""
    at = count(earlier)
    card, place = state.order[at], at % state.players
    bit, led, is_last = 1 << card, suit_of(state.order[at - place]), place == state.players - 1
    table = top = seat = 0
    for before in range(at - place, at):
        table |= 1 << state.order[before]
        top = max(top, 1 << state.order[before] & led)
    for each in range(state.players):
        seat += each * (state.played[each] >> card & 1)
    manner = _DISCARDS if not bit & led else _DUCKS if bit < top else _OVERTAKES if top else _LEADS
    trick, stage = (
        2 * is_last + (table & state.penalties != 0),
        _stage(state, seat, earlier ^ table),
    )
    return (
        seat,
        _BY_TRICK + 52 * (4 * manner + trick) + card,
        _BY_STAGE + 52 * (_STAGES * manner + stage) + card,
        _BY_TOP + 52 * (2 * manner + is_last) + lowest(top if top else bit),
    )


@jitable
def of_the_pass(state: State, other: int) -> tuple[int, int]:
    """The event of a seat's part in the pass of the one to play, and the cards that it gave."""
    gave = other == giver(state, state.turn)
    got = other == seat_after(state, state.turn, state.pass_offset)
    return _PART_IN_PASS + (1 + gave + 2 * got if state.pass_offset else 0), state.passed[
        other
    ] * gave


@jitable
def _stage(state: State, seat: int, gone: int) -> int:
    """How the deal stood for `seat`, when the finished tricks held the cards `gone`."""
    penalties = gone & state.penalties
    if count(penalties) >= _SHOOTING and penalties & ~state.taken[seat] == 0:
        return _IS_SHOOTING
    return _QUEEN_IS_GONE if gone & state.queen else _QUEEN_IS_LIVE if gone else _FIRST_TRICK
