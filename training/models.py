"""The policy and the critic, in PyTorch. `cardtable.bots.network` runs the same ones in NumPy."""

import torch
from torch import Tensor, nn

from cardtable.bots.network import EPSILON
from cardtable.engine.facts import FACTS, ONE, OPEN_FACTS
from cardtable.engine.observation import OPEN_PLANES
from cardtable.engine.state import SEATS
from cardtable.engine.traits import MOST_CHOICES, TRAITS

POLICY_PLANES = 4
POLICY = 128, 96, 2  # a tower's width, gates and depth
CRITIC = 128, 96, 2
HEAD = 96, 48
VALUE_UNIT = 8.0
"""The critic's last layer counts in this many points."""
TRAIT_GAIN = 10.0
"""Without this, the summary of a position drowns the traits that tell its cards apart."""
NEVER = -1e4


def unpack(masks: Tensor) -> Tensor:
    """Sets of cards as 52 booleans each."""
    return (masks[..., None] >> torch.arange(52, device=masks.device)) & 1 != 0


def to_inputs(planes: Tensor, facts: Tensor) -> Tensor:
    """The twin of `cardtable.engine.observation.to_inputs`."""
    return torch.cat([unpack(planes).flatten(1).float(), facts / ONE], dim=1)


def _normalise(features: Tensor) -> Tensor:
    return features * (features.square().mean(-1, keepdim=True) + EPSILON).rsqrt()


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
    """The policy reads a seat's view. The critic reads every hand."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = Tower(52 * POLICY_PLANES + FACTS, *POLICY, HEAD[0])
        self.head = nn.ModuleList([nn.Linear(TRAITS, HEAD[0]), nn.Linear(*HEAD)])
        self.verdict = nn.Parameter(0.02 * torch.randn(HEAD[1]))
        self.critic = Tower(52 * OPEN_PLANES + OPEN_FACTS, *CRITIC, SEATS)

    def log_policy(self, planes: Tensor, facts: Tensor, traits: Tensor, slots: Tensor) -> Tensor:
        """The log-probability of each choice. `slots` says where each row of `traits` belongs."""
        summary = self.policy(to_inputs(planes[:, :POLICY_PLANES], facts))[slots // MOST_CHOICES]
        hidden = self.head[1]((summary + self.head[0](traits * (TRAIT_GAIN / ONE))).relu()).relu()
        logits = torch.full((len(facts) * MOST_CHOICES,), NEVER, device=slots.device)
        logits = logits.scatter(0, slots, (hidden.float() * self.verdict).sum(-1))
        return logits.view(-1, MOST_CHOICES).log_softmax(-1)

    def values(self, planes: Tensor, facts: Tensor) -> Tensor:
        """What the deal will be worth to each seat, clockwise from the one to move."""
        values: Tensor = self.critic(to_inputs(planes, facts))
        return VALUE_UNIT * values

    def weights(self) -> dict[str, Tensor]:
        """The weights as the package reads them."""
        weights = self.state_dict()
        weights["head.0.weight"] = weights["head.0.weight"] * TRAIT_GAIN
        for name in ("critic.last.weight", "critic.last.bias"):
            weights[name] = weights[name] * VALUE_UNIT
        return weights
