"""What self-play has to teach: moves seen in hindsight, and sifted for the telling ones.

Most moves were obvious, or went as expected. Leaving those out, and weighting the rest to make up
for them, gives nearly the same gradient for a fraction of the work.
"""

from collections import deque
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

import numpy as np

from cardtable.bots.batch import BatchNetworks
from cardtable.engine import rollout
from cardtable.engine.clues import Array
from cardtable.engine.rollout import Floats, Integers
from training.tables import Move, Tables, clockwise

HINDSIGHT = 10  # moves that are played before one is learned from
TRACE = 0.65
"""The λ of the returns, for each decision at the table. The critic sees every hand, so leaning on
it costs little bias and spares much noise."""
POLICY_SHARE, CRITIC_SHARE = 1 / 4, 1 / 4  # of the moves, which each learns from
# A move that went just as expected counts as a surprise of this many points.
LEAST_SURPRISE = 0.25


class PolicyLesson(NamedTuple):
    """`Decisions`, with what was chosen and how much better than expected it went."""

    planes: Array
    facts: Array
    counts: Array
    traits: Array
    picks: Array
    log_chances: Array
    advantages: Array
    weights: Array


class CriticLesson(NamedTuple):
    """Open positions, with what came of them for each seat, clockwise from the one to move."""

    planes: Array
    facts: Array
    returns: Array
    weights: Array


class Room:
    """Some tables, and their latest moves. Each core looks after one room."""

    def __init__(self, tables: int, rng: np.random.Generator) -> None:
        self._tables, self._rng = Tables(tables, rng), rng
        self._moves: deque[Move] = deque()

    def step(self, networks: BatchNetworks) -> tuple[int, PolicyLesson, CriticLesson]:
        """Move at every table. Return how many deals ended, and the lessons of an earlier move."""
        while len(self._moves) <= HINDSIGHT:
            self._moves.append(self._tables.step(networks))
        deals, returns = int(self._moves[-1].ended.sum()), lambda_returns(self._moves)
        first = self._moves.popleft()
        return deals, self._for_policy(first, returns), self._for_critic(first, returns)

    def _for_policy(self, move: Move, returns: Floats) -> PolicyLesson:
        movers = np.arange(len(returns)), move.states["turn"]
        advantages, doubts = (returns - move.values)[movers], -np.expm1(move.log_chances)
        sizes = (doubts + 1e-4) * (abs(advantages) + LEAST_SURPRISE) * move.is_careful[movers]
        rows, weights = sift(sizes, POLICY_SHARE, self._rng)
        decisions = rollout.describe_all(move.states, rows, move.options)
        chosen = move.picks[rows], move.log_chances[rows]
        return PolicyLesson(*decisions, *chosen, advantages[rows], weights)

    def _for_critic(self, move: Move, returns: Floats) -> CriticLesson:
        surprises = np.linalg.norm((returns - move.values) * move.is_careful, axis=1)
        rows, weights = sift(surprises + LEAST_SURPRISE, CRITIC_SHARE, self._rng)
        seats = rows[:, None], clockwise(move.states[rows])
        counts = move.is_careful[seats] / move.states["players"][rows, None].astype(np.float32)
        positions = rollout.observe_all(move.states, rows, is_open=True)
        return CriticLesson(*positions, returns[seats], weights[:, None] * counts)


def lambda_returns(moves: Iterable[Move]) -> Floats:
    """What came of the first of `moves`, by seat: later estimates, blended with the outcome."""
    *earlier, last = moves
    returns = values = last.values
    for move in reversed(earlier):
        returns = np.where(move.ended[:, None], move.worths, values + TRACE * (returns - values))
        values = move.values
    return returns


def sift(sizes: Floats, share: float, rng: np.random.Generator) -> tuple[Integers, Floats]:
    """A share of the rows, favouring those of great size, and weights that undo the favour.

    This is priority sampling: a weighted sum over these rows estimates the mean over all.
    """
    priorities, kept = sizes / (1 - rng.random(len(sizes))), ceil(share * len(sizes))
    order = np.argpartition(-priorities, kept)
    rows, threshold = order[:kept], priorities[order[kept]]
    floored = np.maximum(sizes[rows], threshold)
    weights = np.divide(floored, sizes[rows], out=np.zeros(kept), where=sizes[rows] > 0)
    return rows, (weights / len(sizes)).astype(np.float32)
