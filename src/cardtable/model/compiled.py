"""The policy and the critic, compiled, for the many positions of a search or of self-play."""

import math
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.engine.bits import Integers
from cardtable.model.dense import ROWS, WIDEST, Dense, apply, dot, to_dense
from cardtable.model.features.batch import Decisions
from cardtable.model.features.rows import ONE, Bytes, Floats, Inputs
from cardtable.model.network import EPSILON, Layer, Networks, Tower, load_networks
from cardtable.model.sparse import apply_sparse, to_sparse
from cardtable.runtime.kernels.jit import jitable, kernel

BLOCK = 8 * ROWS  # rows that go through every layer together

Head = tuple[Dense, Dense, Floats]
Blocks = tuple[Floats, Floats, Floats]


class DenseTower(NamedTuple):
    """A `Tower`, laid out for a kernel."""

    first: Layer
    blocks: tuple[tuple[Dense, Dense], ...]
    last: Dense


class _Scratch(threading.local):
    """Each thread's blocks. Asking for fresh memory would take as long as running a network."""

    def __init__(self) -> None:
        first, second, third = np.zeros((3, BLOCK, WIDEST), np.float32)
        self.blocks = first, second, third


_scratch = _Scratch()


class CompiledNetworks:
    """The compiled twin of `Networks`."""

    def __init__(self, networks: Networks) -> None:
        self._summary, self._critic = _lay_out(networks.summary), _lay_out(networks.critic)
        first, second = map(to_dense, networks.head)
        self._head = first, second, networks.readout
        self.factors = networks.factors

    def logits(self, decisions: Decisions) -> Floats:
        """The policy's score for each option of each decision."""
        summaries = _run(self._summary, decisions.positions)
        owners = np.arange(len(summaries)).repeat(decisions.counts)
        logits = np.empty(len(owners), np.float32)
        _run_head(self._head, summaries, owners, decisions.cards, logits, _scratch.blocks)
        return logits

    def values(self, positions: Inputs) -> Floats:
        """What the critic expects for each seat, clockwise from the one to move."""
        return _run(self._critic, positions)


@cache
def load_compiled(folder: Path) -> CompiledNetworks:
    """The networks of one set of weights."""
    return CompiledNetworks(load_networks(folder))


def _lay_out(tower: Tower) -> DenseTower:
    blocks = tuple((to_dense(up), to_dense(down)) for up, down in tower.blocks)
    return DenseTower(to_sparse(tower.first), blocks, to_dense(tower.last))


def _run(tower: DenseTower, positions: Inputs) -> Floats:
    rows = len(positions.features)
    outputs = np.empty((rows + ROWS, len(tower.last.bias)), np.float32)
    used = np.empty(len(tower.first.matrix), np.int64)
    _run_tower(tower, *positions, outputs, _scratch.blocks, used)
    return outputs[:rows]


@kernel
def _run_tower(
    tower: DenseTower,
    planes: Integers,
    features: Bytes,
    outputs: Floats,
    blocks: Blocks,
    used: Integers,
) -> None:
    inputs, hidden, both = blocks
    width = tower.last.inputs
    for start in range(0, len(features), BLOCK):
        rows = min(len(features) - start, BLOCK)
        for row in range(rows):
            apply_sparse(tower.first, planes[start + row], features[start + row], used, hidden[row])
        for up, down in tower.blocks:
            _normalise(hidden, inputs, rows, width)
            apply(up, inputs, both, 0, rows, False)
            _gate(both, inputs, rows, down.inputs)
            apply(down, inputs, hidden, 0, rows, True)
        _normalise(hidden, inputs, rows, width)
        apply(tower.last, inputs, outputs, start, rows, False)


@kernel
def _run_head(
    head: Head, summaries: Floats, owners: Integers, cards: Bytes, logits: Floats, blocks: Blocks
) -> None:
    first, second, readout = head
    inputs, hidden, _ = blocks
    for start in range(0, len(cards), BLOCK):
        rows = _load(cards, start, inputs)
        apply(first, inputs, hidden, 0, rows, False)
        for row in range(rows):
            summary = summaries[owners[start + row]]
            for at in range(len(summary)):
                inputs[row, at] = _relu(hidden[row, at] + summary[at])
        apply(second, inputs, hidden, 0, rows, False)
        for row in range(rows):
            for at in range(len(readout)):
                inputs[row, at] = _relu(hidden[row, at])
            logits[start + row] = dot(inputs[row], readout, len(readout))


@jitable
def _load(source: Bytes, start: int, inputs: Floats) -> int:
    """Copy as many rows from `start` on as fit, and say how many."""
    rows = min(len(source) - start, BLOCK)
    for row in range(rows):
        features, target = source[start + row], inputs[row]
        for at in range(len(features)):
            target[at] = np.float32(features[at]) / np.float32(ONE)
    return rows


@jitable
def _relu(level: np.float32) -> np.float32:
    return level if level > 0 else np.float32(0)


@jitable
def _gate(both: Floats, gated: Floats, rows: int, half: int) -> None:
    for row in range(rows):
        signals = both[row, half:]
        for at in range(half):
            gated[row, at] = _relu(both[row, at]) * signals[at]


@jitable
def _normalise(hidden: Floats, normal: Floats, rows: int, width: int) -> None:
    for row in range(rows):
        levels = hidden[row]
        scale = np.float32(1 / math.sqrt(dot(levels, levels, width) / width + EPSILON))
        for at in range(width):
            normal[row, at] = levels[at] * scale
