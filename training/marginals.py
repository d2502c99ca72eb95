"""The factors of the events learn to predict the hidden hands, while the policy plays."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cardtable.engine.bits import Integers, count, lowest, to_bits
from cardtable.engine.knowledge import hand_size, may_hold
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import OTHERS
from cardtable.engine.state import State, States
from cardtable.model.features import events
from cardtable.model.features.decision import MOST_OPTIONS
from cardtable.model.features.history import Array
from cardtable.model.marginals import SCALINGS, TINY
from cardtable.runtime.kernels.jit import jitable, kernel

_SLOTS = 4 * MOST_OPTIONS  # for a seat's events: three for each card, and those of the pass


class EventBatch(NamedTuple):
    """By position, and then by other seat."""

    events: Array  # all of them in one run
    counts: Array  # of each seat's events
    sizes: Array
    possible: Array  # card
    hands: Array  # card


def for_events(states: States, rows: Integers) -> EventBatch:
    """What the seat to play knows of the other hands in each of these rows, and the truth."""
    listed = np.zeros((len(rows), OTHERS, _SLOTS), np.int64)
    sizes, possible, hands = np.zeros((3, len(rows), OTHERS), np.int64)
    _describe(states, rows, listed, sizes, possible, hands)
    counts = np.count_nonzero(listed, axis=2)
    return EventBatch(listed[listed != 0], counts, sizes, to_bits(possible), to_bits(hands))


def holds(log_factors: Tensor, batch: EventBatch) -> Tensor:
    """The twin of `Marginals.holds`."""
    counts = batch.counts.flatten()
    starts = counts.cumsum(0) - counts
    log_odds = torch.nn.functional.embedding_bag(batch.events, log_factors, starts, mode="sum")
    chances = log_odds.view(batch.possible.shape).exp() * batch.possible
    chances = chances / (chances.sum(1, keepdim=True) + TINY)
    for _ in range(SCALINGS):
        chances = chances * (batch.sizes / (chances.sum(2) + TINY))[..., None]
        chances = chances / (chances.sum(1, keepdim=True) + TINY)
    return chances


def surprise(log_factors: Tensor, batch: EventBatch) -> Tensor:
    """The cross-entropy of a hidden card's holder, in nats."""
    chances = (holds(log_factors, batch) * batch.hands).sum(1)
    is_hidden = batch.hands.sum(1)
    return -((chances + TINY).log() * is_hidden).sum() / is_hidden.sum().clamp(min=1)


@kernel
def _describe(
    states: States,
    rows: Integers,
    listed: Integers,
    sizes: Integers,
    possible: Integers,
    hands: Integers,
) -> None:
    for at in range(len(rows)):
        state = states[rows[at]]
        for other in range(state.players - 1):
            seat = seat_after(state, state.turn, other + 1)
            sizes[at, other], hands[at, other] = hand_size(state, seat), state.hands[seat]
            possible[at, other] = may_hold(state, state.turn, seat)
            _list_events(state, seat, listed[at, other])


@jitable
def _list_events(state: State, seat: int, row: Integers) -> None:
    """Those that bear on the hand of `seat`, in a row of zeros."""
    row[0], received = events.of_the_pass(state, seat)
    size, earlier = 1, 0
    while received:
        row[size], size = events.RECEIVED + lowest(received), size + 1
        received &= received - 1
    for card in state.order[: count(state.gone)]:
        if state.played[seat] >> card & 1:
            _, row[size], row[size + 1], row[size + 2] = events.next_play(state, earlier)
            size += 3
        earlier |= 1 << card
