"""The three networks, in PyTorch. `cardtable.bots.network` runs the same ones in NumPy."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cardtable.engine.facts import FACTS, ONE, OPEN_FACTS
from cardtable.engine.observation import OPEN_PLANES, PLANES
from cardtable.engine.sampler import OTHERS
from cardtable.engine.state import SEATS
from cardtable.engine.traits import MOST_CHOICES, TRAITS

POLICY_PLANES = 4
POLICY = 128, 96, 2  # a tower's width, gates and depth
CRITIC = 128, 96, 2
BELIEF = 192, 128, 2
HEAD = 96, 48
MEMORY = 32
VALUE_UNIT = 8.0
"""The critic's last layer counts in this many points."""
NEVER = -1e4

Report = dict[str, Tensor]


def unpack(masks: Tensor) -> Tensor:
    """Sets of cards as 52 booleans each."""
    return (masks[..., None] >> torch.arange(52, device=masks.device)) & 1 != 0


def to_inputs(planes: Tensor, facts: Tensor) -> Tensor:
    """The twin of `cardtable.engine.observation.to_inputs`."""
    return torch.cat([unpack(planes).flatten(1).float(), facts / ONE], dim=1)


def _normalise(features: Tensor) -> Tensor:
    return features * (features.square().mean(-1, keepdim=True) + 1e-6).rsqrt()


class Tower(nn.Module):
    """A residual stack of gated layers."""

    def __init__(self, inputs: int, width: int, gates: int, depth: int, outputs: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, width)
        self.up = nn.ModuleList(nn.Linear(width, 2 * gates) for _ in range(depth))
        self.down = nn.ModuleList(nn.Linear(gates, width) for _ in range(depth))
        self.last = nn.Linear(width, -(-outputs // 8) * 8)  # Multiples of 8 are quick on a GPU.
        self.outputs = outputs
        nn.init.normal_(self.last.weight, std=0.01)

    def forward(self, inputs: Tensor) -> Tensor:
        features = self.first(inputs)
        for up, down in zip(self.up, self.down, strict=True):
            gate, signal = up(_normalise(features)).chunk(2, dim=-1)
            features = features + down(gate.relu() * signal)
        outputs: Tensor = self.last(_normalise(features))
        return outputs[:, : self.outputs].float()


class Networks(nn.Module):
    """The policy and the belief read a seat's view. The critic reads every hand."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = Tower(52 * POLICY_PLANES + FACTS, *POLICY, HEAD[0])
        self.head = nn.ModuleList([nn.Linear(TRAITS, HEAD[0]), nn.Linear(*HEAD)])
        self.verdict = nn.Parameter(0.02 * torch.randn(HEAD[1]))
        self.critic = Tower(52 * OPEN_PLANES + OPEN_FACTS, *CRITIC, SEATS)
        self.belief = Tower(52 * PLANES + FACTS, *BELIEF, MEMORY + 52 * OTHERS)
        self.placed = nn.Parameter(0.1 * torch.randn(52, OTHERS, MEMORY))
        self.readout = nn.Parameter(torch.zeros(52, OTHERS, MEMORY))

    def log_policy(self, report: Report) -> Tensor:
        """The log-probability of each choice. `slots` says which rows of traits are in use."""
        inputs = to_inputs(report["planes"][:, :POLICY_PLANES], report["facts"][:, :FACTS])
        slots = report["slots"]
        summary = self.policy(inputs)[slots // MOST_CHOICES]
        traits = report["traits"].reshape(-1, TRAITS)[slots] / ONE
        hidden = self.head[1]((summary + self.head[0](traits)).relu()).relu()
        logits = torch.full((len(inputs) * MOST_CHOICES,), NEVER, device=slots.device)
        logits = logits.scatter(0, slots, (hidden.float() * self.verdict).sum(-1))
        return logits.view(-1, MOST_CHOICES).log_softmax(-1)

    def values(self, report: Report) -> Tensor:
        """What the deal will be worth to each seat, clockwise from the one to move."""
        values: Tensor = self.critic(to_inputs(report["open_planes"], report["facts"]))
        return VALUE_UNIT * values

    def surprise(self, report: Report, few: slice) -> Tensor:
        """The negative log-likelihood of the hidden hands, placed card by card from the top.

        Each placement adds to a memory that the later ones read, so the model can learn that
        suits come in clumps. It is the twin of `cardtable.engine.belief`.
        """
        inputs = to_inputs(report["planes"][few], report["facts"][few, :FACTS])
        hands = report["open_planes"][few, 1:SEATS]
        allowed = unpack(report["may_hold"][few]).transpose(1, 2)  # position, card, holder
        holds = (unpack(hands).transpose(1, 2) & allowed).float()
        start, leanings = self.belief(inputs).split([MEMORY, 52 * OTHERS], dim=-1)
        added = torch.einsum("pch,chm->pcm", holds, self.placed)
        earlier = torch.ones(52, 52, device=inputs.device).triu(1)
        memory = (start[:, None] + earlier @ added).relu()
        logits = leanings.unflatten(1, (52, OTHERS))
        logits = logits + torch.einsum("pcm,chm->pch", memory, self.readout)
        places = holds.cumsum(1)
        logits = (logits + places.clamp(min=1).log()).masked_fill(~allowed | (places == 0), NEVER)
        return -(functional.log_softmax(logits, -1) * holds).sum((1, 2))

    def export(self, path: Path) -> None:
        """Write the weights that the package ships: large matrices as bytes, with a scale a row."""
        arrays = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        for name in ("critic.last.weight", "critic.last.bias"):
            arrays[name] = arrays[name] * VALUE_UNIT
        for name, array in list(arrays.items()):
            if array.ndim == 2 and ".last." not in name:
                scale = arrays[f"{name}.scale"] = np.abs(array).max(1, keepdims=True) / 127
                arrays[name] = np.round(array / scale).astype(np.int8)
            else:
                arrays[name] = array.astype(np.float16)
        np.savez_compressed(path, allow_pickle=False, **arrays)
