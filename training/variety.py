"""The tables that training meets: every size and switch, early and late in a match."""

from cardtable.engine.bits import HEARTS, POINT_CARDS
from cardtable.engine.chance import Stream, below, fraction
from cardtable.engine.rules import deal_cards
from cardtable.engine.state import SEATS, State
from cardtable.runtime.jit import jitable

# The share of deals that have each feature.
THREE_SEATS = FIVE_SEATS = 0.1
SAFE_FIRST_TRICK = BREAK_HEARTS = MOON_ADDS = 0.88
QUEEN_BREAKS = 0.8
JACK = 0.1
LATE_IN_A_MATCH = 0.2
FIXED_LENGTH = 0.15  # of those late in a match

CARELESS_TEMPERATURE = 4.0


@jitable
def happens(stream: Stream, share: float) -> bool:
    """True, this share of the time."""
    return fraction(stream) < share


@jitable
def _draw_rules(state: State, stream: Stream) -> None:
    size = fraction(stream)
    state.players = 3 if size < THREE_SEATS else 5 if size > 1 - FIVE_SEATS else 4
    state.pass_offset = below(stream, state.players)
    state.unsafe = POINT_CARDS if happens(stream, SAFE_FIRST_TRICK) else 0
    state.guarded = HEARTS if happens(stream, BREAK_HEARTS) else 0
    state.breakers = POINT_CARDS if happens(stream, QUEEN_BREAKS) else HEARTS
    state.jack = int(happens(stream, JACK))
    state.moon_adds = int(happens(stream, MOON_ADDS))


@jitable
def _draw_match(state: State, stream: Stream) -> None:
    """Zero totals, or those of a match to 100 that is nearing its end, close or not."""
    state.target, state.deals_left = 100, 0
    for seat in range(SEATS):
        state.totals[seat] = 0
    if not happens(stream, LATE_IN_A_MATCH):
        return
    highest, spread = 101 - int(60 * fraction(stream) ** 2), 10 + below(stream, 90)
    for seat in range(state.players):
        state.totals[seat] = highest - below(stream, spread)
    state.totals[below(stream, state.players)] = highest
    if happens(stream, FIXED_LENGTH):
        state.target, state.deals_left = 0, 1 + int(6 * fraction(stream) ** 2)


@jitable
def draw_table(state: State, stream: Stream) -> None:
    """Draw the rules and the match, and deal."""
    _draw_rules(state, stream)
    _draw_match(state, stream)
    deal_cards(state, stream)
