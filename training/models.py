"""The policy and the critic in PyTorch, where their layers are not rounded."""

import torch
from torch import Tensor, nn

from cardtable.engine.state import SEATS
from cardtable.model.features.decision import MOST_OPTIONS
from cardtable.model.features.events import EVENTS
from cardtable.model.features.rows import ONE
from cardtable.model.network import EPSILON, Architecture
from cardtable.model.weights import INPUTS

POLICY = 128, 96, 3  # a tower's width, gates and depth
CRITIC = 128, 96, 3
HEAD = 96, 48
GAINS = {"head.0.weight": 10.0, "critic.last.weight": 8.0, "critic.last.bias": 8.0}
"""These weights are learned in larger units. Without the first, the summary of a position drowns
the features that tell its cards apart. The others let the critic count in points."""
NEVER = -1e4


def flatten(planes: Tensor, features: Tensor) -> Tensor:
    """The twin of `Inputs.flatten`."""
    bits = (planes[..., None] >> torch.arange(52, device=planes.device)) & 1 != 0
    return torch.cat([bits.flatten(1).float(), features / ONE], dim=1)


def option_slots(counts: Tensor) -> Tensor:
    """Where each option belongs, if every decision had `MOST_OPTIONS` of them."""
    in_use = torch.arange(MOST_OPTIONS, device=counts.device) < counts[:, None]
    return in_use.flatten().nonzero()[:, 0]


class Tower(nn.Module):
    """The layers of a residual stack."""

    def __init__(self, inputs: int, width: int, gates: int, depth: int, outputs: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, width)
        self.up = nn.ModuleList(nn.Linear(width, 2 * gates) for _ in range(depth))
        self.down = nn.ModuleList(nn.Linear(gates, width) for _ in range(depth))
        self.last = nn.Linear(width, -(-outputs // 8) * 8)  # Multiples of 8 are quick on a GPU.
        nn.init.normal_(self.last.weight, std=0.01)
        for weights in self.down.parameters():  # So a new block changes nothing until it learns.
            nn.init.zeros_(weights)


class Networks(nn.Module, Architecture):
    """The policy reads a seat's view. The critic reads every hand."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = Tower(len(INPUTS["policy.first"]), *POLICY, HEAD[0])
        self.head = nn.ModuleList([nn.Linear(len(INPUTS["head.0"]), HEAD[0]), nn.Linear(*HEAD)])
        self.readout = nn.Parameter(0.02 * torch.randn(HEAD[1]))
        self.critic = Tower(len(INPUTS["critic.first"]), *CRITIC, SEATS)
        self.events = nn.Parameter(torch.zeros(EVENTS, 52))  # the logs of their factors
        self.layers = {name: it for name, it in self.named_modules() if isinstance(it, nn.Linear)}

    def layer(self, name: str, inputs: Tensor, is_normalised: bool = False) -> Tensor:
        if name == "readout":
            return (inputs.float() * self.readout).sum(-1, keepdim=True)
        if is_normalised:
            inputs = inputs * (inputs.square().mean(-1, keepdim=True) + EPSILON).rsqrt()
        outputs: Tensor = self.layers[name](inputs)
        return outputs

    def log_probs(self, planes: Tensor, features: Tensor, cards: Tensor, slots: Tensor) -> Tensor:
        """The log-probability of each option. `slots` says where each row of `cards` belongs."""
        cards = cards * (GAINS["head.0.weight"] / ONE)
        scores = self.logits(flatten(planes, features), cards, slots // MOST_OPTIONS)
        logits = torch.full((len(features) * MOST_OPTIONS,), NEVER, device=slots.device)
        return logits.scatter(0, slots, scores).view(-1, MOST_OPTIONS).log_softmax(-1)

    def values(self, planes: Tensor, features: Tensor) -> Tensor:
        """What the deal will be worth to each seat, clockwise from the one to move."""
        values: Tensor = self.tower("critic", flatten(planes, features))[:, :SEATS].float()
        return GAINS["critic.last.weight"] * values

    def weights(self) -> dict[str, Tensor]:
        """The weights as the package reads them."""
        return {name: each * GAINS.get(name, 1) for name, each in self.state_dict().items()}

    def set_weights(self, weights: dict[str, Tensor]) -> None:
        """The opposite of `weights`. Blocks that they lack stay as they are."""
        learned = {name: each / GAINS.get(name, 1) for name, each in weights.items()}
        self.load_state_dict(self.state_dict() | learned)
