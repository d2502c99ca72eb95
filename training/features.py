"""The features of many positions at once, and the critic's values of them."""

from collections.abc import Sized
from typing import NamedTuple

import numpy as np

from cardtable.engine.bits import Integers, count
from cardtable.engine.state import SEATS, States
from cardtable.model import compiled
from cardtable.model.compiled import BLOCK, Model, Work, scratch
from cardtable.model.features import hands, position, risks
from cardtable.model.features.decision import write_decision
from cardtable.model.features.rows import Bytes, Floats, Inputs
from cardtable.model.marginals import Evidence, Marginals
from cardtable.runtime.kernels.jit import kernel


class Decisions(NamedTuple):
    """A batch of positions as the policy reads them."""

    positions: Inputs
    counts: Integers  # of the options in each
    cards: Bytes  # the features of all those options, one after another


def for_policy(states: States, rows: Integers, options: Integers, factors: Floats) -> Decisions:
    """What the policy reads in each of these rows. `options` has the choices of every state."""
    counts = np.bitwise_count(options[rows]).astype(np.int64)
    cards = np.zeros((counts.sum(), len(risks.CARD_FEATURES)), np.int8)
    inputs = _blank(len(rows), position.PLANES, risks.POSITION_FEATURES)
    room = Evidence.blank(), Marginals.blank(), risks.blank_tables()
    _write_decisions(states, rows, options, factors, *room, *inputs, cards)
    return Decisions(inputs, counts, cards)


def for_critic(states: States, rows: Integers) -> Inputs:
    """What the critic reads in each of these rows."""
    _write_hands(states, rows, *(inputs := _blank(len(rows), hands.PLANES, hands.FEATURES)))
    return inputs


def values(model: Model, states: States) -> Floats:
    """What the critic expects for each seat, clockwise from the one to move."""
    _value(model, states, guesses := np.empty((len(states), SEATS), np.float32), scratch.works)
    return guesses


@kernel
def _value(model: Model, states: States, guesses: Floats, works: Work) -> None:
    work = works[0]
    for first in range(0, len(states), BLOCK):
        compiled.clear(work)
        for state in states[first : first + BLOCK]:
            compiled.add_open_position(work, state)
        compiled.run_critic(work, model)
        for at in range(work.size):
            for seat in range(SEATS):
                guesses[first + at, seat] = work.summaries[at, seat]


def _blank(rows: int, planes: Sized, features: Sized) -> Inputs:
    return Inputs(np.zeros((rows, len(planes)), np.int64), np.zeros((rows, len(features)), np.int8))


@kernel
def _write_decisions(
    states: States,
    rows: Integers,
    options: Integers,
    factors: Floats,
    evidence: Evidence,
    marginals: Marginals,
    tables: Bytes,
    planes: Integers,
    features: Bytes,
    cards: Bytes,
) -> None:
    for at, row in enumerate(rows):
        evidence.counted[0], targets = 0, (planes[at], features[at], cards)
        write_decision(states[row], options[row], factors, evidence, marginals, tables, *targets)
        cards = cards[count(options[row]) :]


@kernel
def _write_hands(states: States, rows: Integers, planes: Integers, features: Bytes) -> None:
    for at, row in enumerate(rows):
        hands.write_hands(states[row], planes[at], features[at])
