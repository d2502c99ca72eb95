"""The rules on bit masks: the twin of `cardtable.hearts.deal`. Moves are not checked."""

from cardtable.engine.bits import (
    CLUBS,
    HEARTS,
    JACK,
    PACKS,
    POINT_CARDS,
    QUEEN,
    count,
    nth,
    suit_of,
)
from cardtable.engine.chance import Stream, below
from cardtable.engine.state import SEATS, State
from cardtable.hearts.rules import MOON_POINTS, PASS_SIZE
from cardtable.runtime.jit import jitable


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
    """Forget the last deal, shuffle, and start another."""
    for seat in range(SEATS):
        state.hands[seat] = state.passed[seat] = 0
    forget_plays(state)
    pack = PACKS[state.players]
    left = count(pack)
    share = left // state.players
    for seat in range(1, state.players):
        before = pack
        for _ in range(share):
            pack ^= 1 << nth(pack, below(stream, left))
            left -= 1
        state.hands[seat] = before ^ pack
    state.hands[0] = pack
    begin(state)


@jitable
def forget_plays(state: State) -> None:
    """Clear the table and the tricks, and all that they have shown."""
    for seat in range(SEATS):
        state.taken[seat] = state.played[seat] = state.lacks[seat] = 0
    state.gone = state.table = state.led = state.top = state.winner = 0
    state.leads = state.discards = state.overtakes = state.closers = 0


@jitable
def begin(state: State) -> None:
    """Start a deal whose hands are in place."""
    state.is_passing = int(state.pass_offset != 0)
    state.turn = 0 if state.is_passing else _opener(state)


@jitable
def _opening_card(state: State) -> int:
    clubs = PACKS[state.players] & CLUBS
    return clubs & -clubs


@jitable
def _opener(state: State) -> int:
    opener = 0
    for seat in range(state.players):
        if state.hands[seat] & _opening_card(state):
            opener = seat
    return opener


@jitable
def barred(state: State) -> int:
    """The cards that the seat to play may lead or discard only if it holds no others."""
    if state.table:
        return state.unsafe if state.gone == state.table else 0
    return 0 if state.gone & state.breakers else state.guarded


@jitable
def legal(state: State) -> int:
    """The cards that the seat to move may pass or play."""
    hand = state.hands[state.turn]
    if state.is_passing:
        return hand
    if not state.gone:
        return _opening_card(state)
    following, free = hand & state.led, hand & ~barred(state)
    otherwise = free if free else hand
    return following if following else otherwise


@jitable
def pick(state: State, card: int) -> None:
    """Add one card to the pass of the seat to move. The last pick makes the exchange."""
    state.hands[state.turn] &= ~(1 << card)
    state.passed[state.turn] |= 1 << card
    if count(state.passed[state.turn]) < PASS_SIZE:
        return
    state.turn = seat_after(state, state.turn, 1)
    if state.passed[state.turn]:
        for seat in range(state.players):
            state.hands[seat] |= state.passed[giver(state, seat)]
        state.is_passing = 0
        state.turn = _opener(state)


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
    return state.gone == PACKS[state.players]


@jitable
def is_settled(state: State) -> bool:
    """Whether every card that scores has been taken, so that the rest cannot matter."""
    scoring = POINT_CARDS | JACK * state.jack
    return state.gone & ~state.table & scoring == scoring


@jitable
def penalty(cards: int) -> int:
    """The points of the hearts and the queen among `cards`."""
    return count(cards & HEARTS) + 13 * count(cards & QUEEN)


@jitable
def points(state: State, seat: int) -> int:
    """What `seat` has taken so far, before any moon."""
    taken = state.taken[seat]
    return penalty(taken) - 10 * state.jack * count(taken & JACK)


@jitable
def score(state: State, seat: int) -> int:
    """The score of `seat` in a deal that is settled."""
    result = points(state, seat)
    for shooter in range(state.players):
        if state.taken[shooter] & POINT_CARDS == POINT_CARDS:
            result += MOON_POINTS * (state.moon_adds - 2 * (shooter == seat))
    return result
