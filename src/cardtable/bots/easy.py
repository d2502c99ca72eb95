"""The `easy` level."""

from cardtable.bots.quick import QuickBot
from cardtable.bots.turn import Turn
from cardtable.engine.bits import lowest, suit_of
from cardtable.engine.scoring import partner, points, value
from cardtable.engine.state import State
from cardtable.hearts.values import MAX_VALUE
from cardtable.runtime.kernels.jit import jitable

_ORDERS = 64  # more than the cards, so that a count of these outweighs any rank
_FAR = _ORDERS * 3 * MAX_VALUE  # and this outweighs any cost


@jitable
def _choose(state: State, turn: Turn) -> int:
    best, most, cards = 0, -2 * _FAR, turn.options
    while cards:
        card, cards = lowest(cards), cards & cards - 1
        liking = _liking(state, card)
        if liking > most:
            best, most = card, liking
    return best


@jitable
def _liking(state: State, card: int) -> int:
    """Pass high cards, and lead low ones. Duck or discard the costliest, or else win cheaply."""
    cost, order = state.values[card], 4 * (card % 13) + card // 13
    if state.is_passing:
        return _ORDERS * (cost >= 0) + order
    if not state.table:
        return -_ORDERS * (abs(cost) > 1) - order
    if suit_of(card) != state.led or 1 << card < state.top:
        spite = -1 if state.winner == partner(state, state.turn) else 1
        return _ORDERS * spite * cost + order
    return _FAR + order if _is_worth_taking(state) else -_FAR - _ORDERS * cost - order


@jitable
def _is_worth_taking(state: State) -> bool:
    """A trick with a bonus is. So is a cheap one for partners who have yet to stop the moon."""
    on_table = value(state, state.table)
    fears_moon = state.partner_offset != 0 and points(state, state.turn) <= 0
    return on_table < 0 or (fears_moon and 0 < 4 * on_table < state.moon_points)


class EasyBot(QuickBot):
    """A beginner, who looks at this trick alone: play low, and give a rival what costs most."""

    name, choose, is_cheap = "easy", staticmethod(_choose), True
