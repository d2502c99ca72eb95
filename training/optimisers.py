"""How weights learn, and how they are written for the package."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

WEIGHT_DECAY = 0.02
MOMENTUM = 0.9
LONGEST_GRADIENT = 2.0

Memory = dict[str, Any]


class Muon(torch.optim.Optimizer):
    """Muon, at Adam's rates. PyTorch's own insists on bfloat16, which most CPUs are slow at."""

    def __init__(self, matrices: list[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
            drift.lerp_(matrix.grad, 1 - MOMENTUM)
            update = _orthogonalise(matrix.grad.lerp(drift, MOMENTUM))
            update *= 0.2 * max(matrix.shape) ** 0.5
            matrix -= group["lr"] * (update + WEIGHT_DECAY * matrix)


def _orthogonalise(matrix: Tensor) -> Tensor:
    """Bring every singular value near 1, by the Newton-Schulz steps that Muon's authors chose."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def _is_hidden(name: str, weight: Tensor) -> bool:
    return weight.ndim == 2 and "last." not in name


class Trainee:
    """A network and its optimisers: Muon for the hidden matrices, and Adam for the rest."""

    def __init__(self, network: torch.nn.Module) -> None:
        self.network = network
        weights = dict(network.named_parameters())
        hidden = [weights.pop(name) for name in list(weights) if _is_hidden(name, weights[name])]
        adam = torch.optim.Adam(weights.values(), betas=(0.9, 0.99), fused=True)
        self.optimisers = [Muon(hidden), adam]

    def step(self, rate: float) -> None:
        """Follow the gradients that have been gathered, and clear them."""
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), LONGEST_GRADIENT)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()

    def memories(self) -> tuple[Memory, list[Memory]]:
        """All that a checkpoint needs: of the network, and of each optimiser."""
        return self.network.state_dict(), [each.state_dict() for each in self.optimisers]

    def restore(self, network: Memory, optimisers: list[Memory]) -> None:
        """Go on from `memories`. If they hold other networks too, the optimisers start afresh."""
        own = {name: network[name] for name in self.network.state_dict()}
        self.network.load_state_dict(own)
        if len(own) == len(network):
            for optimiser, memory in zip(self.optimisers, optimisers, strict=True):
                optimiser.load_state_dict(memory)


def export(weights: Mapping[str, Tensor], path: Path) -> None:
    """Write weights for the package: hidden matrices as bytes, with a scale a row."""
    arrays = {}
    for name, weight in weights.items():
        array = weight.cpu().numpy()
        if _is_hidden(name, weight):
            scale = arrays[f"{name}.scale"] = np.abs(array).max(1, keepdims=True) / 127
            arrays[name] = np.round(array / scale).astype(np.int8)
        else:
            arrays[name] = array.astype(np.float16)
    np.savez_compressed(path, allow_pickle=False, **arrays)
