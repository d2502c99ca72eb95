"""The policy and the critic, compiled, for the many positions of a search or of self-play."""

import threading
from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.bots.dense import ROWS, WIDEST, Dense, apply, dot, to_dense
from cardtable.bots.network import EPSILON, Floats, Networks, Tower, shipped
from cardtable.engine.facts import ONE
from cardtable.engine.observation import Observations
from cardtable.engine.rollout import Decisions, Facts, Integers
from cardtable.runtime.jit import jitable, kernel

BLOCK = 8 * ROWS  # rows that go through every layer together

Head = tuple[Dense, Dense, Floats]


class DenseTower(NamedTuple):
    """A `Tower`, laid out for a kernel."""

    first: Dense
    blocks: tuple[tuple[Dense, Dense], ...]
    last: Dense


class _Scratch(threading.local):
    """Each thread's blocks. Asking for fresh memory would take as long as running a network."""

    def __init__(self) -> None:
        self.blocks = np.zeros((3, BLOCK, WIDEST), np.float32)


_scratch = _Scratch()


class BatchNetworks:
    """The compiled twin of `Networks`."""

    def __init__(self, networks: Networks) -> None:
        self._summary, self._critic = _lay_out(networks.summary), _lay_out(networks.critic)
        first, second = map(to_dense, networks.head)
        self._head = first, second, networks.verdict

    def logits(self, decisions: Decisions) -> Floats:
        """The policy's score for each choice of each decision."""
        summaries = _run_tower(self._summary, decisions.planes, decisions.facts, _scratch.blocks)
        owners = np.arange(len(summaries)).repeat(decisions.counts)
        return _run_head(self._head, summaries, owners, decisions.traits, _scratch.blocks)

    def values(self, positions: Observations) -> Floats:
        """What the critic expects for each seat, clockwise from the one to move."""
        return _run_tower(self._critic, *positions, _scratch.blocks)


@cache
def shipped_batch() -> BatchNetworks:
    """The networks that come with the package."""
    return BatchNetworks(shipped())


def _lay_out(tower: Tower) -> DenseTower:
    blocks = tuple((to_dense(up), to_dense(down)) for up, down in tower.blocks)
    return DenseTower(to_dense(tower.first), blocks, to_dense(tower.last))


@kernel
def _run_tower(tower: DenseTower, planes: Integers, facts: Facts, blocks: Floats) -> Floats:
    inputs, features, both = blocks[0], blocks[1], blocks[2]
    outputs = np.empty((len(facts) + ROWS, len(tower.last.bias)), np.float32)
    cards, width = tower.first.strips.shape[1] - facts.shape[1], tower.last.strips.shape[1]
    for start in range(0, len(facts), BLOCK):
        rows = _load(facts[start:], inputs, cards)
        _unpack(planes[start:], inputs, rows, cards // 52)
        apply(tower.first, inputs, features, rows, False)
        for up, down in tower.blocks:
            _normalise(features, inputs, rows, width)
            apply(up, inputs, both, rows, False)
            _gate(both, inputs, rows, down.strips.shape[1])
            apply(down, inputs, features, rows, True)
        _normalise(features, inputs, rows, width)
        apply(tower.last, inputs, outputs[start:], rows, False)
    return outputs[: len(facts)]


@kernel
def _run_head(
    head: Head, summaries: Floats, owners: Integers, traits: Facts, blocks: Floats
) -> Floats:
    first, second, verdict = head
    inputs, hidden, logits = blocks[0], blocks[1], np.empty(len(traits), np.float32)
    for start in range(0, len(traits), BLOCK):
        rows = _load(traits[start:], inputs, 0)
        apply(first, inputs, hidden, rows, False)
        for row in range(rows):
            summary = summaries[owners[start + row]]
            for at in range(len(summary)):
                inputs[row, at] = _relu(hidden[row, at] + summary[at])
        apply(second, inputs, hidden, rows, False)
        for row in range(rows):
            for at in range(len(verdict)):
                inputs[row, at] = _relu(hidden[row, at])
            logits[start + row] = dot(inputs[row], verdict, len(verdict))
    return logits


@jitable
def _load(source: Facts, inputs: Floats, column: int) -> int:
    """Copy as many rows as fit, from this column on, and say how many."""
    rows = min(len(source), BLOCK)
    for row in range(rows):
        target = inputs[row, column:]
        for at in range(source.shape[1]):
            target[at] = np.float32(source[row, at]) / np.float32(ONE)
    return rows


@jitable
def _unpack(planes: Integers, inputs: Floats, rows: int, wanted: int) -> None:
    for row in range(rows):
        for plane in range(wanted):
            cards, target = planes[row, plane], inputs[row, 52 * plane :]
            for card in range(52):
                target[card] = cards >> card & 1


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
def _normalise(features: Floats, normal: Floats, rows: int, width: int) -> None:
    for row in range(rows):
        scale = np.float32(1 / np.sqrt(dot(features[row], features[row], width) / width + EPSILON))
        for at in range(width):
            normal[row, at] = features[row, at] * scale
