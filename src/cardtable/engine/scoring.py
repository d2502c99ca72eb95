"""From the cards taken to scores and totals: the twin of `hearts.scoring`.

A side is what scores together: a seat, or two partners.
"""

from cardtable.engine.bits import count, lowest
from cardtable.engine.rules import seat_after
from cardtable.engine.state import NOBODY, State
from cardtable.runtime.kernels.jit import jitable, jitable_with


@jitable
def sides(state: State) -> int:
    """How many sides there are. The seats below this number are one from each."""
    return state.partner_offset if state.partner_offset else state.players


@jitable
def partner(state: State, seat: int) -> int:
    """The other seat of this one's side, or else `seat` itself."""
    return seat_after(state, seat, state.partner_offset)


@jitable
def side_taken(state: State, seat: int) -> int:
    """The cards in the tricks of this seat's side."""
    return state.taken[seat] | state.taken[partner(state, seat)]


@jitable
def value(state: State, cards: int) -> int:
    """What taking these cards costs."""
    total, others = (
        count(cards & state.ones),
        cards & (state.penalties ^ state.ones | state.bonuses),
    )
    while others:
        total += state.values[lowest(others)]
        others &= others - 1
    return total


@jitable
def points(state: State, seat: int) -> int:
    """What the side of `seat` has taken so far, before any moon."""
    return value(state, side_taken(state, seat))


@jitable
def shooter(state: State) -> int:
    """The first seat of the side that has shot the moon, or `NOBODY`."""
    for seat in range(sides(state)):
        if state.moon_points and side_taken(state, seat) & state.penalties == state.penalties:
            return seat
    return NOBODY


@jitable_with()
def score_deal(state: State) -> None:
    """Fill in the scores of a deal that is settled."""
    state.is_scored, shot = 1, shooter(state)
    for seat in range(state.players):
        is_clean = shot == NOBODY and side_taken(state, seat) == 0
        state.scores[seat] = state.clean_bonus if is_clean else points(state, seat)
    if shot != NOBODY:
        _score_moon(state, shot)


@jitable
def _score_moon(state: State, shot: int) -> None:
    moon = state.sun_points if side_taken(state, shot) == state.pack else state.moon_points
    for seat in range(state.players):
        state.scores[seat] += -state.moon_points if seat % sides(state) == shot else moon
    if not state.moon_adds or (state.moon_is_best and has_lost(state, shot)):
        _add_to_all(state, -moon)
        if state.moon_is_best and has_lost(state, shot):
            _add_to_all(state, moon)


@jitable
def _add_to_all(state: State, change: int) -> None:
    for seat in range(state.players):
        state.scores[seat] += change


@jitable
def has_lost(state: State, seat: int) -> bool:
    """Whether a scored deal has ended the match with `seat` behind."""
    least, _, is_over = survey(state)
    return is_over and total(state, seat) > least


@jitable
def total(state: State, seat: int) -> int:
    """The total of `seat` before this deal, or after it once it is scored."""
    reached = state.totals[seat] + state.scores[seat]
    return state.reset_to if reached == state.target else reached


@jitable_with()
def survey(state: State) -> tuple[int, int, bool]:
    """The least total, the highest, and whether this deal has ended the match."""
    least = highest = total(state, 0)
    leaders = 0
    for seat in range(sides(state)):
        own = total(state, seat)
        leaders = 1 if own < least else leaders + (own == least)
        least, highest = min(least, own), max(highest, own)
    ends = state.deals_left == 1 if state.deals_left else highest >= state.target and leaders == 1
    return least, highest, ends and state.is_scored != 0


@jitable
def margin(state: State, seat: int) -> float:
    """Of a scored deal, the table's mean score less that of `seat`, which prices a moon rightly."""
    table = 0
    for other in range(state.players):
        table += state.scores[other]
    return table / state.players - state.scores[seat]
