"""What the two environments share: actions, observations, and a deal that stands alone."""

from dataclasses import replace

from cardtable.engine.bits import CARDS
from cardtable.env.observations import OBSERVERS
from cardtable.hearts.rules import Rules

ACTIONS = CARDS
"""The card that each action passes or plays: clubs 2 to ace, then diamonds, hearts, spades."""
OBSERVATION_VERSION = 1
"""That of the classic game. An environment's `observer` has the one that it uses."""
OBSERVATION_SIZE = OBSERVERS[OBSERVATION_VERSION].size


def for_one_deal(rules: Rules | None) -> Rules:
    """`rules` without their length of match: an episode is one deal, played for its points."""
    return replace(rules or Rules(), target=None, deals=None, reset_to=None)
