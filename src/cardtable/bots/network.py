"""The policy and the critic in NumPy, which needs no compiler.

`batch.py` runs them on many positions at once, and `training/models.py` holds their PyTorch twins.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from cardtable.engine.facts import ONE
from cardtable.engine.observation import Observations, to_inputs

WEIGHTS = Path(__file__).with_name("weights.npz")
EPSILON = 1e-6  # keeps a row of zeros from being divided by zero
Floats = NDArray[np.float32]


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

    def __call__(self, planes: NDArray[np.int64], facts: NDArray[np.int8]) -> Floats:
        wanted = (len(self.first.matrix) - facts.shape[1]) // 52
        features = self.first(to_inputs(planes[:, :wanted], facts))
        for up, down in self.blocks:
            both = up(_normalise(features))
            half = both.shape[1] // 2
            features += down(np.maximum(both[:, :half], 0) * both[:, half:])
        return self.last(_normalise(features))


def _normalise(features: Floats) -> Floats:
    power = np.vecdot(features, features) / features.shape[1]
    normal: Floats = features / np.sqrt(power + EPSILON)[:, None]
    return normal


def read_weights(file: Path) -> dict[str, Floats]:
    """The arrays in a file of weights. Large ones are stored as bytes, with a scale a row."""
    # On matrices this small, the threads of BLAS spend their time waiting for each other.
    threadpool_limits(1, "blas")
    with np.load(file) as stored:
        return {
            name: np.asarray(stored[name] * stored.get(f"{name}.scale", 1), np.float32)
            for name in stored
        }


class Networks:
    """The policy, which reads a seat's view, and the critic, which reads every hand."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.summary, self.critic = _tower(weights, "policy"), _tower(weights, "critic")
        self.head = _layer(weights, "head.0"), _layer(weights, "head.1")
        self.verdict = weights["verdict"]

    def logits(self, position: Observations, traits: NDArray[np.int8]) -> Floats:
        """The policy's score for each row of `traits`, the choices in one position."""
        hidden = self.head[0](traits * np.float32(1 / ONE)) + self.summary(*position)
        scores: Floats = np.maximum(self.head[1](np.maximum(hidden, 0)), 0) @ self.verdict
        return scores


def _layer(weights: Mapping[str, Floats], name: str) -> Layer:
    return Layer(np.ascontiguousarray(weights[f"{name}.weight"].T), weights[f"{name}.bias"])


def _tower(weights: Mapping[str, Floats], name: str) -> Tower:
    blocks: list[tuple[Layer, Layer]] = []
    while f"{name}.up.{(at := len(blocks))}.bias" in weights:
        blocks.append((_layer(weights, f"{name}.up.{at}"), _layer(weights, f"{name}.down.{at}")))
    return Tower(_layer(weights, f"{name}.first"), blocks, _layer(weights, f"{name}.last"))


@cache
def shipped() -> Networks:
    """The networks that come with the package."""
    return Networks(read_weights(WEIGHTS))
