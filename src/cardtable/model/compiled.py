"""The policy and the critic in kernels: the twin of `network.Architecture`.

A kernel adds up to `BLOCK` positions to a `Work`, and then runs a network on them all.
"""

import threading
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from cardtable.engine.bits import Integers, count
from cardtable.engine.sampler import OTHERS
from cardtable.engine.state import SEATS, State
from cardtable.model import dense
from cardtable.model.dense import COLUMNS, MOST_INPUTS, MOST_OUTPUTS, OFFSET, WIDTH, Words
from cardtable.model.features import hands, position, risks
from cardtable.model.features.decision import MOST_OPTIONS, write_decision
from cardtable.model.features.rows import ONE, Bytes, Floats
from cardtable.model.marginals import Evidence, Marginals
from cardtable.model.network import Networks, load_networks
from cardtable.runtime.kernels.jit import jitable, jitable_with
from cardtable.runtime.kernels.vector import (
    LANES,
    aligned_zeros,
    lanes_of,
    larger,
    load,
    store,
    where,
    whole,
)

BLOCK = 48  # positions that go through every layer together, in whole tiles

_PLANES, _FEATURES = len(position.PLANES), len(risks.POSITION_FEATURES)
_OPEN_PLANES, _OPEN_FEATURES = len(hands.PLANES), len(hands.FEATURES)
_CARD_FEATURES = len(risks.CARD_FEATURES)


class Model(NamedTuple):
    """`Networks`, laid out for kernels. The head's layers come first, and then each tower's."""

    words: Words
    layers: Integers
    critic: int  # the first of its layers
    factors: Floats

    @classmethod
    def of(cls, networks: Networks) -> Self:
        policy, critic = (
            [f"{tower}.first", *sum(networks.blocks(tower), ()), f"{tower}.last"]
            for tower in ("policy", "critic")
        )
        names = "head.0", "head.1", "readout", *policy, *critic
        layers = [networks.layers[name] for name in names]
        if any(len(networks.layers[it].matrix) % COLUMNS for it in names if ".down." in it):
            raise ValueError(f"A block's gates must be a multiple of {COLUMNS}.")
        return cls(*dense.lay_out(layers), len(names) - len(critic), networks.factors)


_CARDS, _HIDDEN, _READOUT, _POLICY = range(4)


@cache
def load_model(folder: Path) -> Model:
    """The networks of one set of weights."""
    return Model.of(load_networks(folder))


def _in_vectors(size: int) -> int:
    return size + -size % LANES


_WORK = np.dtype(
    [
        ("features", "i1", (BLOCK, _in_vectors(max(_FEATURES, _OPEN_FEATURES)))),
        ("cards", "i1", (BLOCK * MOST_OPTIONS, _in_vectors(_CARD_FEATURES))),
        ("marginals", "f4", (3, OTHERS, LANES)),
        ("risks", "i1", (2, risks.RISK_SIZE, LANES)),
        ("odds", "f4", (BLOCK, SEATS, LANES)),
        ("operands", dense.OPERAND, (BLOCK, MOST_INPUTS)),
        ("hidden", "f4", (BLOCK, MOST_OUTPUTS)),
        ("levels", "f4", (BLOCK, MOST_OUTPUTS)),
        ("summaries", "f4", (BLOCK, MOST_OUTPUTS)),  # the outputs of a tower
        ("units", "f4", BLOCK),
        ("logits", "f4", (BLOCK, MOST_OPTIONS)),
        ("planes", "i8", (BLOCK, max(_PLANES, _OPEN_PLANES))),
        ("counted", "i8", (BLOCK, 1)),
        ("owners", "i8", BLOCK * MOST_OPTIONS),  # the position of each option
        ("firsts", "i8", BLOCK + 1),  # the first option of each position
        ("rows", "i8", BLOCK),  # for the caller, to note where each position came from
        ("size", "i8"),  # how many positions have been added
    ]
)
Work = Any
"""A record of all the memory that the networks need. As it has fixed places, it is quick to use."""


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.works = aligned_zeros((1,), _WORK)


scratch = _Scratch()
"""Its `works` is an array of this thread's one `Work`."""


@jitable
def clear(work: Work) -> None:
    """Drop the positions that were added."""
    work.size = 0


@jitable
def begin_deal(work: Work, slot: int) -> None:
    """Give one of the `BLOCK` slots of evidence to another deal."""
    work.counted[slot, 0] = 0


@jitable_with()
def add_decision(work: Work, model: Model, state: State, options: int, slot: int) -> None:
    """Add a choice of the seat to move. `slot` has the evidence of this deal's earlier plays."""
    at, first = work.size, work.firsts[work.size]
    work.size, work.firsts[at + 1] = at + 1, first + count(options)
    _zero(work.features[at], _FEATURES)
    for option in range(first, first + count(options)):
        _zero(work.cards[option], _CARD_FEATURES)
        work.owners[option] = at
    evidence = Evidence(work.odds[slot], work.counted[slot])
    marginals = Marginals(work.marginals[0], work.marginals[1], work.marginals[2])
    rows = work.planes[at], work.features[at], work.cards[first:]
    write_decision(state, options, model.factors, evidence, marginals, work.risks, *rows)


@jitable_with()
def add_open_position(work: Work, state: State) -> None:
    """Add a position for the critic."""
    at, work.size = work.size, work.size + 1
    _zero(work.features[at], _OPEN_FEATURES)
    hands.write_hands(state, work.planes[at], work.features[at])


@jitable
def _zero(row: Bytes, size: int) -> None:
    for at in range((size + LANES - 1) // LANES):
        store(row, at, 0)


@jitable_with()
def run_policy(work: Work, model: Model) -> None:
    """Fill a row of `work.logits` for each decision, from its lowest option on."""
    _run_tower(work, model.words, model.layers[_POLICY : model.critic], _PLANES)
    words, layers, levels = model.words, model.layers, work.levels
    for first in range(0, work.firsts[work.size], BLOCK):
        rows = min(work.firsts[work.size] - first, BLOCK)
        for row in range(rows):
            features = work.cards[first + row]
            work.units[row] = dense.take_bytes(features, _CARD_FEATURES, work.operands[row])
        dense.apply(words, layers[_CARDS], work.operands, work.units, rows, levels, False)
        for row in range(rows):
            summary = work.summaries[work.owners[first + row]]
            for at in range(layers[_CARDS, dense.STRIPS]):
                level = load(summary, at, COLUMNS) + load(levels[row], at, COLUMNS)
                store(levels[row], at, larger(level, 0))
        _run_layer(work, words, layers[_HIDDEN], levels, rows, False, levels, False)
        for row in range(rows):
            for at in range(layers[_HIDDEN, dense.STRIPS]):
                store(levels[row], at, larger(load(levels[row], at, COLUMNS), 0))
        _run_layer(work, words, layers[_READOUT], levels, rows, False, levels, False)
        for row in range(rows):
            owner = work.owners[first + row]
            work.logits[owner, first + row - work.firsts[owner]] = levels[row, 0]


@jitable
def option_count(work: Work, decision: int) -> int:
    """How many options one of the decisions has."""
    return int(work.firsts[decision + 1] - work.firsts[decision])


@jitable
def run_critic(work: Work, model: Model) -> None:
    """Fill `work.summaries` with each seat's value, clockwise from the one to move."""
    _run_tower(work, model.words, model.layers[model.critic :], _OPEN_PLANES)


@jitable_with()
def _run_tower(work: Work, words: Words, layers: Integers, planes: int) -> None:
    rows, hidden, levels = work.size, work.hidden, work.levels
    for row in range(rows):
        operands = work.operands[row]
        for plane in range(planes):
            cards = where(lanes_of(work.planes[row, plane]), ONE, 0)
            store(operands[52 * plane :], 0, whole(cards) + OFFSET)
        size = layers[0, WIDTH] - 52 * planes
        work.units[row] = dense.take_bytes(work.features[row], size, operands[52 * planes :])
    dense.apply(words, layers[0], work.operands, work.units, rows, hidden, False)
    for up in range(1, len(layers) - 1, 2):
        _run_layer(work, words, layers[up], hidden, rows, True, levels, False)
        gates = layers[up + 1, WIDTH] // COLUMNS
        for row in range(rows):
            for at in range(gates):
                gate, signal = (
                    load(levels[row], at, COLUMNS),
                    load(levels[row], gates + at, COLUMNS),
                )
                store(levels[row], at, larger(gate, 0) * signal)
        _run_layer(work, words, layers[up + 1], levels, rows, False, hidden, True)
    _run_layer(work, words, layers[len(layers) - 1], hidden, rows, True, work.summaries, False)


@jitable_with()
def _run_layer(
    work: Work,
    words: Words,
    layer: Integers,
    inputs: Floats,
    rows: int,
    is_normalised: bool,
    outputs: Floats,
    adds: bool,
) -> None:
    for row in range(rows):
        work.units[row] = dense.take(inputs[row], layer[WIDTH], is_normalised, work.operands[row])
    dense.apply(words, layer, work.operands, work.units, rows, outputs, adds)
