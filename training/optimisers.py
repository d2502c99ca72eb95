"""How weights learn."""

from collections.abc import Callable, Mapping
from typing import Any

import torch
from torch import Tensor

from cardtable.model.features.rows import Floats
from training.weights import is_hidden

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


class Trainee:
    """A network and its optimisers: Muon for the hidden matrices, and Adam for the rest."""

    def __init__(self, network: torch.nn.Module) -> None:
        self.network = network
        weights = dict(network.named_parameters())
        hidden = [
            weights.pop(name) for name in list(weights) if is_hidden(name, weights[name].ndim)
        ]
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
        """Go on from `memories`."""
        self.network.load_state_dict(network)
        for optimiser, memory in zip(self.optimisers, optimisers, strict=True):
            optimiser.load_state_dict(memory)


def compile_loss(loss: Callable[..., Any], device: torch.device) -> Any:
    """The function compiled, and in bfloat16 where the device is quick at that."""
    is_quick = device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.autocast(device.type, torch.bfloat16, enabled=bool(is_quick))(torch.compile(loss))


def to_arrays(weights: Mapping[str, Tensor]) -> dict[str, Floats]:
    """PyTorch's weights as NumPy's."""
    return {name: weight.cpu().numpy() for name, weight in weights.items()}


def to_tensors(weights: Mapping[str, Floats]) -> dict[str, Tensor]:
    """NumPy's weights as PyTorch's."""
    return {name: torch.from_numpy(weight) for name, weight in weights.items()}
