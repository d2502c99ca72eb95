"""What an agent observes. `docs/environment.md` lists each version's layout.

A released version never changes, so none of them reads the bots' own features.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.engine.bits import Integers
from cardtable.engine.state import State, States
from cardtable.env.observations import version1, version2
from cardtable.errors import BadInput, check_range
from cardtable.hearts.rules import OPTIONS, Rules
from cardtable.model.features.rows import Bytes, Floats, Inputs, Row


class Observer(NamedTuple):
    """One version of the observation."""

    version: int
    planes: int
    features: int
    limits: tuple[float, float]
    write_one: Callable[[State, int, Row, Row], None]
    write_all: Callable[[States, Integers, Bytes], None]

    @property
    def size(self) -> int:
        """The length of an observation."""
        return 52 * self.planes + self.features

    def observe(self, state: State, seat: int) -> Floats:
        """What `seat` knows. This needs no compiler."""
        planes, features = [0] * self.planes, [0] * self.features
        self.write_one(state, seat, planes, features)
        inputs = Inputs(np.array([planes], np.int64), np.array([features], np.int8))
        return inputs.flatten().ravel()

    def observe_all(self, states: States) -> Floats:
        """What the seat to move knows, in each state."""
        planes = np.zeros((len(states), self.planes), np.int64)
        features = np.zeros((len(states), self.features), np.int8)
        self.write_all(states, planes, features)
        return Inputs(planes, features).flatten()


OBSERVERS = {
    version: Observer(
        version, each.PLANES, each.FEATURES, each.LIMITS, each.observe, each.observe_all
    )
    for version, each in enumerate([version1, version2], start=1)
}


def observer_for(rules: Rules, players: int, version: int | None = None) -> Observer:
    """That version, or else the first that can express this table."""
    earliest = 1 if _is_classic(rules) and players <= version1.SEATS else 2
    if version is not None:
        check_range("the observation's version", version, 1, len(OBSERVERS))
        if version < earliest:
            raise BadInput(f"version {version} of the observation cannot express these rules")
    return OBSERVERS[version or earliest]


@lru_cache(16)
def _is_classic(rules: Rules) -> bool:
    return all(each.is_classic(rules[key]) for key, each in OPTIONS.items())
