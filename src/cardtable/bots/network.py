"""The trained networks, run in NumPy. `training/models.py` holds their PyTorch twins."""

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


@cache
def array(name: str) -> Floats:
    """One array of the shipped weights. Large ones are stored as bytes, with a scale a row."""
    with np.load(WEIGHTS) as stored:
        return np.asarray(stored[name] * stored.get(f"{name}.scale", 1), np.float32)


@cache
def _layer(name: str) -> Layer:
    return Layer(np.ascontiguousarray(array(f"{name}.weight").T), array(f"{name}.bias"))


@cache
def tower(name: str) -> Tower:
    """The `policy`, the `critic` or the `belief`."""
    # On matrices this small, the threads of BLAS spend their time waiting for each other.
    threadpool_limits(1, "blas")
    with np.load(WEIGHTS) as stored:
        depth = sum(key.startswith(f"{name}.up.") and key.endswith(".bias") for key in stored)
    blocks = [(_layer(f"{name}.up.{at}"), _layer(f"{name}.down.{at}")) for at in range(depth)]
    return Tower(_layer(f"{name}.first"), blocks, _layer(f"{name}.last"))


def logits(
    positions: Observations, counts: int | NDArray[np.int64], traits: NDArray[np.int8]
) -> Floats:
    """The policy's score for each row of `traits`, of which each position has `counts`."""
    hidden = _layer("head.0")(traits * np.float32(1 / ONE))
    hidden += np.repeat(tower("policy")(*positions), counts, axis=0)
    hidden = _layer("head.1")(np.maximum(hidden, 0, out=hidden))
    scores: Floats = np.maximum(hidden, 0, out=hidden) @ array("verdict")
    return scores
