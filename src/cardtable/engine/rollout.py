"""The steps of playing many imagined deals forward together, between calls to a network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, lowest, nth
from cardtable.engine.facts import FACTS, ONE, OPEN_FACTS, write_facts, write_open_facts
from cardtable.engine.knowledge import choices, move
from cardtable.engine.observation import (
    OPEN_PLANES,
    PLANES,
    Observations,
    write_open_planes,
    write_planes,
)
from cardtable.engine.rules import is_settled
from cardtable.engine.stakes import worth
from cardtable.engine.state import State, States
from cardtable.engine.traits import TRAITS, write_traits
from cardtable.runtime.jit import jitable, kernel

Integers = NDArray[np.int64]
Facts = NDArray[np.int8]
Floats = NDArray[np.float32]


class Decisions(NamedTuple):
    """A batch of positions as the policy reads them."""

    planes: Integers
    facts: Facts
    counts: Integers  # of the choices in each
    traits: Facts  # of all those choices, one after another


@jitable
def skip_forced(state: State) -> int:
    """Play on until there is a real decision, and return its choices: none if all is settled."""
    while not is_settled(state):
        options = choices(state)
        if count(options) > 1:
            return options
        move(state, lowest(options))
    return 0


@kernel
def make_moves(states: States, rows: Integers, cards: Integers, options: Integers) -> None:
    """Pass or play a set of cards in each of these rows, and put its next choices in `options`."""
    for at, row in enumerate(rows):
        left = cards[at]
        while left:
            move(states[row], lowest(left))
            left &= left - 1
        options[row] = skip_forced(states[row])


def draw_habits(rng: np.random.Generator, spreads: NDArray[np.float64]) -> Facts:
    """For players whose habits have these spreads, in logits: a liking for each trait of a card."""
    likings = rng.standard_normal((*spreads.shape, TRAITS)) * spreads[..., None]
    return np.asarray((ONE * likings).round().clip(-127, 127), np.int8)


@kernel
def best_cards(
    options: Integers, logits: Floats, traits: Facts, habits: Facts, cards: Integers
) -> None:
    """Put in `cards` the best of each set of options, as a set of one.

    An option scores its logit, and what the chooser's `habits` add for each of its traits.
    """
    first = 0
    for at, each in enumerate(options):
        best, most = 0, -np.inf
        for option in range(count(each)):
            liking = 0
            for trait in range(TRAITS):
                liking += habits[at, trait] * traits[first + option, trait]
            score = logits[first + option] + liking / (ONE * ONE)
            if score > most:
                best, most = option, score
        cards[at] = 1 << nth(each, best)
        first += count(each)


def describe_all(states: States, rows: Integers, options: Integers) -> Decisions:
    """What the policy reads in each of these rows."""
    counts = np.bitwise_count(options[rows]).astype(np.int64)
    traits = np.empty((counts.sum(), TRAITS), np.int8)
    _list_traits(states, rows, options, traits)
    return Decisions(*observe_all(states, rows), counts, traits)


@kernel
def _list_traits(states: States, rows: Integers, options: Integers, traits: Facts) -> None:
    first = 0
    for row in rows:
        first = write_traits(states[row], options[row], traits, first)


def observe_all(states: States, rows: Integers, is_open: bool = False) -> Observations:
    """What the seat to move sees in each of these rows, or else what the critic sees."""
    planes = np.empty((len(rows), OPEN_PLANES if is_open else PLANES), np.int64)
    facts = np.empty((len(rows), OPEN_FACTS if is_open else FACTS), np.int8)
    _observe(states, rows, is_open, planes, facts)
    return planes, facts


@kernel
def _observe(states: States, rows: Integers, is_open: bool, planes: Integers, facts: Facts) -> None:
    for at, row in enumerate(rows):
        state = states[row]
        if is_open:
            write_open_planes(state, planes[at])
            write_open_facts(state, facts[at])
        else:
            write_facts(state, state.turn, facts[at])
            write_planes(state, state.turn, planes[at])


@kernel
def settle(states: States, rows: Integers, seat: int, worths: Floats) -> None:
    """Put in `worths` what each of these settled rows gains for `seat`."""
    for row in rows:
        worths[row] = worth(states[row], seat)
