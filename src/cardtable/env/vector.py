"""Many of `SoloEnv` at once, as a Gymnasium vector environment that runs on `BatchEnv`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardtable.bots.batch import move_rows
from cardtable.engine.batch import deal_all
from cardtable.engine.bits import Integers, to_bits
from cardtable.engine.scoring import score_deal
from cardtable.engine.state import RECORD, States
from cardtable.env.batch import BatchEnv, Step
from cardtable.env.layout import ACTIONS, forfeit
from cardtable.env.spaces import observation_space
from cardtable.errors import BadInput, IllegalMove, MissingExtra
from cardtable.hearts.rules import RulesLike
from cardtable.runtime.arguments import plain_int
from cardtable.runtime.kernels.jit import kernel

try:
    from gymnasium import spaces, vector
except ImportError:
    raise MissingExtra("env") from None

Arrays = dict[str, NDArray[Any]]
Flags = NDArray[np.bool_]


class _Episodes(BatchEnv):
    """Tables that show a deal's end, and deal again at the next step, as Gymnasium expects."""

    def advance(self, actions: ArrayLike, ended: Flags) -> tuple[Step, Flags, Integers]:
        """Deal where the last step `ended` a deal, and move elsewhere.

        With the step come the tables whose action was illegal, and the scores.
        """
        cards, is_legal = self._checked(actions)
        if ((cards < 0) | (cards >= len(ACTIONS)))[~ended].any():
            raise IllegalMove("each action must be a number from 0 to 51")
        self._move(rows := np.flatnonzero(is_legal & ~ended), cards[rows])
        if ended.any():
            whole = self._states.view(f"V{RECORD.itemsize}")  # Fields are slow to copy one by one.
            states, legal = whole[ended], self._legal[ended]
            deal_all(states.view(RECORD), self._offsets, self._stream, legal)
            whole[ended], self._legal[ended] = states, legal
        step = self._await_turn(*self._no_outcomes())
        return step, ~is_legal & ~ended, self._states["scores"][:, : self.players]

    def _move(self, rows: Integers, cards: Integers, *outcomes: NDArray[Any]) -> None:
        move_rows(self._states, rows, cards, self._legal)
        _end_deals(self._states, rows, self._legal)


@kernel
def _end_deals(states: States, rows: Integers, legals: Integers) -> None:
    for row in rows:
        if not legals[row]:
            score_deal(states[row])
            states[row].turn = 0


class SoloVectorEnv(vector.VectorEnv[Arrays, Any, Any]):
    """What `gymnasium.make_vec` gives. The `opponents` are levels below `expert`."""

    metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponents: str | Sequence[str] = "hard",
        rules: RulesLike = None,
        players: int = 4,
        *,
        observation_version: int | None = None,
    ) -> None:
        self._tables = tables = _Episodes(
            num_envs,
            rules,
            players,
            opponents=opponents or (),
            observation_version=observation_version,
        )
        self.num_envs, self.rules, self.hands = tables.size, tables.rules, tables.hands
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.single_observation_space = observation_space(tables._observer)
        self.action_space = vector.utils.batch_space(self.single_action_space, tables.size)
        self.observation_space = vector.utils.batch_space(
            self.single_observation_space, tables.size
        )
        self._ended = np.zeros(tables.size, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Arrays]:
        """Deal at every table. A seed fixes these deals and all that follow."""
        if options:
            raise BadInput('options need make_vec(..., vectorization_mode="sync")')
        step = self._tables.reset(seed)
        super().reset(seed=plain_int(seed))
        self._ended[:] = False
        return _seen(step), {}

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[np.float64], Flags, Flags, Arrays]:
        """As `SoloEnv.step` at each table. One whose episode has ended only deals again."""
        step, is_illegal, scores = self._tables.advance(actions, self._ended)
        is_over: Flags = step.action_mask.sum(axis=1) == 0
        self._ended = is_over | is_illegal
        rewards = np.where(is_illegal, forfeit(self.rules), scores.mean(axis=1) - scores[:, 0])
        info: Arrays = {}
        if is_over.any():
            info |= {"score": scores[:, 0].copy(), "_score": is_over}
        if is_illegal.any():
            info |= {"illegal": is_illegal, "_illegal": is_illegal.copy()}
        return _seen(step), rewards, self._ended.copy(), np.zeros_like(is_over), info

    def action_masks(self) -> Flags:
        """Which actions are legal now, at each table."""
        return to_bits(self._tables._legal).view(bool)


def _seen(step: Step) -> Arrays:
    return {"observation": step.observation, "action_mask": step.action_mask}
