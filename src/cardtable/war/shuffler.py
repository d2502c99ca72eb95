"""The shuffles behind a seed. The kernel makes the same ones, so that a seed replays a game."""

from collections.abc import MutableSequence
from random import Random
from typing import Any

from cardtable.runtime.seeds import MULTIPLIERS, STRIDE

FRACTION_BITS = 58
"""A random fraction leaves six bits of a word free, to be multiplied by a number of cards."""
WAYS_A_FRACTION = 2**36
"""A fraction serves for picks until they could have gone this many ways."""


def _mix(word: int) -> int:
    word = (word ^ word >> 30) * MULTIPLIERS[0] % 2**64
    word = (word ^ word >> 27) * MULTIPLIERS[1] % 2**64
    return word ^ word >> 31


class Shuffler(Random):
    """A generator for `shuffle` alone, that costs next to nothing to seed."""

    def __init__(self, seed: int) -> None:
        self._state = _mix(seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (0,), self._state

    def __setstate__(self, state: int) -> None:
        self._state = state

    def shuffle(self, cards: MutableSequence[Any]) -> None:
        """Fisher and Yates's shuffle, with several picks taken from each random fraction.

        Lemire's test throws out the few fractions that would favour some picks.
        """
        unplaced = len(cards)
        while unplaced > 1:
            self._state = (self._state + STRIDE) % 2**64
            fraction, ways, left = _mix(self._state) % 2**FRACTION_BITS, 1, unplaced
            while left > 1 and ways < WAYS_A_FRACTION:
                pick, fraction = divmod(fraction * left, 2**FRACTION_BITS)
                ways *= left
                left -= 1
                cards[left], cards[pick] = cards[pick], cards[left]
            if fraction >= 2**FRACTION_BITS % ways:
                unplaced = left
