"""What a deal's result is worth to each seat: points at first, and the match as its end nears."""

import math

from cardtable.engine.rules import points, score, seat_after
from cardtable.engine.state import State
from cardtable.runtime.jit import jitable

# A rough model of the rest of a match.
TABLE_PACE = 40.0  # the highest total grows by this, over the number of players, in a deal
DEALS_AT_THE_BRINK = 1.3  # how long a match lasts when someone is all but at the target
SPREAD = 6.0  # with one deal to go, a lead of this many points multiplies the odds by e

# How the match comes to outweigh the points.
FAR, NEAR = 7.0, 3.0  # deals to go when it starts to count, and when it counts in full
FULL_URGENCY = 0.9  # below 1, so that a seat with nothing left to play for still plays well
MATCH_POINTS = 45.0  # a whole match, in points


@jitable
def _total(state: State, seat: int, is_scored: bool) -> int:
    return state.totals[seat] + (score(state, seat) if is_scored else 0)


@jitable
def deals_to_go(state: State, is_scored: bool) -> float:
    """About how many deals remain, before this deal or once it is scored. 0 ends the match."""
    if state.deals_left:
        return float(state.deals_left - is_scored)
    highest = least = _total(state, 0, is_scored)
    leaders = 0
    for seat in range(state.players):
        total = _total(state, seat, is_scored)
        leaders = 1 if total < least else leaders + (total == least)
        highest, least = max(highest, total), min(least, total)
    if highest >= state.target:
        return 0.0 if is_scored and leaders == 1 else 1.0
    return DEALS_AT_THE_BRINK + (state.target - highest) * state.players / TABLE_PACE


@jitable
def urgency(state: State) -> float:
    """How far this deal is played for the match (towards 1) rather than for points (0)."""
    return FULL_URGENCY * min(1.0, max(0.0, (FAR - deals_to_go(state, False)) / (FAR - NEAR)))


@jitable
def win_chance(state: State, seat: int, is_scored: bool) -> float:
    """The chance that `seat` wins the match, before this deal or once it is scored."""
    spread = max(SPREAD * math.sqrt(deals_to_go(state, is_scored)), 0.05)
    own, odds = _total(state, seat, is_scored), 0.0
    for other in range(state.players):
        odds += math.exp(min((own - _total(state, other, is_scored)) / spread, 50.0))
    return 1 / odds


@jitable
def standing(state: State, seat: int) -> int:
    """The total of `seat`, with the points that it has taken so far."""
    return state.totals[seat] + points(state, seat)


@jitable
def behind(state: State, seat: int) -> int:
    """How far `seat` stands behind its best rival. Only a sole leader is below zero."""
    best_rival = standing(state, seat_after(state, seat, 1))
    for step in range(2, state.players):
        best_rival = min(best_rival, standing(state, seat_after(state, seat, step)))
    return standing(state, seat) - best_rival


@jitable
def margin(state: State, seat: int) -> float:
    """The table's mean score less that of `seat`, which prices a moon rightly."""
    table = 0
    for other in range(state.players):
        table += score(state, other)
    return table / state.players - score(state, seat)


@jitable
def worth(state: State, seat: int) -> float:
    """What a settled deal gains for `seat`, in points."""
    weight = urgency(state)
    if weight == 0:
        return margin(state, seat)
    gain = win_chance(state, seat, True) - win_chance(state, seat, False)
    return (1 - weight) * margin(state, seat) + weight * MATCH_POINTS * gain
