"""The steps by which the policy plays many deals forward together, in a search or in training."""

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers, count, lowest
from cardtable.engine.knowledge import choices, move
from cardtable.engine.rules import is_settled
from cardtable.engine.state import SEATS, State, States
from cardtable.model import compiled
from cardtable.model.compiled import BLOCK, Model, Work, scratch
from cardtable.model.features.card import STYLE_FEATURES
from cardtable.model.features.decision import MOST_OPTIONS
from cardtable.model.features.rows import ONE, Bytes, Floats
from cardtable.runtime.kernels.jit import jitable, jitable_with, kernel
from cardtable.runtime.kernels.vector import LANES, load, total, whole
from cardtable.search.utility import write_utilities

_NO_STYLES = np.zeros((0, LANES), np.int8)


def score(model: Model, states: States, options: Integers, styles: Bytes = _NO_STYLES) -> Floats:
    """The policy's logits for each state's `options`, lowest first, as a player of its style.

    A row is filled out with minus infinity. A lone option is not looked at, and gets 0.
    """
    logits = np.empty((len(states), MOST_OPTIONS), np.float32)
    _score(model, states, options, styles, logits, scratch.works)
    return logits


@kernel
def _score(
    model: Model, states: States, options: Integers, styles: Bytes, logits: Floats, works: Work
) -> None:
    work = works[0]
    compiled.clear(work)
    for row in range(len(states)):
        for option in range(MOST_OPTIONS):
            logits[row, option] = -np.inf if option else 0
        if count(options[row]) > 1:
            work.rows[work.size] = row
            compiled.begin_deal(work, 0)
            compiled.add_decision(work, model, states[row], options[row], 0)
        if work.size == BLOCK or row == len(states) - 1:
            compiled.run_policy(work, model)
            for at in range(work.size):
                scored = work.rows[at]
                if len(styles):
                    add_likings(work, at, styles[scored])
                for option in range(count(options[scored])):
                    logits[scored, option] = work.logits[at, option]
            compiled.clear(work)


def draw_styles(rng: np.random.Generator, spreads: NDArray[np.float64]) -> Bytes:
    """For each player, a liking for each of the `STYLE_FEATURES`, with this spread in logits."""
    likings = rng.standard_normal((*spreads.shape, LANES)) * spreads[..., None]
    likings[..., len(STYLE_FEATURES) :] = 0
    return np.asarray((ONE * likings).round().clip(-127, 127), np.int8)


@jitable
def add_likings(work: Work, decision: int, style: Bytes) -> None:
    """Make the logits of a decision those of a player with this style."""
    for option in range(compiled.option_count(work, decision)):
        features = load(work.cards[work.firsts[decision] + option], 0)
        work.logits[decision, option] += total(whole(features) * whole(load(style, 0))) / ONE**2


@jitable
def next_options(state: State) -> int:
    """The cards worth telling apart for the seat to move: none if the deal is settled."""
    return 0 if is_settled(state) else choices(state)


@jitable_with()
def advance(state: State, cards: int) -> int:
    """Pass or play a set of cards, and go on to the next real decision. Return its options."""
    while True:
        if not cards:
            cards = next_options(state)
            if count(cards) != 1:
                return cards
        move(state, lowest(cards))
        cards &= cards - 1


def utilities(states: States, rows: Integers) -> Floats:
    """Score these settled rows, and give what each gains for each seat."""
    gains = np.zeros((len(rows), SEATS), np.float32)
    _utilities(states, rows, gains)
    return gains


@kernel
def _utilities(states: States, rows: Integers, gains: Floats) -> None:
    for at in range(len(rows)):
        write_utilities(states[rows[at]], gains[at])
