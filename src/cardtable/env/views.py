"""From a seat's view to what the environments would show it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import Card
from cardtable.engine.bits import NUMBERS, to_bits
from cardtable.engine.knowledge import from_view, move
from cardtable.engine.rules import legal, seat_after
from cardtable.engine.state import State
from cardtable.env.observations import Observer, observer_for
from cardtable.errors import BadInput
from cardtable.hearts.view import View
from cardtable.runtime.arguments import check_list, check_type, plain_int


class Observation(NamedTuple):
    """What a seat knows, and the actions open to it. `_asdict()` gives the form with keys."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


def observe(view: View, picked: Iterable[Card] = (), *, version: int | None = None) -> Observation:
    """What a policy that was trained in the environments expects to see in this position.

    It picks a pass one card at a time, so give the cards that it has `picked` so far. `version`
    is the environment's `observation_version`, if it was given one.
    """
    check_type("view", view, View, "a View")
    check_list("picked", picked)
    picks, state = list(picked), from_view(view)
    room = view.rules.pass_size - 1 if view.ask == "pass" else 0
    if len(picks) > room or sum(card in picks for card in view.hand) < len(picks):
        raise BadInput("picked must be different cards of the hand, and less than a whole pass")
    for card in picks:
        move(state, NUMBERS[card])
    if not view.ask and state.turn == view.seat:
        state.turn = seat_after(state, view.seat, 1)
    return observation_of(
        observer_for(view.rules, view.players, plain_int(version)), state, view.seat
    )


def observation_of(observer: Observer, state: State, seat: int) -> Observation:
    """What `seat` is shown of `state`."""
    cards = legal(state) if seat == state.turn else 0
    return Observation(observer.observe(state, seat), to_bits(np.array(cards)).astype(np.int8))
