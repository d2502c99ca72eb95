"""Thousands of deals, stepped in one call."""

from random import SystemRandom
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardtable.engine import batch
from cardtable.engine.bits import to_bits
from cardtable.engine.rng import new_stream
from cardtable.engine.state import empty_state, to_records
from cardtable.env.layout import for_one_deal
from cardtable.env.observations import observer_for
from cardtable.errors import BadInput, IllegalMove, check_range, check_seed
from cardtable.hearts.rules import Rules

MAX_TABLES = 1_000_000


class Step(NamedTuple):
    """What each table shows now. The first axis of every array is the table."""

    observation: NDArray[np.float32]
    """What the seat to move knows."""
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """By seat: the table's mean score less the seat's own where `done`, and elsewhere 0."""
    done: NDArray[np.bool_]
    """Whether the last action ended a deal. The table then already shows the next one."""


class BatchEnv:
    """`size` tables, each of which deals again as soon as its deal is over. Call `reset` first."""

    def __init__(self, size: int, rules: Rules | None = None, players: int = 4) -> None:
        check_range("the number of tables", size, 1, MAX_TABLES)
        self.size, self.rules, self.players = size, for_one_deal(rules), players
        self._offsets = np.array(self.rules.pass_offsets(players))
        self.observer = observer_for(self.rules, players)
        self._states = to_records(empty_state(self.rules, players), size)
        self._legal = np.zeros(size, np.int64)
        self._stream = new_stream(SystemRandom().getrandbits(64))

    def reset(self, seed: int | None = None) -> Step:
        """Deal afresh at every table. A seed fixes these deals and all that follow."""
        check_seed(seed)
        if seed is not None:
            self._stream = new_stream(seed)
        batch.deal_all(self._states, self._offsets, self._stream, self._legal)
        return self._show(*self._no_outcomes())

    def step(self, actions: ArrayLike) -> Step:
        """Make one move at each table. If any is illegal, none is made."""
        cards = np.asarray(actions)
        if cards.shape != (self.size,) or cards.dtype.kind not in "iu":
            raise BadInput(f"actions must be {self.size} whole numbers, one for each table")
        cards = cards.astype(np.int64)
        is_legal = (cards >= 0) & (cards < 52) & (self._legal >> cards & 1 == 1)
        if not is_legal.all():
            table = is_legal.argmin()
            raise IllegalMove(f"action {cards[table]} is not in the mask of table {table}")
        rewards, done = self._no_outcomes()
        batch.step_all(self._states, cards, self._offsets, self._stream, self._legal, rewards, done)
        return self._show(rewards, done)

    def _no_outcomes(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        return np.zeros((self.size, self.players), np.float32), np.zeros(self.size, np.bool_)

    def _show(self, rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> Step:
        observation = self.observer.observe_all(self._states)
        mask = to_bits(self._legal).astype(np.int8)
        return Step(observation, mask, self._states["turn"].copy(), rewards, done)
