"""What a seat can tell from the cards that it has seen."""

from cardtable.engine.bits import ALL, JACK, NUMBERS, PACKS, QUEEN, count, lowest, suit_of, to_mask
from cardtable.engine.rules import barred, giver, legal, pick, play, seat_after
from cardtable.engine.state import State, empty_state
from cardtable.hearts.view import View
from cardtable.runtime.jit import jitable


@jitable
def move(state: State, card: int) -> None:
    """Pass or play a card, and remember what that shows the table."""
    if state.is_passing:
        pick(state, card)
        return
    seat, bit = state.turn, 1 << card
    state.played[seat] |= bit
    if not state.table:
        state.leads |= bit
    elif not bit & state.led:
        state.discards |= bit
        state.lacks[seat] |= state.led
    elif bit > state.top:
        state.overtakes |= bit
    if bit & barred(state) & ~state.led:
        state.lacks[seat] |= ALL & ~barred(state)
    if count(state.table) == state.players - 1:
        state.closers |= bit
    play(state, card)


def from_view(view: View) -> State:
    """The deal as far as the view tells: the other seats' hands are empty."""
    state, seat = empty_state(view.rules, view.players, view.pass_offset), view.seat
    state.totals[: view.players] = view.totals
    if view.rules.deals:
        state.deals_left = max(1, view.rules.deals - view.deal_number + 1)
    state.is_passing = int(view.pass_offset != 0 and not view.received)
    state.passed[giver(state, seat)] = to_mask(view.received)
    state.passed[seat] = to_mask(view.passed)
    state.turn = view.plays[0].seat if view.plays else seat
    for _, card in view.plays:
        move(state, NUMBERS[card])
    state.hands[seat] = to_mask(view.hand)
    return state


@jitable
def unseen(state: State, seat: int) -> int:
    """The cards in the other seats' hands."""
    set_aside = state.passed[seat] if state.is_passing else 0
    return PACKS[state.players] & ~(state.hands[seat] | state.gone | set_aside)


@jitable
def hand_size(state: State, seat: int) -> int:
    """How many cards `seat` has yet to play."""
    return count(PACKS[state.players]) // state.players - count(state.played[seat])


@jitable
def may_hold(state: State, seat: int, other: int) -> int:
    """The cards that `other` might hold, for all that `seat` knows."""
    is_receiver = other == seat_after(state, seat, state.pass_offset)
    return unseen(state, seat) & ~state.lacks[other] & ~(0 if is_receiver else state.passed[seat])


@jitable
def equals(state: State, card: int) -> int:
    """`card` and the legal cards that touch it from above, with none that still counts between."""
    bit, special = 1 << card, QUEEN | JACK * state.jack
    if state.is_passing or bit & special:
        return bit
    fences = (unseen(state, state.turn) | state.top | state.hands[state.turn] & special) & -bit
    return legal(state) & suit_of(card) & -bit & (fences & -fences) - 1


@jitable
def choices(state: State) -> int:
    """The legal cards that are worth telling apart: the lowest of each run of equals."""
    cards, distinct = legal(state), 0
    while cards:
        distinct |= cards & -cards
        cards &= ~equals(state, lowest(cards))
    return distinct
