"""Writing weights for the package, and starting from those that it ships."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from cardtable.model.features.rows import Floats
from cardtable.model.weights import INPUTS, LAYOUT, dequantise, to_bytes


def is_hidden(name: str, dimensions: int) -> bool:
    """Whether these weights are the matrix of a layer that is not a network's last."""
    return dimensions == 2 and name.endswith(".weight") and "last." not in name


def export(weights: Mapping[str, Floats], path: Path) -> None:
    """Write hidden matrices as bytes with a scale a row, and the names of the inputs."""
    arrays = {"layout": np.array(LAYOUT)}
    for name, array in weights.items():
        if is_hidden(name, array.ndim):
            arrays[name], arrays[f"{name}.scale"] = to_bytes(array)
        else:
            arrays[name] = array.astype(np.float16)
    for layer, inputs in INPUTS.items():
        if f"{layer}.weight" in weights:
            arrays[f"{layer}.inputs"] = np.array(inputs, np.bytes_)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def carry_over(path: Path) -> dict[str, Floats]:
    """A file's weights, fitted to today's features by name. A new feature starts at zero."""
    with np.load(path) as stored:
        weights = dequantise(stored)
        for layer, inputs in INPUTS.items():
            if f"{layer}.weight" in weights:
                known = stored[f"{layer}.inputs"].astype(str)
                matrix = weights[f"{layer}.weight"]
                columns, zeros = dict(zip(known, matrix.T, strict=True)), 0 * matrix[:, 0]
                weights[f"{layer}.weight"] = np.stack([columns.get(n, zeros) for n in inputs], 1)
    return weights
