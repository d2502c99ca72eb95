"""A rough model of the rest of a match: how long it will last, and who will win it."""

import math
from typing import NamedTuple

from cardtable.engine.rules import seat_after
from cardtable.engine.scoring import points, side_taken, sides, survey, total, value
from cardtable.engine.state import State
from cardtable.model.points import can_shoot, unit
from cardtable.runtime.kernels.jit import jitable

TABLE_PACE = 40.0  # in a deal, the highest total grows by this over the number of sides
DEALS_AT_THE_BRINK = 1.3  # how long a match lasts when someone is all but at the target
SPREADS = 11.5, 7.5, 6.5, 5.0, 4.5
"""For two to six sides: with one deal to go, a lead of this many classic points multiplies the odds
of winning by e. Fitted to played matches by `python -m benchmarks.coach spreads`."""

FAR, NEAR = 7.0, 3.0  # deals to go when the match starts to count, and when it counts in full
FULL_URGENCY = 0.9  # below 1, so that a seat with nothing left to play for still plays well


@jitable
def ignore_match(state: State) -> None:
    """Have this deal played for its points alone, as at the start of a very long match."""
    for seat in range(state.players):
        state.totals[seat] = state.deals_left = 0
    state.target = state.reset_to = 10**9


@jitable
def deals_to_go(state: State) -> float:
    """About how many deals remain, before this deal or once it is scored. 0 ends the match."""
    if state.deals_left:
        return float(state.deals_left - state.is_scored)
    _, highest, is_over = survey(state)
    if highest >= state.target:
        return 0.0 if is_over else 1.0
    return DEALS_AT_THE_BRINK + (state.target - highest) * sides(state) / (TABLE_PACE * unit(state))


@jitable
def urgency(state: State) -> float:
    """How far this deal is played for the match (towards 1) rather than for points (0)."""
    return FULL_URGENCY * min(1.0, max(0.0, (FAR - deals_to_go(state)) / (FAR - NEAR)))


class Forecast(NamedTuple):
    """What the sides' chances of winning have in common."""

    least: int  # total
    spread: float  # the lead that multiplies the odds by e; 0 once the match is over
    odds: float  # of all the sides together


@jitable
def forecast(state: State) -> Forecast:
    """Before this deal, or once it is scored."""
    spread = SPREADS[sides(state) - 2] * unit(state) * math.sqrt(deals_to_go(state))
    alone, odds = Forecast(survey(state)[0], spread, 1.0), 0.0
    for seat in range(sides(state)):
        odds += win_chance(state, seat, alone)
    return Forecast(alone.least, spread, odds)


@jitable
def win_chance(state: State, seat: int, given: Forecast) -> float:
    """The chance that `seat` wins the match. A shared win counts as a share."""
    gap = total(state, seat) - given.least
    odds = 1.0 if not gap else math.exp(-gap / given.spread) if given.spread else 0.0
    return odds / given.odds


@jitable
def is_out(state: State, reached: int) -> bool:
    """Whether this total ends a match to a target."""
    return state.target != 0 and reached >= state.target + (state.reset_to != state.target)


@jitable
def moon_would_lose(state: State, seat: int, moon: int) -> bool:
    """Whether a moon by `seat` that gives the others so much would end the match with it behind,
    though it took every bonus that is left."""
    ends = is_behind = False
    bonuses = state.bonuses & (side_taken(state, seat) | state.table | ~state.gone)
    own = state.totals[seat] + value(state, bonuses)
    for step in range(1, sides(state) if state.moon_adds and not state.moon_is_best else 0):
        reached = state.totals[seat_after(state, seat, step)] + moon
        ends, is_behind = ends or is_out(state, reached), is_behind or reached < own
    return ends and is_behind


@jitable
def risks_losing_moon(state: State) -> bool:
    """Whether the seat to move can still shoot a moon, and would lose the match by it."""
    return can_shoot(state, state.turn) and moon_would_lose(state, state.turn, state.moon_points)


@jitable
def standing(state: State, seat: int) -> int:
    """The total of `seat`, with the points that its side has taken so far."""
    return state.totals[seat] + points(state, seat)


@jitable
def behind(state: State, seat: int) -> int:
    """How far `seat` stands behind its best rival. Only a sole leader is below zero."""
    best_rival = 1 << 62
    for step in range(1, sides(state)):
        best_rival = min(best_rival, standing(state, seat_after(state, seat, step)))
    return standing(state, seat) - best_rival


@jitable
def behind_at_the_end(state: State, taker: int, bit: int) -> int:
    """How far the seat to move is `behind` once `taker` has the trick with this card in it, if that
    puts the first side out. If not, 0."""
    cost, own, best_rival = value(state, state.table | bit), 0, 1 << 62
    if cost <= 0 or not is_out(state, standing(state, taker) + cost):
        return 0
    for side in range(sides(state)):
        reached = standing(state, side)
        if is_out(state, reached):
            return 0
        reached += cost * (side == taker % sides(state))
        if side == state.turn % sides(state):
            own = reached
        else:
            best_rival = min(best_rival, reached)
    return own - best_rival
