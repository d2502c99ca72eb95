"""Thousands of deals, stepped in one call."""

from collections.abc import Sequence
from random import SystemRandom
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardtable.bots.levels import QUICK_LEVELS, level_class
from cardtable.bots.turn import SEEDS
from cardtable.engine.batch import deal_all, step_rows
from cardtable.engine.bits import Integers, to_bits
from cardtable.engine.rng import new_stream
from cardtable.engine.state import empty_state, to_records
from cardtable.env.layout import NOT_DEALT, by_seat, table_for
from cardtable.errors import BadInput, IllegalMove, check_range, check_seed, quote
from cardtable.hearts.rules import RulesLike
from cardtable.model.weights import folder_for
from cardtable.runtime.arguments import plain_int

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
    """`size` tables, each of which deals again as soon as its deal is over. Call `reset` first.

    With `opponents`, a level or one for each seat but 0, a step runs on until seat 0 is to move.
    """

    def __init__(
        self,
        size: int,
        rules: RulesLike = None,
        players: int = 4,
        *,
        opponents: str | Sequence[str] | None = None,
        observation_version: int | None = None,
    ) -> None:
        self.size = plain_int(size)
        check_range("size, the number of tables,", self.size, 1, MAX_TABLES)
        self.rules, self.players, observer = table_for(rules, players, observation_version)
        self.observation_version, self.observation_size = observer.version, observer.size
        self._observer, self._offsets = observer, np.array(self.rules.pass_offsets(self.players))
        self._seats: dict[Any, NDArray[np.bool_]] = {}
        """By level, whether it plays each seat."""
        for seat, level in ({} if opponents is None else by_seat(opponents, self.players)).items():
            self._seats.setdefault(_quick_level(level), np.zeros(self.players, bool))[seat] = True
        self._weights = folder_for(self.rules, self.players)
        self._states = to_records(empty_state(self.rules, self.players), self.size)
        self._legal = np.zeros(self.size, np.int64)
        self._stream = new_stream(SystemRandom().getrandbits(64))
        self._rng = np.random.default_rng()
        self._is_dealt = False

    def reset(self, seed: int | None = None) -> Step:
        """Deal afresh at every table. A seed fixes these deals and all that follow."""
        check_seed(seed := plain_int(seed))
        if seed is not None:
            self._stream, self._rng = new_stream(seed), np.random.default_rng(seed)
        deal_all(self._states, self._offsets, self._stream, self._legal)
        self._is_dealt = True
        return self._await_turn(*self._no_outcomes())

    def step(self, actions: ArrayLike) -> Step:
        """Make one move at each table. If any is illegal, none is made."""
        cards, is_legal = self._checked(actions)
        if not is_legal.all():
            table = is_legal.argmin()
            raise IllegalMove(f"action {cards[table]} is not in the mask of table {table}")
        rewards, done = self._no_outcomes()
        self._move(np.arange(self.size), cards, rewards, done)
        return self._await_turn(rewards, done)

    def hands(self) -> NDArray[np.int8]:
        """By table, seat and action, whether the seat holds that card now. No seat may see this."""
        self._check_dealt()
        return to_bits(self._states["hands"][:, : self.players]).view(np.int8)

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise IllegalMove(NOT_DEALT)

    def _checked(self, actions: ArrayLike) -> tuple[Integers, NDArray[np.bool_]]:
        """The actions, and whether each is legal."""
        self._check_dealt()
        cards = np.asarray(actions)
        if cards.shape != (self.size,) or cards.dtype.kind not in "iu":
            raise BadInput(f"actions must be {self.size} whole numbers, one for each table")
        cards = cards.astype(np.int64)
        return cards, (cards >= 0) & (cards < 52) & (self._legal >> cards & 1 == 1)

    def _no_outcomes(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        return np.zeros((self.size, self.players), np.float32), np.zeros(self.size, np.bool_)

    def _move(self, rows: Integers, cards: Integers, *outcomes: NDArray[Any]) -> None:
        step_rows(self._states, rows, cards, self._offsets, self._stream, self._legal, *outcomes)

    def _await_turn(self, rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> Step:
        turns = self._states["turn"]
        while self._seats and turns.any():
            for level, seats in self._seats.items():
                rows = np.flatnonzero(seats[turns])
                self._move(rows, self._opponents_cards(level, rows), rewards, done)
        observation = self._observer.observe_all(self._states)
        mask = to_bits(self._legal).astype(np.int8)
        return Step(observation, mask, turns.copy(), rewards, done)

    def _opponents_cards(self, level: Any, rows: Integers) -> Integers:
        from cardtable.bots.batch import choose_rows  # It loads Numba.

        seeds = self._rng.integers(SEEDS, size=len(rows))
        return choose_rows(level, self._weights, self._states, rows, self._legal, seeds)


def _quick_level(given: object) -> Any:
    if (name := str(given).strip().lower()) not in QUICK_LEVELS:
        raise BadInput(
            f"opponents must be a level below expert, not {quote(given)}; SoloEnv takes any"
        )
    return level_class(name)
