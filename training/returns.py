"""What came of a move, and which moves are worth learning from."""

from collections.abc import Iterable
from math import ceil
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers
from cardtable.model.features.rows import Floats


class Outcome(Protocol):
    """One move at every table, by seat."""

    @property
    def values(self) -> Floats: ...
    @property
    def ended(self) -> NDArray[np.bool_]: ...
    @property
    def utilities(self) -> Floats: ...


def lambda_returns(steps: Iterable[Outcome], decay: float) -> Floats:
    """What came of the first of `steps`, by seat: later estimates, blended with the outcome."""
    *earlier, last = steps
    returns = values = last.values
    for step in reversed(earlier):
        blend = values + decay * (returns - values)
        returns, values = np.where(step.ended[:, None], step.utilities, blend), step.values
    return returns


def priority_sample(
    sizes: Floats, share: float, rng: np.random.Generator
) -> tuple[Integers, Floats]:
    """A share of the rows, favouring those of great size, and weights that undo the favour.

    A weighted sum over these rows estimates the mean over all. Most moves were obvious, or went as
    expected, so this gives nearly the same gradient for a fraction of the work.
    """
    priorities, kept = sizes / (1 - rng.random(len(sizes))), ceil(share * len(sizes))
    order = np.argpartition(-priorities, kept)
    rows, threshold = order[:kept], priorities[order[kept]]
    floored = np.maximum(sizes[rows], threshold)
    weights = np.divide(floored, sizes[rows], out=np.zeros(kept), where=sizes[rows] > 0)
    return rows, (weights / len(sizes)).astype(np.float32)
