"""Deals that a seat imagines from its view, and what its choices lead to in them."""

from collections.abc import Sequence

import numpy as np

from cardtable.bots.batch import shipped_batch
from cardtable.bots.belief import believe
from cardtable.bots.network import Floats
from cardtable.engine import rollout
from cardtable.engine.bits import count
from cardtable.engine.chance import new_stream
from cardtable.engine.rollout import Facts, Integers
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import fill_hands
from cardtable.engine.state import State, States, to_records
from cardtable.hearts.rules import PASS_SIZE
from cardtable.hearts.trick import Play

TRICKS_AHEAD = 6  # played out by the policy, the one on the table included, before the critic
HABIT = 0.7
"""The spread of an imagined player's liking for each trait of a card, in logits. Nobody plays
quite as the policy does, and a plan that needs them to is a bad plan."""
_BATCH = 512  # deals played forward together


class Imagination:
    """Draws deals that fit what the seat to move knows, and tries its choices in them."""

    def __init__(self, state: State, plays: Sequence[Play], seed: int) -> None:
        self._state, self._seat = state, state.turn
        self._stream, self._rng = new_stream(seed), np.random.default_rng(seed)
        self._belief = None if state.is_passing else believe(state, plays)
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
            habits = np.tile(self._habits(len(deals)), (len(choices), 1, 1))
            worths = self._play_on(np.tile(deals, len(choices)), cards, habits)
            parts.append(worths.reshape(len(choices), -1))
        return np.hstack(parts)

    def draw(self, samples: int) -> States:
        """Fresh deals. During the pass, the other seats have made theirs."""
        deals = to_records(self._state, samples)
        fill_hands(deals, self._seat, self._belief, self._stream)
        if not self._state.is_passing:
            return deals
        deals["turn"] = seat_after(self._state, self._seat, 1)
        rows, options = np.arange(samples), np.zeros(samples, np.int64)
        rollout.make_moves(deals, rows, np.zeros_like(rows), options)
        habits = self._habits(samples)
        for _ in range(PASS_SIZE * (self._state.players - 1)):
            _follow_policy(deals, rows, options, habits)
        return deals

    def _habits(self, samples: int) -> Facts:
        """By deal, seat and trait. Our own seat has none."""
        spreads = np.full((samples, self._state.players), HABIT)
        spreads[:, self._seat] = 0
        return rollout.draw_habits(self._rng, spreads)

    def _play_on(self, deals: States, cards: Integers, habits: Facts) -> Floats:
        rows, options = np.arange(len(deals)), np.zeros(len(deals), np.int64)
        rollout.make_moves(deals, rows, cards, options)
        while True:
            is_short = np.bitwise_count(deals["gone"]) < self._horizon
            if not len(rows := np.flatnonzero(is_short & (options != 0))):
                break
            _follow_policy(deals, rows, options, habits)
        worths = np.zeros(len(deals), np.float32)
        rollout.settle(deals, np.flatnonzero(options == 0), self._seat, worths)
        rows = np.flatnonzero(options)
        steps = (self._seat - deals["turn"][rows]) % self._state.players
        values = shipped_batch().values(rollout.observe_all(deals, rows, is_open=True))
        worths[rows] = values[np.arange(len(rows)), steps]
        return worths


def _follow_policy(deals: States, rows: Integers, options: Integers, habits: Facts) -> None:
    """In each of these rows, the seat to move follows the policy and its own habits."""
    cards = np.empty_like(rows)
    decisions = rollout.describe_all(deals, rows, options)
    scores, likings = shipped_batch().logits(decisions), habits[rows, deals["turn"][rows]]
    rollout.best_cards(options[rows], scores, decisions.traits, likings, cards)
    rollout.make_moves(deals, rows, cards, options)
