"""Compiled shuffles, the same as `Shuffler`'s: of one pile, and of 64 decks at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import PACK
from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.splitmix import draw, mix
from cardtable.war.rules import Rules
from cardtable.war.shuffler import FRACTION_BITS, WAYS_A_FRACTION
from cardtable.war.simulator.vector import LANES, Rows, load, store, where

CARDS = len(PACK)
RING = 128
"""Places in a ring of cards: room for a whole pack and for a stake that has been laid."""
Ranks = NDArray[np.uint8]

# Rows of `decks`, after one for each card.
ACES = CARDS  # How many aces player 1 gets.
UNFAIR = CARDS + 1
PICKS = CARDS + 2  # From here, for each place, the one that it swaps with.
DECK_ROWS = PICKS + CARDS

_ONE = 2**FRACTION_BITS


def pack_of_ranks(rules: Rules) -> Ranks:
    """A new deck as ranks. Its first card is an ace."""
    return np.array([rules.rank(card) for card in PACK], np.uint8)


@jitable
def seed_state(seed: int) -> Any:
    """The generator's first state."""
    return mix(np.uint64(seed))


@jitable
def _next_fraction(state: Any) -> tuple[Any, int]:
    state, word = draw(state)
    return state, np.int64(word) & _ONE - 1


@jitable
def _pick(fraction: int, cards: int) -> tuple[int, int]:
    """One of `cards` places, and what remains of the fraction."""
    product = fraction * cards  # It may reach the sign bit, which the masks below undo.
    return product >> FRACTION_BITS & 63, product & _ONE - 1


@jitable
def shuffle(ring: Ranks, start: int, unplaced: int, state: Any) -> Any:
    """Shuffle the `unplaced` cards from `start` in a ring, and give the next state."""
    while unplaced > 1:
        state, fraction = _next_fraction(state)
        ways, left = 1, unplaced
        while left > 1 and ways < WAYS_A_FRACTION:
            pick, fraction = _pick(fraction, left)
            ways *= left
            left -= 1
            last, picked = (start + left) % RING, (start + pick) % RING
            ring[last], ring[picked] = ring[picked], ring[last]
        if fraction >= ways or fraction >= _ONE % ways:
            unplaced = left
    return state


@jitable
def shuffle_decks(decks: Rows, words: NDArray[np.int64], pack: Ranks, first_seed: int) -> None:
    """Shuffle a deck in each lane, for the seeds from `first_seed`. `words` is room to work in.

    Lanes cannot draw again one by one, so the rare deck that needed to is marked `UNFAIR`.
    """
    states, fractions = words[0], words[1]
    for lane in range(LANES):
        states[lane] = seed_state(first_seed + lane)
    for at in range(CARDS):
        store(decks, at, pack[at])
    store(decks, UNFAIR, 0)
    left = CARDS
    while left > 1:
        for lane in range(LANES):
            states[lane], fractions[lane] = _next_fraction(np.uint64(states[lane]))
        ways = 1
        while left > 1 and ways < WAYS_A_FRACTION:
            for lane in range(LANES):
                decks[np.uint64(PICKS + left - 1), lane], fractions[lane] = _pick(
                    fractions[lane], left
                )
            ways *= left
            left -= 1
        for lane in range(LANES):
            decks[UNFAIR, lane] |= fractions[lane] < _ONE % ways
    for last in range(CARDS - 1, 0, -1):
        _swap_with_picks(decks, last)
    store(decks, ACES, 0)
    for at in range(0, CARDS, 2):
        store(decks, ACES, load(decks, ACES) + where(load(decks, at) == pack[0], 1, 0))


@jitable
def _swap_with_picks(decks: Rows, last: int) -> None:
    picks = load(decks, PICKS + last)
    picked = last_card = load(decks, last)
    for at in range(last):
        card, is_picked = load(decks, at), picks == 0
        picked = where(is_picked, card, picked)
        store(decks, at, where(is_picked, last_card, card))
        picks = picks - 1
    store(decks, last, picked)
