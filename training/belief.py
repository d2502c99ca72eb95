"""The belief learns to predict the hidden hands in deals that the finished policy plays."""

from collections import deque
from pathlib import Path

import numba
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cardtable.bots.batch import BatchNetworks
from cardtable.bots.belief import ROUNDS, infer, relu
from cardtable.bots.network import Networks, read_weights
from cardtable.engine.bits import count, nth
from cardtable.engine.clues import (
    BEARINGS,
    CARD_FACTS,
    HOLDER_FACTS,
    PLAY_FACTS,
    Clues,
    gather_clues,
)
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import CELLS, layouts, ways_after
from cardtable.engine.state import States
from training.company import BATCH, play_deals
from training.course import Figures
from training.optimisers import Trainee, export

WIDTH, PLAY_WIDTH, MEANING = 48, 64, 16
GROUP, GROUPS = 24, 8  # positions of one shape that are read together; groups to a step
STEPS_A_BATCH = 20  # before more deals are played, so a deal gives seven or eight positions
BATCHES_KEPT = 64


class BeliefLearner:
    """The belief network, and the latest deals."""

    RATE = 3e-3

    def __init__(self, policy: Path, seed: int) -> None:
        torch.manual_seed(seed)
        self.trainee = Trainee(_layers())
        self._policy = BatchNetworks(Networks(read_weights(policy)))
        self._rng = np.random.default_rng(seed)
        self._deals = deque([self._play() for _ in range(BATCHES_KEPT // 8)], BATCHES_KEPT)

    def step(self, rate: float, done: float) -> Figures:
        """Play a batch of deals, and learn. `gain` is over a uniform draw, in nats a position."""
        self._deals.append(self._play())
        states, orders = map(np.concatenate, zip(*self._deals, strict=True))
        lengths, total = np.bitwise_count(states["gone"]), 0.0
        for _ in range(STEPS_A_BATCH):
            for _ in range(GROUPS):
                model = self._rng.integers(len(states))
                played = self._rng.integers(lengths[model] - states["players"][model])
                alike = (states["players"] == states["players"][model]) & (lengths > played)
                rows = self._rng.choice(np.flatnonzero(alike), GROUP)
                mean = gains(self.trainee.network, states[rows], orders[rows, :played]).mean()
                (-mean / GROUPS).backward()
                total += mean.item()
            self.trainee.step(rate)
        return {"deals": BATCH, "gain": total / (STEPS_A_BATCH * GROUPS)}

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""
        export(self.trainee.network.state_dict(), path)

    def _play(self) -> tuple[States, NDArray[np.int64]]:
        return play_deals(self._policy, self._rng)


def _layers() -> nn.ModuleDict:
    sizes = {
        "play": (PLAY_FACTS, PLAY_WIDTH),
        "meaning": (PLAY_WIDTH, MEANING),
        "heard": (BEARINGS * MEANING, WIDTH),
        "card": (CARD_FACTS, WIDTH),
        "holder": (HOLDER_FACTS, WIDTH),
        "last": (WIDTH, 5 * CELLS),
    }
    for at in range(ROUNDS):
        sizes[f"hand{at}"] = 4 * WIDTH, WIDTH
        for name in ("news", "suit", "rivals", "own", "update"):
            sizes[f"{name}{at}"] = WIDTH, WIDTH
    layers = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})
    nn.init.normal_(layers["last"].weight, std=0.02)
    return layers


def gains(network: nn.Module, states: States, orders: NDArray[np.int64]) -> Tensor:
    """The log of how much likelier the belief makes each true deal than a uniform draw does.

    It is the twin of `cardtable.engine.sampler.fill_hands`.
    """
    clues = Clues(*map(torch.from_numpy, gather_clues(states, np.ascontiguousarray(orders))))
    holds, ways = np.zeros((2, *clues.cards.shape[:3]), np.float32)
    _follow_the_truth(states, holds, ways)
    return _gains(dict(network.named_parameters()), clues, *map(torch.from_numpy, (holds, ways)))


@torch.compile(dynamic=True)
def _gains(weights: dict[str, Tensor], clues: Clues, holds: Tensor, ways: Tensor) -> Tensor:
    belief = infer(weights, clues)
    placed_before = torch.ones(holds.shape[2], holds.shape[2]).triu(1) * holds[:, :, None]
    suits = clues.cards[..., :4].amax(1, keepdim=True)
    memory = placed_before @ belief.in_hand + (placed_before * (suits @ suits.mT)) @ belief.in_suit
    log_odds = (belief.readout * relu(belief.start + memory)).sum(-1)
    uniform = (ways / ways.sum(1, keepdim=True)).log()
    return ((log_odds * holds).sum(1) - (uniform + log_odds).logsumexp(1)).sum(1)


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _follow_the_truth(
    states: States, holds: NDArray[np.float32], ways: NDArray[np.float32]
) -> None:
    """By holder and card: whether it is there, and the sampler's count on the way to the truth."""
    for row, state in enumerate(states):
        table = layouts(state, state.turn)
        at, places = len(table.ways) - 1, table.sizes
        for index in range(count(table.cards) - 1, -1, -1):
            card, holder = nth(table.cards, index), 0
            for other in range(state.players - 1):
                ways[row, other, index] = ways_after(table, at, places[other], card, other)
                if state.hands[seat_after(state, state.turn, other + 1)] >> card & 1:
                    holder = other
            holds[row, holder, index] = 1
            at -= table.strides[holder]
            places[holder] -= 1
