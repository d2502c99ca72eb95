"""The policy and the critic, run in NumPy. `training/models.py` holds their PyTorch twins."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from cardtable.engine.facts import ONE
from cardtable.engine.observation import Observations, to_inputs

WEIGHTS = Path(__file__).with_name("weights.npz")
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
    normal: Floats = features / np.sqrt(power + 1e-6)[:, None]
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

    def __init__(self, file: Path) -> None:
        self._weights = read_weights(file)
        self.critic, self._summary = self._tower("critic"), self._tower("policy")
        self._head = self._layer("head.0"), self._layer("head.1")

    def logits(
        self, positions: Observations, counts: int | NDArray[np.int64], traits: NDArray[np.int8]
    ) -> Floats:
        """The policy's score for each row of `traits`, of which each position has `counts`."""
        hidden = self._head[0](traits * np.float32(1 / ONE))
        hidden += np.repeat(self._summary(*positions), counts, axis=0)
        hidden = self._head[1](np.maximum(hidden, 0, out=hidden))
        scores: Floats = np.maximum(hidden, 0, out=hidden) @ self._weights["verdict"]
        return scores

    def _layer(self, name: str) -> Layer:
        matrix, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return Layer(np.ascontiguousarray(matrix.T), bias)

    def _tower(self, name: str) -> Tower:
        blocks: list[tuple[Layer, Layer]] = []
        while f"{name}.up.{(at := len(blocks))}.bias" in self._weights:
            blocks.append((self._layer(f"{name}.up.{at}"), self._layer(f"{name}.down.{at}")))
        return Tower(self._layer(f"{name}.first"), blocks, self._layer(f"{name}.last"))


@cache
def shipped() -> Networks:
    """The networks that come with the package."""
    return Networks(WEIGHTS)
