"""What the two environments share: actions, observations, and a deal that stands alone."""

from dataclasses import replace

from cardtable.engine.bits import CARDS
from cardtable.engine.facts import FACTS
from cardtable.engine.observation import PLANES
from cardtable.hearts.rules import Rules

ACTIONS = CARDS
"""The card that each action passes or plays: clubs 2 to ace, then diamonds, hearts, spades."""
OBSERVATION_SIZE = 52 * PLANES + FACTS
OBSERVATION_VERSION = 1


def for_one_deal(rules: Rules | None) -> Rules:
    """`rules` without their length of match: an episode is one deal, played for its points."""
    return replace(rules or Rules(), target=None, deals=None)
