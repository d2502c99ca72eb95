"""One seat at a deal of Hearts as a Gymnasium environment."""

from collections.abc import Sequence
from math import lcm
from statistics import fmean
from typing import Any

import numpy as np

from cardtable.bots.levels import QUICK, QUICK_LEVELS, level_class
from cardtable.engine.bits import to_bits
from cardtable.env.episodes import SEAT, CompiledEpisode, RefereedEpisode
from cardtable.env.layout import ACTIONS, NOT_DEALT, by_seat, forfeit, table_for
from cardtable.env.options import given_hands
from cardtable.env.spaces import RENDER_MODES, check_render_mode, observation_space, rendered
from cardtable.errors import MAX_SEED, IllegalMove, MissingExtra, quote
from cardtable.hearts.rules import RulesLike
from cardtable.runtime.arguments import plain_int
from cardtable.seats.local import PlayerLike, local_player

try:
    import gymnasium
except ImportError:
    raise MissingExtra("env") from None

REFEREE_SECONDS = 0.003
"""About what an episode takes in Python, apart from the opponents' thinking."""

Seen = dict[str, Any]


class SoloEnv(gymnasium.Env[Seen, np.int64]):
    """The learner has seat 0 for one deal, and `opponents` the rest.

    That is a level or a `Player` for them all, or a list of one for each, clockwise.
    """

    metadata: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: PlayerLike | Sequence[PlayerLike] = "hard",
        rules: RulesLike = None,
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
        self._observer = observer
        self._opponents = {
            seat: local_player(each, "opponents")
            for seat, each in by_seat(opponents, self.players).items()
        }
        self._episode: RefereedEpisode | CompiledEpisode | None = None
        self._is_playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """Deal, with a pass drawn from those that the rules have, and play up to our turn.

        `options` may give the cards: a `deal` as `--deal` takes it or as hands, and its `board`.
        """
        super().reset(seed=plain_int(seed))
        match_seed = int(self.np_random.integers(MAX_SEED))
        passes = len(self.rules.pass_offsets(self.players))
        number = 1 + int(self.np_random.integers(lcm(passes, self.players)))
        hands = given_hands(options, self.players, match_seed)
        levels: Any = {seat: type(player) for seat, player in self._opponents.items()}
        if is_quick := not hands and {*levels.values()} <= {*map(level_class, QUICK_LEVELS)}:
            QUICK.would_have_saved(REFEREE_SECONDS)
        if is_quick and QUICK.is_loaded:
            self._episode = CompiledEpisode(self.rules, levels, match_seed, number)
        else:
            self._episode = RefereedEpisode(self.rules, self._opponents, match_seed, number, hands)
        self._is_playing = True
        return self._show(self._episode), {}

    def step(self, action: int | np.int64) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        """Pass or play a card. One outside the mask ends the episode, worse than any deal can."""
        if not (self._is_playing and (episode := self._episode)):
            raise IllegalMove(NOT_DEALT)
        if not self.action_space.contains(action):
            raise IllegalMove(f"the action must be a number from 0 to 51, not {quote(action)}")
        if not episode.legal() >> int(action) & 1:
            self._is_playing, seen = False, episode.observe(self._observer)._asdict()
            return seen, forfeit(self.rules), True, False, {"illegal": True}
        if (scores := episode.move(int(action))) is None:
            return self._show(episode), 0.0, False, False, {}
        self._is_playing = False
        return (
            self._show(episode),
            fmean(scores) - scores[SEAT],
            True,
            False,
            {"score": scores[SEAT]},
        )

    def action_masks(self) -> np.ndarray:
        """Which actions are legal now, under the name that maskable learners look for."""
        return to_bits(np.array(self._episode.legal() if self._episode else 0)).view(bool)

    def render(self) -> str | None:
        """The learner's view: printed in the `human` mode, and returned in `ansi`."""
        return rendered(str(self._episode.view()) if self._episode else "", self.render_mode)

    def _show(self, episode: RefereedEpisode | CompiledEpisode) -> Seen:
        if self.render_mode == "human":
            self.render()
        return episode.observe(self._observer)._asdict()
