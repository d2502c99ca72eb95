"""Dealing, passing and playing on bit masks: the twin of `hearts.deal`. Moves are not checked."""

from cardtable.engine.bits import count, nth, suit_of
from cardtable.engine.rng import Stream, below
from cardtable.engine.state import NOBODY, SEATS, State
from cardtable.runtime.kernels.jit import jitable


@jitable
def seat_after(state: State, seat: int, steps: int) -> int:
    """The seat that is `steps` clockwise from `seat`, for up to one turn of the table."""
    seat += steps
    return seat - state.players if seat >= state.players else seat


@jitable
def giver(state: State, seat: int) -> int:
    """The seat that passes to `seat`."""
    return seat_after(state, seat, state.players - state.pass_offset)


@jitable
def whole_hand(state: State, seat: int) -> int:
    """What `seat` holds, with any cards that are on their way to it."""
    return state.hands[seat] | (state.passed[giver(state, seat)] if state.is_passing else 0)


@jitable
def deal_cards(state: State, stream: Stream) -> None:
    """Forget the last deal, shuffle, and start another. If no card names the opener, draw one."""
    clear(state)
    pack = state.pack
    left = count(pack)
    share = left // state.players
    for seat in range(1, state.players):
        before = pack
        for _ in range(share):
            pack ^= 1 << nth(pack, below(stream, left))
            left -= 1
        state.hands[seat] = before ^ pack
    state.hands[0] = pack
    begin(state, NOBODY if state.opening_card else below(stream, state.players))


@jitable
def clear(state: State) -> None:
    """Take every card away, and the scores."""
    for seat in range(SEATS):
        state.hands[seat] = state.passed[seat] = state.scores[seat] = 0
    forget_plays(state)


@jitable
def forget_plays(state: State) -> None:
    """Clear the table and the tricks, and all that they have shown."""
    for seat in range(SEATS):
        state.taken[seat] = state.played[seat] = state.lacks[seat] = 0
    state.gone = state.table = state.led = state.top = state.winner = state.is_scored = 0
    state.leads = state.discards = state.overtakes = state.closers = 0


@jitable
def begin(state: State, opener: int) -> None:
    """Start a deal whose hands are in place. `opener` counts only where no card names one."""
    state.opener = NOBODY if state.opening_card else opener
    state.is_passing, state.turn = 1, 0
    if not state.pass_offset:
        _open(state)


@jitable
def _open(state: State) -> None:
    for seat in range(state.players):
        if state.hands[seat] & state.opening_card:
            state.opener = seat
    state.is_passing, state.turn = 0, state.opener


@jitable
def required(state: State) -> int:
    """The cards from which the seat to play must choose, if it holds any."""
    return state.led if state.gone else state.openings


@jitable
def unsafe_now(state: State) -> int:
    """The cards that the safe first trick bars, unless there are no others."""
    return state.unsafe if state.gone == state.table else 0


@jitable
def guarded_now(state: State) -> int:
    """The cards that unbroken hearts bar, unless there are no others."""
    return 0 if state.table | state.gone & state.breakers else state.guarded


@jitable
def legal(state: State) -> int:
    """The cards that the seat to move may pass or play."""
    hand = state.hands[state.turn]
    if state.is_passing:
        return hand
    cards = narrow(hand, required(state))
    if state.gone == state.table:
        cards = narrow(cards, ~state.unsafe)
    if not state.table and hand & ~state.guarded & ~state.spared:
        cards = narrow(cards, ~guarded_now(state))
    return cards


@jitable
def narrow(cards: int, allowed: int) -> int:
    """A rule that would leave no card is waived."""
    return cards & allowed if cards & allowed else cards


@jitable
def pick(state: State, card: int) -> None:
    """Add one card to the pass of the seat to move. The last pick makes the exchange."""
    state.hands[state.turn] &= ~(1 << card)
    state.passed[state.turn] |= 1 << card
    if count(state.passed[state.turn]) < state.pass_size:
        return
    state.turn = seat_after(state, state.turn, 1)
    if state.passed[state.turn]:
        for seat in range(state.players):
            state.hands[seat] |= state.passed[giver(state, seat)]
        _open(state)


@jitable
def play(state: State, card: int) -> None:
    """Play a card for the seat to move, and gather the trick if that completes it."""
    seat, bit = state.turn, 1 << card
    led = state.led if state.table else suit_of(card)
    winner = seat if bit & led > state.top else state.winner
    table = state.table | bit
    state.hands[seat] &= ~bit
    state.gone |= bit
    if count(table) == state.players:
        state.taken[winner] |= table
        state.table = state.led = state.top = 0
        state.turn = winner
    else:
        state.table, state.led, state.top = table, led, max(state.top, bit & led)
        state.turn, state.winner = seat_after(state, seat, 1), winner


@jitable
def is_over(state: State) -> bool:
    """Whether the last card has been played."""
    return state.gone == state.pack


@jitable
def is_settled(state: State) -> bool:
    """Whether the scores are fixed, so that the rest of the play cannot matter."""
    return state.gone & ~state.table & state.decisive == state.decisive
