"""Deals that a seat imagines from its view, and what its choices lead to in them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cardtable.bots.network import Floats, array, logits, tower
from cardtable.engine import rollout
from cardtable.engine.belief import Belief, deal_by_belief
from cardtable.engine.bits import count
from cardtable.engine.chance import new_stream
from cardtable.engine.observation import observe
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import OTHERS, deal_uniformly, layouts
from cardtable.engine.state import State, States, to_records
from cardtable.engine.traits import TRAITS
from cardtable.hearts.rules import PASS_SIZE

Integers = NDArray[np.int64]

TRICKS_AHEAD = 6  # played out by the policy, the one on the table included, before the critic
_BATCH = 512  # deals played forward together


class Imagination:
    """Draws deals that fit what the seat to move knows, and tries its choices in them."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seat = state, state.turn
        self._stream = new_stream(seed)
        self._layouts = layouts(state, self._seat)
        self._belief = None if state.is_passing else _belief(state)
        tricks_played = count(state.gone) // state.players
        self._horizon = (tricks_played + TRICKS_AHEAD) * state.players

    def worths(self, choices: Sequence[int], samples: int) -> Floats:
        """What each choice, a set of cards, gains in each of `samples` fresh deals.

        There is a row for each choice. A column is one deal, so rows differ by choice alone.
        """
        step = max(1, _BATCH // len(choices))
        parts = []
        for done in range(0, samples, step):
            deals = self.draw(min(step, samples - done))
            cards = np.repeat(choices, len(deals))
            worths = self._play_on(np.tile(deals, len(choices)), cards)
            parts.append(worths.reshape(len(choices), -1))
        return np.hstack(parts)

    def draw(self, samples: int) -> States:
        """Fresh deals. During the pass, the other seats have made theirs as `hard` would."""
        deals = to_records(self._state, samples)
        if self._belief is not None:
            deal_by_belief(deals, self._seat, self._layouts, self._belief, self._stream)
            return deals
        deal_uniformly(deals, self._seat, self._layouts, self._stream)
        deals["turn"] = seat_after(self._state, self._seat, 1)
        rows, options = np.arange(samples), np.zeros(samples, np.int64)
        rollout.make_moves(deals, rows, np.zeros_like(rows), options)
        for _ in range(PASS_SIZE * (self._state.players - 1)):
            _follow_policy(deals, rows, options)
        return deals

    def _play_on(self, deals: States, cards: Integers) -> Floats:
        rows, options = np.arange(len(deals)), np.zeros(len(deals), np.int64)
        rollout.make_moves(deals, rows, cards, options)
        while True:
            is_short = np.bitwise_count(deals["gone"]) < self._horizon
            if not len(rows := np.flatnonzero(is_short & (options != 0))):
                break
            _follow_policy(deals, rows, options)
        worths = np.zeros(len(deals), np.float32)
        rollout.settle(deals, np.flatnonzero(options == 0), self._seat, worths)
        rows = np.flatnonzero(options)
        steps = (self._seat - deals["turn"][rows]) % self._state.players
        values = tower("critic")(*rollout.observe_all(deals, rows, is_open=True))
        worths[rows] = values[np.arange(len(rows)), steps]
        return worths


def _belief(state: State) -> Belief:
    outputs, placed = tower("belief")(*observe(state, state.turn))[0], array("placed")
    memory, leanings = np.split(outputs, [placed.shape[-1]])
    return Belief(memory, leanings[: 52 * OTHERS].reshape(52, OTHERS), placed, array("readout"))


def _follow_policy(deals: States, rows: Integers, options: Integers) -> None:
    """In each of these rows, the seat to move does what `hard` would, from its own view."""
    cards = np.empty_like(rows)
    counts = np.bitwise_count(options[rows]).astype(np.int64)
    traits = np.empty((counts.sum(), TRAITS), np.int8)
    rollout.list_traits(deals, rows, options, traits)
    scores = logits(rollout.observe_all(deals, rows), counts, traits)
    rollout.best_cards(scores, options[rows], cards)
    rollout.make_moves(deals, rows, cards, options)
