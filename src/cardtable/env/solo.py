"""One seat at a deal of Hearts as a Gymnasium environment."""

from math import lcm
from statistics import fmean
from typing import Any

import numpy as np

from cardtable.cards import Card
from cardtable.env.layout import ACTIONS, table_for
from cardtable.env.spaces import RENDER_MODES, check_render_mode, observation_space, rendered
from cardtable.env.views import observe
from cardtable.errors import MAX_SEED, IllegalMove, MissingExtra, quote
from cardtable.hearts import Match, Rules
from cardtable.hearts.match import numbered_deal
from cardtable.hearts.player import Player
from cardtable.hearts.scoring import CLEAN_BONUS
from cardtable.runtime.arguments import plain_int
from cardtable.seats.local import PlayerLike, local_player, take_turn

try:
    import gymnasium
except ImportError:
    raise MissingExtra("env") from None

SEAT = 0

Seen = dict[str, Any]


class SoloEnv(gymnasium.Env[Seen, np.int64]):
    """The learner has seat 0 for one deal, and `opponents`, a level or a `Player`, the rest."""

    metadata: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: PlayerLike = "hard",
        rules: Rules | None = None,
        players: int = 4,
        *,
        render_mode: str | None = None,
        observation_version: int | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self.rules, self.players, observer = table_for(rules, players, observation_version)
        self.observation_version, self.observation_size = observer.version, observer.size
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = observation_space(observer)
        self._opponents: dict[int, Player] = {
            seat: local_player(opponents, "opponents") for seat in range(SEAT + 1, self.players)
        }
        self._match = Match(self.rules, self.players)
        self._picked: list[Card] = []
        self._is_playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """Deal, with a pass drawn from those that the rules have, and play up to our turn."""
        super().reset(seed=plain_int(seed))
        match = Match(self.rules, self.players, seed=int(self.np_random.integers(MAX_SEED)))
        passes = len(self.rules.pass_offsets(self.players))
        number = 1 + int(self.np_random.integers(lcm(passes, self.players)))
        self._match = match.copy(numbered_deal(match.deal.dealt, self.rules, number))
        self._picked, self._is_playing = [], True
        return self._await_turn(), {}

    def step(self, action: int | np.int64) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        """Pass or play a card. One outside the mask ends the episode, worse than any deal can."""
        if not self._is_playing:
            raise IllegalMove("no deal is in play; call reset")
        if not self.action_space.contains(action):
            raise IllegalMove(f"the action must be a number from 0 to 51, not {quote(action)}")
        if (card := ACTIONS[action]) in self._picked or card not in self._match.deal.legal(SEAT):
            self._is_playing = False
            return self._seen(), self._forfeit(), True, False, {"illegal": True}
        self._move(card)
        seen = self._await_turn()
        if (scores := self._match.deal.scores) is None:
            return seen, 0.0, False, False, {}
        self._is_playing = False
        return seen, fmean(scores) - scores[SEAT], True, False, {"score": scores[SEAT]}

    def action_masks(self) -> np.ndarray:
        """Which actions are legal now, under the name that maskable learners look for."""
        return np.asarray(self._seen()["action_mask"], bool)

    def render(self) -> str | None:
        """The learner's view: printed in the `human` mode, and returned in `ansi`."""
        return rendered(str(self._match.view(SEAT)), self.render_mode)

    def _move(self, card: Card) -> None:
        if not self._match.deal.is_passing:
            self._match.play(SEAT, card)
            return
        self._picked.append(card)
        if len(self._picked) == self.rules.pass_size:
            self._match.pass_cards(SEAT, self._picked)
            self._picked = []

    def _await_turn(self) -> Seen:
        while (waiting := self._match.waiting_on) and SEAT not in waiting:
            take_turn(self._match, waiting[0], self._opponents[waiting[0]])
        if self.render_mode == "human":
            self.render()
        return self._seen()

    def _seen(self) -> Seen:
        view = self._match.view(SEAT)
        return observe(view, self._picked, version=self.observation_version)._asdict()

    def _forfeit(self) -> float:
        stakes = sum(abs(self.rules.points(card)) for card in ACTIONS)
        return float(CLEAN_BONUS * self.rules.clean_bonus - stakes)
