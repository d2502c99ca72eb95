"""What the environments share: actions, observations, and a deal that stands alone."""

from dataclasses import replace
from typing import Any

from cardtable.engine.bits import CARDS
from cardtable.env.observations import OBSERVERS, Observer, observer_for
from cardtable.errors import BadInput
from cardtable.hearts.rules import DEFAULT_TARGET, MAX_TARGET, Rules, RulesLike, as_rules
from cardtable.hearts.scoring import CLEAN_BONUS
from cardtable.runtime.arguments import plain_int

ACTIONS = CARDS
"""The card that each action passes or plays: clubs 2 to ace, then diamonds, hearts, spades."""
OBSERVATION_VERSION = 1
"""That of the classic game. An environment's `observation_version` is the one that it uses."""
OBSERVATION_SIZE = OBSERVERS[OBSERVATION_VERSION].size
NOT_DEALT = "no deal is in play; call reset"


def table_for(rules: RulesLike, players: int, version: int | None) -> tuple[Rules, int, Observer]:
    """An environment's arguments, checked: its rules, its number of players, and its observer."""
    rules, players = _for_one_deal(as_rules(rules)), plain_int(players)
    rules.check_table(players)
    return rules, players, observer_for(rules, players, plain_int(version))


def by_seat(opponents: object, players: int) -> dict[int, Any]:
    """Who plays each seat after the learner's, from one for them all or a list of one each."""
    listed = opponents if isinstance(opponents, list | tuple) else [opponents] * (players - 1)
    if len(listed) != players - 1:
        raise BadInput(f"{players} players need {players - 1} opponents, not {len(listed)}")
    return dict(enumerate(listed, start=1))


def forfeit(rules: Rules) -> float:
    """The reward for an illegal action, which is below that of any deal."""
    stakes = sum(abs(rules.points(card)) for card in ACTIONS)
    return float(CLEAN_BONUS * rules.clean_bonus - stakes)


def _for_one_deal(rules: Rules) -> Rules:
    """An episode is played for its points, so its target is far beyond a single deal."""
    target = max(DEFAULT_TARGET, DEFAULT_TARGET * rules.moon_points // Rules().moon_points)
    return replace(rules, target=min(target, MAX_TARGET), deals=None, reset_to=None)
