"""Compiled deals, shuffled as by `Shuffler`: of one deck, and of 64 at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import PACK
from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.kernels.vector import LANES, Rows, load, store, where
from cardtable.runtime.splitmix import draw, mix
from cardtable.war.rules import Rules
from cardtable.war.shuffler import FRACTION_BITS, WAYS_A_FRACTION

CARDS = len(PACK)
Ranks = NDArray[np.uint8]

# Rows of `decks`, after one for each card.
ACES = CARDS  # How many aces player 1 gets.
STRENGTH = CARDS + 1  # The low byte of the sum of player 1's ranks.
UNFAIR = CARDS + 2  # Whether Lemire's test threw out a fraction.
PICKS = CARDS + 3  # From here, for each place from the last, the one that it swaps with.
DECK_ROWS = PICKS + CARDS

WEAKEST = 98
"""No deal gives less strength, or 256 more."""

ONE = 2**FRACTION_BITS


def _ways(unplaced: int) -> tuple[int, int]:
    """How many ways one fraction's picks can go, and how many cards they leave unplaced."""
    ways = 1
    while unplaced > 1 and ways < WAYS_A_FRACTION:
        ways *= unplaced
        unplaced -= 1
    return ways, unplaced


# By the number of cards unplaced as a fraction is drawn.
WAYS, LEFT = np.array(list(zip(*map(_ways, range(CARDS + 1)), strict=True)))
LEAST_FAIR = ONE % WAYS
"""Lemire's test: the picks stand if at least this much of the fraction remains."""


def pack_of_ranks(rules: Rules) -> Ranks:
    """A new deck as ranks. Its first card is an ace."""
    return np.array([rules.rank(card) for card in PACK], np.uint8)


@jitable
def next_fraction(state: Any) -> tuple[Any, int]:
    """The generator's next state, and a random fraction of `ONE`."""
    state, word = draw(state)
    return state, np.int64(word) & ONE - 1


@jitable
def pick(fraction: int, cards: int) -> tuple[int, int]:
    """One of `cards` places, and what remains of the fraction."""
    product = fraction * cards  # It may reach the sign bit, which the masks below undo.
    return product >> FRACTION_BITS & 63, product & ONE - 1


@jitable
def shuffle_deck(deck: Ranks, pack: Ranks, seed: int) -> Any:
    """Shuffle a new deck, count its `ACES` and `STRENGTH`, and give the generator's state."""
    for at in range(CARDS):
        deck[at] = pack[at]
    state, unplaced = mix(np.uint64(seed)), CARDS
    while unplaced > 1:
        state, fraction = next_fraction(state)
        for last in range(unplaced - 1, LEFT[unplaced] - 1, -1):
            picked, fraction = pick(fraction, last + 1)
            deck[last], deck[picked] = deck[picked], deck[last]
        if fraction >= LEAST_FAIR[unplaced]:
            unplaced = LEFT[unplaced]
    deck[ACES] = deck[STRENGTH] = 0
    for at in range(0, CARDS, 2):
        deck[ACES] += deck[at] == pack[0]
        deck[STRENGTH] += deck[at]
    return state


@jitable
def note_deal(game: Any, deck: Ranks) -> None:
    """Keep what player 1 was dealt."""
    game["aces"], game["strength"] = deck[ACES], (deck[STRENGTH] - WEAKEST & 0xFF) + WEAKEST


@jitable
def shuffle_decks(decks: Rows, words: NDArray[np.int64], pack: Ranks, first_seed: int) -> None:
    """`shuffle_deck` in each lane, for the seeds from the first. The states go in `words[0]`.

    Lanes cannot draw again one by one, so the rare deck that needed to is marked `UNFAIR`.
    """
    states, fractions = words[0], words[1]
    for lane in range(LANES):
        states[lane] = mix(np.uint64(first_seed + lane))
    for at in range(CARDS):
        store(decks, at, pack[at])
    store(decks, UNFAIR, 0)
    unplaced = CARDS
    while unplaced > 1:
        for lane in range(LANES):
            states[lane], fractions[lane] = next_fraction(np.uint64(states[lane]))
        for turn in range(CARDS - unplaced, CARDS - LEFT[unplaced]):
            picks = decks[np.uint64(PICKS + turn)]
            for lane in range(LANES):
                picks[lane], fractions[lane] = pick(fractions[lane], CARDS - turn)
        for lane in range(LANES):
            decks[UNFAIR, lane] |= fractions[lane] < LEAST_FAIR[unplaced]
        unplaced = LEFT[unplaced]
    for last in range(CARDS - 1, 0, -1):
        _swap_with_picks(decks, last)
    strength = load(decks, 0)
    aces = where(strength == pack[0], 1, 0)
    for at in range(2, CARDS, 2):
        card = load(decks, at)
        aces, strength = where(card == pack[0], aces + 1, aces), strength + card
    store(decks, ACES, aces)
    store(decks, STRENGTH, strength)


@jitable
def _swap_with_picks(decks: Rows, last: int) -> None:
    picks = load(decks, PICKS + CARDS - 1 - last)
    picked = last_card = load(decks, last)
    for at in range(last):
        card, is_picked = load(decks, at), picks == 0
        picked = where(is_picked, card, picked)
        store(decks, at, where(is_picked, last_card, card))
        picks = picks - 1
    store(decks, last, picked)
