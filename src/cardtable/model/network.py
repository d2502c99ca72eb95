"""The policy and the critic in NumPy, which needs no compiler.

`compiled.py` runs them on many positions at once, and `training/models.py` has their PyTorch twins.
"""

from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.model.features.rows import ONE, Bytes, Floats, Inputs
from cardtable.model.weights import POLICY_FILE, Weights, read_weights

EPSILON = 1e-6  # keeps a row of zeros from being divided by zero


class Layer(NamedTuple):
    """An affine map."""

    matrix: Floats
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self.matrix
        outputs += self.bias
        return outputs


class Tower(NamedTuple):
    """A residual stack of gated layers, which reads a batch of positions."""

    first: Layer
    blocks: list[tuple[Layer, Layer]]
    last: Layer

    def __call__(self, positions: Inputs) -> Floats:
        hidden = self.first(positions.flatten())
        for up, down in self.blocks:
            both = up(_normalise(hidden))
            half = both.shape[1] // 2
            hidden += down(np.maximum(both[:, :half], 0) * both[:, half:])
        return self.last(_normalise(hidden))


def _normalise(hidden: Floats) -> Floats:
    power = np.vecdot(hidden, hidden) / hidden.shape[1]
    normal: Floats = hidden / np.sqrt(power + EPSILON)[:, None]
    return normal


class Networks:
    """The policy, which reads a seat's view, and the critic, which reads every hand."""

    def __init__(self, weights: Weights) -> None:
        self.summary, self.critic = _tower(weights, "policy"), _tower(weights, "critic")
        self.head = _layer(weights, "head.0"), _layer(weights, "head.1")
        self.readout = weights["readout"]
        self.factors: Floats = np.exp(weights["events"])

    @cached_property
    def factor_lists(self) -> list[list[float]]:
        """The `factors` of the events, as Python reads them quickest."""
        lists: list[list[float]] = self.factors.tolist()
        return lists

    def logits(self, position: Inputs, cards: Bytes) -> Floats:
        """The policy's score for each row of `cards`, the options in one position."""
        hidden = self.head[0](cards * np.float32(1 / ONE)) + self.summary(position)
        scores: Floats = np.maximum(self.head[1](np.maximum(hidden, 0)), 0) @ self.readout
        return scores


@cache
def load_networks(folder: Path) -> Networks:
    """The networks of one set of weights."""
    return Networks(read_weights(folder / POLICY_FILE))


def _layer(weights: Weights, name: str) -> Layer:
    return Layer(np.ascontiguousarray(weights[f"{name}.weight"].T), weights[f"{name}.bias"])


def _tower(weights: Weights, name: str) -> Tower:
    blocks: list[tuple[Layer, Layer]] = []
    while f"{name}.up.{(at := len(blocks))}.bias" in weights:
        blocks.append((_layer(weights, f"{name}.up.{at}"), _layer(weights, f"{name}.down.{at}")))
    return Tower(_layer(weights, f"{name}.first"), blocks, _layer(weights, f"{name}.last"))
