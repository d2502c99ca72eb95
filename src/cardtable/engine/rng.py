"""Randomness for kernels: SplitMix64, with its state in an array that the caller owns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, nth
from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.splitmix import draw

Stream = NDArray[np.uint64]


def new_stream(seed: int) -> Stream:
    """A stream of random numbers."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64)


@jitable
def _next(stream: Stream) -> Any:
    stream[0], word = draw(stream[0])
    return word


@jitable
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit - 1`, for a limit of at most 128."""
    return int(np.int64(_next(stream) >> np.uint64(8))) * limit >> 56


@jitable
def fraction(stream: Stream) -> float:
    """A number from 0 up to 1."""
    return float(_next(stream) >> np.uint64(11)) / 2.0**53


@jitable
def any_card(stream: Stream, cards: int) -> int:
    """One card of a set that is not empty."""
    return nth(cards, below(stream, count(cards)))
