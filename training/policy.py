"""An actor and a critic, with play and learning interleaved.

After every move at the tables, the networks learn once from an earlier move whose results are
known by then. The tables play on every core, and the learning is done on a GPU if there is one.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from cardtable.bots import network
from cardtable.bots.batch import BatchNetworks
from cardtable.engine.clues import Array
from cardtable.engine.traits import MOST_CHOICES
from training.course import Figures
from training.lessons import CriticLesson, PolicyLesson, Room
from training.models import Networks
from training.optimisers import Trainee, export

HEAVIEST_WEIGHT = 2.0  # Importance weights, which correct for the delay, are cut off here.
CRITIC_WEIGHT = 0.1
FIRST_BONUS, LAST_BONUS = 0.2, 0.03  # what a nat of entropy is worth, in points
SMALLEST_ROOM = 1024  # tables that are worth a core


class PolicyLearner:
    """The networks, their optimisers, and the tables that they play at."""

    def __init__(self, tables: int, seed: int) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(seed)
        self.networks = Networks().to(self.device)
        self.trainee = Trainee(self.networks)
        rooms = max(1, min(torch.get_num_threads(), tables // SMALLEST_ROOM))
        rngs = np.random.default_rng(seed).spawn(rooms)
        self._rooms = [Room(tables // rooms, rng) for rng in rngs]
        self._cores = ThreadPoolExecutor(rooms)
        self._loss = self._compile(_loss)

    def step(self, rate: float, done: float) -> Figures:
        """Move at every table, and learn. Return figures on how that went."""
        weights = {name: array.cpu().numpy() for name, array in self.networks.weights().items()}
        players = BatchNetworks(network.Networks(weights))
        reports = self._cores.map(lambda room: room.step(players), self._rooms)
        deals, for_policy, for_critic = zip(*reports, strict=True)
        policy = PolicyLesson(*self._join(for_policy))
        critic = CriticLesson(*self._join(for_critic))
        in_use = torch.arange(MOST_CHOICES, device=self.device) < policy.counts[:, None]
        slots = in_use.flatten().nonzero()[:, 0]
        for ragged in slots, policy.traits:
            torch._dynamo.mark_dynamic(ragged, 0)
        bonus = torch.tensor(FIRST_BONUS * (LAST_BONUS / FIRST_BONUS) ** done, device=self.device)
        loss, entropy, error = self._loss(self.networks, policy, slots, critic, bonus)
        (loss / len(deals)).backward()
        self.trainee.step(rate)
        entropy, error = entropy.item() / len(deals), error.item() / len(deals)
        return {"deals": sum(deals), "entropy": entropy, "error": error**0.5}

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""
        export(self.networks.weights(), path)

    def _join(self, lessons: Sequence[Iterable[Array]]) -> list[Tensor]:
        fields = map(np.concatenate, zip(*lessons, strict=True))
        return [torch.from_numpy(field).to(self.device) for field in fields]

    def _compile(self, function: Callable[..., Any]) -> Any:
        is_quick = self.device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16")
        halved = torch.autocast(self.device.type, torch.bfloat16, enabled=bool(is_quick))
        return halved(torch.compile(function))


def _loss(
    networks: Networks, policy: PolicyLesson, slots: Tensor, critic: CriticLesson, bonus: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The loss, the policy's entropy and the critic's squared error, each summed over the rooms."""
    log_policy = networks.log_policy(policy.planes, policy.facts, policy.traits, slots)
    log_chances = log_policy.gather(1, policy.picks[:, None])[:, 0]
    drifts = (log_chances.detach() - policy.log_chances).exp().clamp(max=HEAVIEST_WEIGHT)
    gain = (policy.weights * drifts * policy.advantages * log_chances).sum()
    entropy = -(policy.weights[:, None] * log_policy.exp() * log_policy).sum()

    values = networks.values(critic.planes, critic.facts)
    error = (critic.weights * (values - critic.returns).square()).sum()
    return CRITIC_WEIGHT * error - gain - bonus * entropy, entropy.detach(), error.detach()
