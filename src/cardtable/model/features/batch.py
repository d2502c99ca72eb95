"""The features of many positions at once, from kernels."""

from typing import NamedTuple

import numpy as np

from cardtable.engine.bits import Integers, count
from cardtable.engine.state import States
from cardtable.model.features import card, hands, position, risks
from cardtable.model.features.rows import Bytes, Floats, Inputs
from cardtable.model.marginals import Marginals, write_marginals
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
    _write_cards(states, rows, options, cards)
    inputs = positions(states, rows, len(risks.POSITION_FEATURES))
    _write_risks(states, rows, options, factors, Marginals.for_kernels(), inputs.features, cards)
    return Decisions(inputs, counts, cards)


def for_critic(states: States, rows: Integers) -> Inputs:
    """What the critic reads in each of these rows."""
    planes = np.zeros((len(rows), len(hands.PLANES)), np.int64)
    features = positions(states, rows, len(hands.FEATURES)).features
    _write_hands(states, rows, planes, features)
    return Inputs(planes, features)


def positions(states: States, rows: Integers, width: int = len(position.FEATURES)) -> Inputs:
    """What the seat to move knows in each of these rows, with zeros after it up to `width`."""
    planes = np.zeros((len(rows), len(position.PLANES)), np.int64)
    features = np.zeros((len(rows), width), np.int8)
    _write_positions(states, rows, planes, features)
    return Inputs(planes, features)


@kernel
def _write_positions(states: States, rows: Integers, planes: Integers, features: Bytes) -> None:
    for at in range(len(rows)):
        position.write_planes(states[rows[at]], planes[at])
        position.write_features(states[rows[at]], features[at])


@kernel
def _write_cards(states: States, rows: Integers, options: Integers, cards: Bytes) -> None:
    first = 0
    for at in range(len(rows)):
        first = card.write_cards(states[rows[at]], options[rows[at]], cards, first)


@kernel
def _write_risks(
    states: States,
    rows: Integers,
    options: Integers,
    factors: Floats,
    marginals: Marginals,
    features: Bytes,
    cards: Bytes,
) -> None:
    first = 0
    for at in range(len(rows)):
        state = states[rows[at]]
        if not state.is_passing:
            write_marginals(state, factors, marginals)
            risks.write_position(state, marginals, features[at])
            risks.write_cards(state, marginals, options[rows[at]], cards, first)
        first += count(options[rows[at]])


@kernel
def _write_hands(states: States, rows: Integers, planes: Integers, features: Bytes) -> None:
    for at in range(len(rows)):
        hands.write_hands(states[rows[at]], planes[at], features[at])
