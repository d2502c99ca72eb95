"""The SplitMix64 generator, for the kernels of both games. Its state is one 64-bit word."""

from typing import Any

import numpy as np

from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.seeds import MULTIPLIERS, STRIDE


@jitable
def mix(word: Any) -> Any:
    """A word that looks nothing like those of its neighbours."""
    word = (word ^ word >> np.uint64(30)) * np.uint64(MULTIPLIERS[0])
    word = (word ^ word >> np.uint64(27)) * np.uint64(MULTIPLIERS[1])
    return word ^ word >> np.uint64(31)


@jitable
def draw(state: Any) -> tuple[Any, Any]:
    """The next state, and a random word."""
    state += np.uint64(STRIDE)
    return state, mix(state)
