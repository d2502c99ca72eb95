"""The policy and the critic learn by self-play, with play and learning interleaved.

After every move at the tables, the networks learn once from an earlier move whose results are
known by then. The tables play on every core, and the learning is done on a GPU if there is one.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from cardtable.engine.state import States
from cardtable.model import network
from cardtable.model.compiled import Model
from cardtable.model.features.history import Array
from training.actor import Actor, CriticBatch, PolicyBatch
from training.marginals import EventBatch, surprise
from training.models import Networks, option_slots
from training.optimisers import Trainee, compile_loss, to_arrays, to_tensors
from training.schedule import Figures
from training.weights import carry_over, export

HEAVIEST_WEIGHT = 2.0  # Importance weights, which correct for the delay, are cut off here.
CRITIC_WEIGHT = 0.1
# What a nat of entropy is worth, in points: at first from nothing, at first from weights, at last.
FRESH_BONUS, WARM_BONUS, LAST_BONUS = 0.2, 0.08, 0.03
FEWEST_TABLES = 1024  # that are worth a core


class PolicyLearner:
    """The networks, their optimisers, and the actors that play with them."""

    def __init__(self, tables: int, curriculum: States, start: Path | None, seed: int) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(seed)
        self.networks = Networks()
        if start:
            self.networks.set_weights(to_tensors(carry_over(start)))
        self.trainee = Trainee(self.networks.to(self.device))
        self._first_bonus = WARM_BONUS if start else FRESH_BONUS
        cores = max(1, min(torch.get_num_threads(), tables // FEWEST_TABLES))
        rngs = np.random.default_rng(seed).spawn(cores)
        self._actors = [Actor(tables // cores, curriculum, rng) for rng in rngs]
        self._cores = ThreadPoolExecutor(cores)
        self._loss = compile_loss(_loss, self.device)

    def step(self, rate: float, done: float) -> Figures:
        """Move at every table, and learn. Return figures on how that went."""
        players = Model.of(network.Networks(to_arrays(self.networks.weights())))
        reports = self._cores.map(lambda actor: actor.step(players), self._actors)
        deals, for_policy, for_critic, for_events = zip(*reports, strict=True)
        policy, critic = PolicyBatch(*self._join(for_policy)), CriticBatch(*self._join(for_critic))
        slots = option_slots(policy.counts)
        for ragged in slots, policy.cards:
            torch._dynamo.mark_dynamic(ragged, 0)
        bonus = torch.tensor(self._first_bonus ** (1 - done) * LAST_BONUS**done, device=self.device)
        loss, entropy, error = self._loss(self.networks, policy, slots, critic, bonus)
        nats = surprise(self.networks.events, EventBatch(*self._join(for_events)))
        (loss / len(deals) + nats).backward()
        self.trainee.step(rate)
        entropy, error = entropy.item() / len(deals), error.item() / len(deals)
        return {"deals": sum(deals), "entropy": entropy, "error": error**0.5, "nats": nats.item()}

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""
        export(to_arrays(self.networks.weights()), path)

    def _join(self, batches: Sequence[Iterable[Array]]) -> list[Tensor]:
        fields = map(np.concatenate, zip(*batches, strict=True))
        return [torch.from_numpy(field).to(self.device) for field in fields]


def _loss(
    networks: Networks, policy: PolicyBatch, slots: Tensor, critic: CriticBatch, bonus: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The loss, the policy's entropy and the critic's squared error, each summed over actors."""
    log_probs = networks.log_probs(policy.planes, policy.features, policy.cards, slots)
    chosen = log_probs.gather(1, policy.picks[:, None])[:, 0]
    drifts = (chosen.detach() - policy.log_probs).exp().clamp(max=HEAVIEST_WEIGHT)
    gain = (policy.weights * drifts * policy.advantages * chosen).sum()
    entropy = -(policy.weights[:, None] * log_probs.exp() * log_probs).sum()

    values = networks.values(critic.planes, critic.features)
    error = (critic.weights * (values - critic.returns).square()).sum()
    return CRITIC_WEIGHT * error - gain - bonus * entropy, entropy.detach(), error.detach()
