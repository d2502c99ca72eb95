"""How the layers of the policy and the critic are joined, and those layers in NumPy.

In play, a layer's weights and inputs are rounded to bytes. Its sums are then exact in any order, so
NumPy and the kernels of `compiled.py` agree to the bit, on every processor.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from cardtable.model.features.history import Array
from cardtable.model.features.rows import ONE, Floats
from cardtable.model.weights import INPUTS, POLICY_FILE, Weights, read_weights, to_bytes
from cardtable.runtime.kernels.vector import LANES, aligned_zeros

EPSILON = np.float32(1e-6)  # keeps a row of zeros from being divided by zero
FULL_SCALE = np.float32(127)  # what the largest of a layer's inputs is rounded to


class Architecture:
    """The policy and the critic, on NumPy's arrays or PyTorch's. A subclass computes the layers."""

    layers: Mapping[str, Any]

    def layer(self, name: str, inputs: Array, is_normalised: bool = False) -> Array:
        """The image of each row, which may first be scaled to a mean square of one."""
        raise NotImplementedError

    def blocks(self, tower: str) -> list[tuple[str, str]]:
        """The names of the two layers of each residual block."""
        ups = [name for name in self.layers if name.startswith(f"{tower}.up.")]
        return [(up, up.replace(".up.", ".down.")) for up in ups]

    def tower(self, name: str, positions: Array) -> Array:
        """A residual stack of gated layers: the `critic`, or the `policy` but for its head."""
        hidden = self.layer(f"{name}.first", positions)
        for up, down in self.blocks(name):
            both = self.layer(up, hidden, is_normalised=True)
            gate, signal = both[:, : both.shape[1] // 2], both[:, both.shape[1] // 2 :]
            hidden = hidden + self.layer(down, relu(gate) * signal)
        return self.layer(f"{name}.last", hidden, is_normalised=True)

    def logits(self, positions: Array, cards: Array, owners: Array) -> Array:
        """The policy's score for each of `cards`, an option in the position that `owners` names."""
        hidden = self.tower("policy", positions)[owners] + self.layer("head.0", cards)
        return self.layer("readout", relu(self.layer("head.1", relu(hidden))))[:, 0]


def relu(levels: Array) -> Array:
    """The positive part. Compiled for a CPU, PyTorch learns faster through this than its own."""
    return (levels + abs(levels)) / 2


class Layer(NamedTuple):
    """An affine map, whose matrix is of whole numbers with a scale for each output."""

    matrix: Floats
    scales: Floats
    bias: Floats

    @classmethod
    def of(cls, weight: Floats, bias: Floats) -> Self:
        whole, scales = to_bytes(weight)
        return cls(np.ascontiguousarray(whole.T, np.float32), scales[:, 0], bias)


class Networks(Architecture):
    """The policy, which reads a seat's view, and the critic, which reads every hand."""

    def __init__(self, weights: Weights) -> None:
        names = [each.removesuffix(".weight") for each in weights if each.endswith(".weight")]
        self.layers: Mapping[str, Layer] = {
            "readout": Layer.of(weights["readout"][None], np.zeros(1, np.float32)),
            **{it: Layer.of(weights[f"{it}.weight"], weights[f"{it}.bias"]) for it in names},
        }
        self.factors: Floats = aligned_zeros((len(weights["events"]), LANES), np.float32)
        """By event and card, what it multiplies the odds of holding that card by."""
        self.factors[:, :52] = np.exp(weights["events"], dtype=float)

    def layer(self, name: str, inputs: Floats, is_normalised: bool = False) -> Floats:
        if name in INPUTS:  # Features are bytes already.
            whole, unit = inputs * ONE, np.float32(1 / ONE)
        else:
            peak = abs(inputs).max(1, keepdims=True) + EPSILON
            whole, unit = np.rint(inputs * (FULL_SCALE / peak)), peak / FULL_SCALE
        if is_normalised:
            unit = 1 / np.sqrt(np.vecdot(whole, whole)[:, None] / whole.shape[1] + EPSILON)
        matrix, scales, bias = self.layers[name]
        outputs: Floats = whole @ matrix * scales * unit + bias
        return outputs


@cache
def load_networks(folder: Path) -> Networks:
    """The networks of one set of weights."""
    return Networks(read_weights(folder / POLICY_FILE))
