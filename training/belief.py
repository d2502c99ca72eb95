"""The belief learns to predict the hidden hands in deals that the finished policy plays."""

from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.bits import count, nth
from cardtable.engine.knowledge import unseen
from cardtable.engine.sampler import (
    CELLS,
    Layouts,
    blank_layouts,
    count_layouts,
    find_holder,
    ways_after,
)
from cardtable.engine.state import States, copy_rows
from cardtable.model.belief import ROUNDS, infer
from cardtable.model.compiled import Model
from cardtable.model.features.history import RELATIONS, History, go_back, histories
from cardtable.model.features.rows import Floats
from cardtable.model.network import Networks, relu
from cardtable.model.weights import INPUTS, read_weights
from cardtable.runtime.kernels.jit import kernel
from training.belief_data import BATCH, play_deals
from training.optimisers import Trainee, to_arrays, to_tensors
from training.schedule import Figures
from training.weights import carry_over, export

WIDTH, PLAY_WIDTH, MEANING = 48, 64, 16
GROUP, GROUPS = 24, 8  # positions of one shape that are read together; groups to a step
STEPS_A_BATCH = 20  # before more deals are played, so a deal gives seven or eight positions
BATCHES_KEPT = 64


class BeliefLearner:
    """The belief network, and the latest deals."""

    RATE = 3e-3

    def __init__(self, policy: Path, curriculum: States, start: Path | None, seed: int) -> None:
        torch.manual_seed(seed)
        self.trainee = Trainee(layers())
        if start:
            self.trainee.network.load_state_dict(to_tensors(carry_over(start)))
        self._curriculum = curriculum
        self._policy = Model.of(Networks(read_weights(policy)))
        self._rng = np.random.default_rng(seed)
        self._deals = deque([self._play() for _ in range(BATCHES_KEPT // 8)], BATCHES_KEPT)

    def step(self, rate: float, done: float) -> Figures:
        """Play a batch of deals, and learn. `gain` is over a uniform draw, in nats a position."""
        self._deals.append(self._play())
        states = np.concatenate(self._deals)
        lengths, total = np.bitwise_count(states["gone"]), 0.0
        for _ in range(STEPS_A_BATCH):
            for _ in range(GROUPS):
                model = self._rng.integers(len(states))
                played = self._rng.integers(lengths[model] - states["players"][model])
                alike = (states["players"] == states["players"][model]) & (lengths > played)
                rows = self._rng.choice(np.flatnonzero(alike), GROUP)
                go_back(group := copy_rows(states, rows), played)
                mean = gains(self.trainee.network, group).mean()
                (-mean / GROUPS).backward()
                total += mean.item()
            self.trainee.step(rate)
        return {"deals": BATCH, "gain": total / (STEPS_A_BATCH * GROUPS)}

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""
        export(to_arrays(self.trainee.network.state_dict()), path)

    def _play(self) -> States:
        return play_deals(self._policy, self._curriculum, self._rng)


def layers() -> nn.ModuleDict:
    """The belief network's layers, untrained. `cardtable.model.belief.infer` runs them."""
    sizes = {
        "play": (len(INPUTS["play"]), PLAY_WIDTH),
        "meaning": (PLAY_WIDTH, MEANING),
        "heard": (len(RELATIONS) * MEANING, WIDTH),
        "card": (len(INPUTS["card"]), WIDTH),
        "holder": (len(INPUTS["holder"]), WIDTH),
        "last": (WIDTH, 5 * CELLS),
    }
    for at in range(ROUNDS):
        sizes[f"hand{at}"] = 4 * WIDTH, WIDTH
        for name in ("news", "suit", "rivals", "own", "update"):
            sizes[f"{name}{at}"] = WIDTH, WIDTH
    network = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})
    nn.init.normal_(network["last"].weight, std=0.02)
    return network


def gains(network: nn.Module, states: States) -> Tensor:
    """The log of how much likelier the belief makes each true deal than a uniform draw does.

    It is the twin of `cardtable.engine.sampler.draw_deals`.
    """
    history = History(*map(torch.from_numpy, histories(states)))
    holds, ways = np.zeros((2, *history.cards.shape[:3]), np.float32)
    _follow_the_truth(states, blank_layouts(), holds, ways)
    return _gains(dict(network.named_parameters()), history, *map(torch.from_numpy, (holds, ways)))


@torch.compile(dynamic=True)
def _gains(weights: dict[str, Tensor], history: History, holds: Tensor, ways: Tensor) -> Tensor:
    belief = infer(weights, history)
    placed_before = torch.ones(holds.shape[2], holds.shape[2]).triu(1) * holds[:, :, None]
    suits = history.cards[..., :4].amax(1, keepdim=True)
    memory = placed_before @ belief.in_hand + (placed_before * (suits @ suits.mT)) @ belief.in_suit
    log_odds = (belief.readout * relu(belief.start + memory)).sum(-1)
    uniform = (ways / ways.sum(1, keepdim=True)).log()
    return ((log_odds * holds).sum(1) - (uniform + log_odds).logsumexp(1)).sum(1)


@kernel
def _follow_the_truth(states: States, table: Layouts, holds: Floats, ways: Floats) -> None:
    """By holder and card: whether it is there, and the sampler's count on the way to the truth."""
    for row, state in enumerate(states):
        at, hidden = count_layouts(state, state.turn, table), unseen(state, state.turn)
        table.places[:] = table.sizes
        for index in range(count(hidden) - 1, -1, -1):
            card = nth(hidden, index)
            for other in range(state.players - 1):
                ways[row, other, index] = ways_after(table, at, card, other)
            holder = find_holder(state, state.turn, card)
            holds[row, holder, index] = 1
            at -= table.strides[holder]
            table.places[holder] -= 1
