"""What a seat can tell from the cards that it has seen."""

import threading

from cardtable.engine.bits import ALL, NUMBERS, count, lowest, suit_of, to_mask
from cardtable.engine.rules import (
    giver,
    guarded_now,
    legal,
    pick,
    play,
    required,
    seat_after,
    unsafe_now,
)
from cardtable.engine.state import NOBODY, SEATS, State, copy_of, deals_left, empty_state
from cardtable.hearts.trick import Play
from cardtable.hearts.view import View
from cardtable.runtime.kernels.jit import jitable


class _Latest(threading.local):
    """The last view that a thread converted. The next is often of the same deal, a little later."""

    start: tuple[object, ...] = ()
    plays: tuple[Play, ...] = ()
    state: State


_latest = _Latest()


def from_view(view: View) -> State:
    """The deal as far as the view tells: the other seats' hands are empty."""
    start, _latest.start, earlier = _latest.start, (), len(_latest.plays)
    same = view.rules, view.players, view.pass_offset, not view.received, view.plays[:1]
    if not view.plays or start != same or view.plays[:earlier] != _latest.plays:
        _latest.state, earlier = before_plays(view), 0
    for _, card in view.plays[earlier:]:
        move(_latest.state, NUMBERS[card])
    _latest.start, _latest.plays = same, view.plays
    return _with_seat(copy_of(_latest.state), view)


def before_plays(view: View) -> State:
    """`from_view`, but for the plays, which are only listed in its `order`."""
    state = empty_state(view.rules, view.players, view.pass_offset)
    state.is_passing = int(view.pass_offset != 0 and not view.received)
    state.opener = _opener(view)
    state.turn = view.seat if state.is_passing or state.opener == NOBODY else state.opener
    state.order[: len(view.plays)] = [NUMBERS[card] for _, card in view.plays]
    return _with_seat(state, view)


def _with_seat(state: State, view: View) -> State:
    """Put in all that does not follow from the plays."""
    state.totals[: view.players] = view.totals
    state.deals_left = deals_left(view.rules, view.deal_number)
    state.hands, state.passed = [0] * SEATS, [0] * SEATS
    state.hands[view.seat] = to_mask(view.hand)
    state.passed[giver(state, view.seat)] = to_mask(view.received)
    state.passed[view.seat] = to_mask(view.passed)
    return state


def _opener(view: View) -> int:
    """A view that was made by hand may leave the opener out."""
    if view.plays:
        return view.plays[0].seat
    if view.ask == "play":
        return view.seat
    if view.opener is None and view.rules.opening == "after-dealer":
        return (view.deal_number - 1) % view.players
    return NOBODY if view.opener is None else view.opener


@jitable
def move(state: State, card: int) -> None:
    """Pass or play a card, and remember what that shows the table."""
    if state.is_passing:
        pick(state, card)
        return
    seat, bit = state.turn, 1 << card
    state.order[count(state.gone)] = card
    state.played[seat] |= bit
    if bit & (state.unsafe | state.guarded):
        state.lacks[seat] |= _ruled_out(state, bit)
    if not state.table:
        state.leads |= bit
    elif not bit & state.led:
        state.discards |= bit
        state.lacks[seat] |= state.led
    elif bit > state.top:
        state.overtakes |= bit
    if count(state.table) == state.players - 1:
        state.closers |= bit
    play(state, card)


@jitable
def replay(state: State, plays: int) -> None:
    """Make the first so many plays of the `order`, in a deal that has none."""
    for at in range(plays):
        move(state, state.order[at])


@jitable
def hide_from_mover(state: State) -> None:
    """Wipe all that the seat to move has not seen, which leaves what `from_view` would give."""
    source = NOBODY if state.is_passing else giver(state, state.turn)
    for seat in range(state.players):
        if seat != state.turn:
            state.hands[seat] = 0
            state.passed[seat] *= seat == source


@jitable
def _ruled_out(state: State, bit: int) -> int:
    """The cards whose holder could not play `bit`, a card that is barred if there are others."""
    unsafe, guarded = unsafe_now(state), guarded_now(state)
    if not bit & (unsafe | guarded):
        return 0
    allowed, lacks = required(state) if bit & required(state) else ALL, 0
    if bit & unsafe:
        lacks = allowed & ~unsafe
    else:
        allowed &= ~unsafe
    return lacks | allowed & ~guarded & ~state.spared if bit & guarded else lacks


@jitable
def unseen(state: State, seat: int) -> int:
    """The cards in the other seats' hands."""
    set_aside = state.passed[seat] if state.is_passing else 0
    return state.pack & ~(state.hands[seat] | state.gone | set_aside)


@jitable
def hand_size(state: State, seat: int) -> int:
    """How many cards `seat` has yet to play."""
    return count(state.pack) // state.players - count(state.played[seat])


@jitable
def may_hold(state: State, seat: int, other: int) -> int:
    """The cards that `other` might hold, for all that `seat` knows."""
    cards = unseen(state, seat) & ~state.lacks[other]
    if other != seat_after(state, seat, state.pass_offset):
        cards &= ~state.passed[seat]
    if other != state.opener and state.opener != NOBODY:
        cards &= ~state.opening_card
    return cards


@jitable
def equals(state: State, card: int) -> int:
    """A legal card, and those above it in the hand that nothing to come can tell from it.

    They touch it, with no live card between, and they cost and break the same.
    """
    bit = 1 << card
    if state.is_passing or bit == state.openings:
        return bit
    fences = (unseen(state, state.turn) | state.top) & -bit
    touching = state.hands[state.turn] & suit_of(card) & -bit & (fences & -fences) - 1
    above = touching & ~bit
    while above and _are_alike(state, card, lowest(above)):
        above &= above - 1
    return touching & ~above


@jitable
def _are_alike(state: State, one: int, other: int) -> bool:
    breaks_alike = state.breakers >> one & 1 == state.breakers >> other & 1
    return breaks_alike and state.values[one] == state.values[other]


@jitable
def choices(state: State) -> int:
    """The legal cards that are worth telling apart: the lowest of each run of equals."""
    cards, distinct = legal(state), 0
    while cards:
        distinct |= cards & -cards
        cards &= ~equals(state, lowest(cards))
    return distinct


@jitable
def choice_index(options: int, card: int) -> int:
    """Which of a position's `choices`, counted from the lowest, stands for this legal card."""
    return count(options & (2 << card) - 1) - 1
