"""The levels that can fill the other seats of many tables at once."""

from collections.abc import Callable

import numpy as np

from cardtable.engine.bits import Integers, lowest, suit_of
from cardtable.engine.knowledge import choices, equals
from cardtable.engine.rng import Stream, any_card
from cardtable.engine.rules import is_settled, legal
from cardtable.engine.scoring import partner, points, value
from cardtable.engine.state import State, States
from cardtable.errors import BadInput, quote
from cardtable.hearts.rules import Rules
from cardtable.hearts.values import MAX_VALUE
from cardtable.model.compiled import load_compiled
from cardtable.model.weights import folder_for
from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.search.steps import score

Opponent = Callable[[States, Integers, Stream, Integers], None]
"""Given states, some of their rows and a stream, it fills in a card for each of those rows."""

_ORDERS = 64  # more than the cards, so that a count of these outweighs any rank


def opponent_for(level: str, rules: Rules, players: int) -> Opponent:
    """The level of this name, at this table."""
    if level == "hard":
        return _Policy(rules, players)
    if level == "easy":
        return _easy_cards
    if level == "random":
        return _random_cards
    raise BadInput(
        f"opponents must be random, easy or hard, not {quote(level)}; SoloEnv takes any level"
    )


class _Policy:
    """The first choice of the network of `hard`, without the guards that seldom overrule it."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._networks = load_compiled(folder_for(rules, players))

    def __call__(self, states: States, rows: Integers, stream: Stream, cards: Integers) -> None:
        options = np.zeros(len(states), np.int64)
        _write_choices(states, rows, options)
        if len(open_rows := np.flatnonzero(options & options - 1)):
            options[open_rows] = score(self._networks, states, open_rows, options).best()
        _any_equals(states, rows, options, stream, cards)


@kernel
def _write_choices(states: States, rows: Integers, options: Integers) -> None:
    """Once the scores are fixed, any card will do, and the network is spared."""
    for row in rows:
        cards = choices(states[row])
        options[row] = cards & -cards if is_settled(states[row]) else cards


@kernel
def _any_equals(
    states: States, rows: Integers, chosen: Integers, stream: Stream, cards: Integers
) -> None:
    for row in rows:
        cards[row] = any_card(stream, equals(states[row], lowest(chosen[row])))


@kernel
def _random_cards(states: States, rows: Integers, stream: Stream, cards: Integers) -> None:
    for row in rows:
        cards[row] = any_card(stream, legal(states[row]))


@kernel
def _easy_cards(states: States, rows: Integers, stream: Stream, cards: Integers) -> None:
    for row in rows:
        cards[row] = _easy_card(states[row])


@jitable
def _easy_card(state: State) -> int:
    left = legal(state)
    best = lowest(left)
    while left:
        if _easy_liking(state, lowest(left)) > _easy_liking(state, best):
            best = lowest(left)
        left &= left - 1
    return best


@jitable
def _easy_liking(state: State, card: int) -> int:
    """The twin of `bots.easy`, which chooses the card for which this is highest."""
    cost, order = state.values[card], 4 * (card % 13) + card // 13
    if state.is_passing:
        return _ORDERS * (cost >= 0) + order
    if not state.table:
        return -_ORDERS * (abs(cost) > 1) - order
    if suit_of(card) != state.led or 1 << card < state.top:
        spite = -1 if state.winner == partner(state, state.turn) else 1
        return _ORDERS * spite * cost + order
    far = _ORDERS * 3 * MAX_VALUE
    return far + order if _is_worth_taking(state) else -far - _ORDERS * cost - order


@jitable
def _is_worth_taking(state: State) -> bool:
    on_table = value(state, state.table)
    fears_moon = state.partner_offset != 0 and points(state, state.turn) <= 0
    return on_table < 0 or (fears_moon and 0 < 4 * on_table < state.moon_points)
