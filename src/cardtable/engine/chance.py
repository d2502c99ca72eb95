"""Randomness for kernels: SplitMix64, with its state in an array that the caller owns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, nth
from cardtable.jit import jitable

Stream = NDArray[np.uint64]


def new_stream(seed: int) -> Stream:
    """A stream of random numbers."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64)


@jitable
def _next(stream: Stream) -> Any:
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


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
