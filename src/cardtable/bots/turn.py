"""What a level that needs no search is given for one card, beside the state that its seat knows."""

from typing import NamedTuple

from cardtable.engine.bits import count, nth
from cardtable.engine.knowledge import equals
from cardtable.engine.state import State
from cardtable.model.features.rows import Floats
from cardtable.runtime.kernels.jit import jitable

SEEDS = 2**32


class Turn(NamedTuple):
    """The choice of a card to play, or of the next one to pass."""

    options: int
    """The cards that the level considers."""
    logits: Floats
    """The policy's for those, lowest first, if the level reads it."""
    luck: float
    """A random number from 0 up to 1."""


@jitable
def luck_of(state: State, seed: int) -> float:
    """A hash of a view's seed, and of the picks so far. No product reaches 64 bits."""
    word = (seed + 0x9E3779B9 * count(state.passed[state.turn]) * state.is_passing) % SEEDS
    word = (word ^ word >> 16) * 0x21F0AAAD % SEEDS
    word = (word ^ word >> 15) * 0x735A2D97 % SEEDS
    return (word ^ word >> 15) / SEEDS


@jitable
def any_of(cards: int, luck: float) -> int:
    """One of a set of cards, each equally likely."""
    return nth(cards, int(luck * count(cards)))


@jitable
def any_equal(state: State, card: int, luck: float) -> int:
    """The card or one of its equals, by the low bits of `luck`, so as to give nothing away."""
    return any_of(equals(state, card), luck * 2**20 % 1)
