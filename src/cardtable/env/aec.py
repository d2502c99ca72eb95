"""One deal of Hearts as a PettingZoo AEC environment."""

from numbers import Real
from random import Random
from typing import Any

import numpy as np

from cardtable.cards import short_name
from cardtable.engine import rules as engine
from cardtable.engine.bits import to_cards, to_mask
from cardtable.engine.knowledge import move
from cardtable.engine.scoring import margin, score_deal
from cardtable.engine.state import NOBODY, empty_state
from cardtable.env.layout import NOT_DEALT, OBSERVATION_VERSION, table_for
from cardtable.env.options import given_hands
from cardtable.env.spaces import RENDER_MODES, check_render_mode, observation_space, rendered
from cardtable.env.views import observation_of
from cardtable.errors import IllegalMove, MissingExtra, check_choice, quote
from cardtable.hearts.pack import shuffled_hands
from cardtable.hearts.rules import RulesLike
from cardtable.runtime.arguments import check_type

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError:
    raise MissingExtra("env") from None

_NAME = "cardtable_hearts_v{}"
_TEST_OPTIONS = {"options": 1}  # PettingZoo's `api_test` resets with these.
_SET_BY_RESET = (
    "_state",
    "agents",
    "agent_selection",
    "rewards",
    "terminations",
    "truncations",
    "infos",
)


class _NotDealt(IllegalMove, AttributeError):
    """An environment was used before its first reset."""


class HeartsEnv(AECEnv):  # type: ignore[misc]
    """Agents `player_0` and up play one deal. A pass is an action for each of its cards."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": _NAME.format(OBSERVATION_VERSION),
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RulesLike = None,
        players: int = 4,
        *,
        render_mode: str | None = None,
        observation_version: int | None = None,
    ) -> None:
        super().__init__()
        check_render_mode(render_mode)
        self.rules, players, observer = table_for(rules, players, observation_version)
        self.observation_version, self.observation_size = observer.version, observer.size
        self.render_mode = render_mode
        self.metadata = self.metadata | {"name": _NAME.format(observer.version)}
        self._observer, self._offsets = observer, self.rules.pass_offsets(players)
        self._rng = Random()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(52) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: observation_space(observer) for agent in self.possible_agents
        }
        self.state_space = spaces.Box(*observer.limits, (players * observer.size,), np.float32)

    def __getattr__(self, name: str) -> Any:
        if name in _SET_BY_RESET:
            raise _NotDealt(NOT_DEALT)
        return self.__getattribute__(name)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal, with a pass drawn from those that the rules have. `options` are `SoloEnv`'s."""
        check_type("seed", seed, Real | None, "a whole number")
        if seed is not None:
            self._rng.seed(int(seed))
        players, hands = len(self.possible_agents), None
        if options and options != _TEST_OPTIONS:
            hands = given_hands(options, players, self._rng.getrandbits(63))
        self.agents = self.possible_agents.copy()
        self._state = empty_state(self.rules, players, self._rng.choice(self._offsets))
        self._state.hands[:players] = map(to_mask, hands or shuffled_hands(players, self._rng))
        engine.begin(
            self._state, NOBODY if self._state.opening_card else self._rng.randrange(players)
        )
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._state.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """What this agent's seat knows, and the actions open to it."""
        check_choice("the agent", agent, tuple(self.possible_agents))
        seat = self.possible_agents.index(agent)
        return observation_of(self._observer, self._state, seat)._asdict()

    def state(self) -> np.ndarray:
        """Every agent's observation, one after another. That shows all the hands, for a critic."""
        return np.concatenate(
            [self.observe(agent)["observation"] for agent in self.possible_agents]
        )

    def step(self, action: int | None) -> None:
        """Pass or play a card. An illegal action raises `IllegalMove` and changes nothing."""
        state = self._state
        if engine.is_over(state):
            self._was_dead_step(action)
            return
        if action is None or action not in range(52) or not engine.legal(state) >> int(action) & 1:
            raise IllegalMove(
                f"action {quote(action)} is not in the mask of {self.agent_selection}"
            )
        move(state, int(action))
        self.agent_selection = self.agents[state.turn]
        if engine.is_over(state):
            score_deal(state)
            for seat, agent in enumerate(self.agents):
                self.rewards[agent], self.terminations[agent] = margin(state, seat), True
                self.infos[agent] = {"score": state.scores[seat]}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Every hand and the table: printed in the `human` mode, and returned in `ansi`."""
        if self.render_mode is None:
            return None
        piles = dict(zip(self.possible_agents, self._state.hands, strict=False))
        rows = (
            f"{name}: {' '.join(map(short_name, to_cards(cards)))}"
            for name, cards in (piles | {"table": self._state.table}).items()
        )
        return rendered("\n".join(rows), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
