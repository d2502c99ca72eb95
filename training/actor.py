"""Self-play as the learner needs it: moves seen in hindsight, and sifted for the telling ones."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers
from cardtable.engine.state import SEATS, States, copy_rows
from cardtable.model.compiled import Model
from cardtable.model.features.history import Array
from cardtable.model.features.rows import Floats
from cardtable.search import steps
from training import features
from training.choices import Choices
from training.marginals import EventBatch, for_events
from training.returns import lambda_returns, priority_sample
from training.self_play import CARELESS_TEMPERATURE, FORGETFUL, Tables

MIXED_TABLES = 0.15  # the share of tables at which some seats are careless, as people are
CARELESS = 0.4  # of the seats at such a table
STAGGER = 80  # moves over which the tables start, so that a batch holds every stage of a deal

HINDSIGHT = 24  # moves that are played before one is learned from
POLICY_LAMBDA, CRITIC_LAMBDA = 0.9, 0.8
"""For each decision at the table. A policy that leans harder on the critic learns with less noise,
but learns no more than the critic knows."""
POLICY_SHARE, CRITIC_SHARE = 1 / 4, 1 / 4  # of the moves, which each learns from
EVENT_SHARE = 1 / 20  # of the positions, which the events' factors learn from
LEAST_SURPRISE = 0.25  # A move that went just as expected counts as a surprise of this size.

Flags = NDArray[np.bool_]


class Step(NamedTuple):
    """A decision at every table, and what came of it. Rows of six go by seat."""

    states: States
    options: Integers
    is_careful: Flags
    values: Floats  # that the critic expected
    picks: Integers  # how many options lay below the one chosen
    log_probs: Floats
    ended: Flags
    utilities: Floats  # of the deals that ended


class PolicyBatch(NamedTuple):
    """`Decisions`, with what was chosen and how much better than expected it went."""

    planes: Array
    features: Array
    counts: Array
    cards: Array
    picks: Array
    log_probs: Array
    advantages: Array
    weights: Array


class CriticBatch(NamedTuple):
    """Open positions, with what came of them for each seat, clockwise from the one to move."""

    planes: Array
    features: Array
    returns: Array
    weights: Array


class Actor:
    """Some tables, and their latest steps. Each core runs one actor."""

    def __init__(self, size: int, curriculum: States, rng: np.random.Generator) -> None:
        self._tables, self._rng = Tables(size, curriculum, rng, FORGETFUL), rng
        self._rows, self._is_careful = np.arange(size), np.zeros((size, SEATS), np.bool_)
        self._steps: deque[Step] = deque()
        starts = rng.integers(STAGGER, size=size)
        for moment in range(STAGGER):
            self._tables.options[moment <= starts] = 0
            self._deal()
            self._tables.play(self._rows, self._tables.options.copy())
        self._deal()

    def step(self, model: Model) -> tuple[int, PolicyBatch, CriticBatch, EventBatch]:
        """Move at every table. Return how many deals ended, and the batches of an earlier move."""
        while len(self._steps) <= HINDSIGHT:
            self._steps.append(self._move(model))
        batches = self._for_policy(model.factors), self._for_critic(), self._for_events()
        self._steps.popleft()
        return int(self._steps[-1].ended.sum()), *batches

    def _move(self, model: Model) -> Step:
        tables, rows, is_careful = self._tables, self._rows, self._is_careful.copy()
        states, options = copy_rows(tables.states, rows), tables.options.copy()
        values, utilities = np.zeros((2, len(rows), SEATS), np.float32)
        np.put_along_axis(values, clockwise(states), features.values(model, states), axis=1)

        scored = Choices.at(model, states, options, rows)
        temperatures = np.where(is_careful[rows, states["turn"]], 1, CARELESS_TEMPERATURE)
        cards = scored.sample(temperatures, self._rng)
        picks = np.bitwise_count(options & cards - 1).astype(np.int64)
        log_probs = scored.log_probs(picks)

        tables.play(rows, cards)
        ended = tables.options == 0
        utilities[ended] = steps.utilities(tables.states, np.flatnonzero(ended))
        self._deal()
        return Step(states, options, is_careful, values, picks, log_probs, ended, utilities)

    def _deal(self) -> None:
        rows = np.flatnonzero(self._tables.options == 0)
        self._tables.deal()
        is_mixed = self._rng.random((len(rows), 1)) < MIXED_TABLES
        is_careless = is_mixed & (self._rng.random((len(rows), SEATS)) < CARELESS)
        is_present = np.arange(SEATS) < self._tables.states["players"][rows, None]
        self._is_careful[rows] = is_present & ~is_careless

    def _for_policy(self, factors: Floats) -> PolicyBatch:
        step, returns = self._steps[0], lambda_returns(self._steps, POLICY_LAMBDA)
        movers = self._rows, step.states["turn"]
        advantages, doubts = (returns - step.values)[movers], -np.expm1(step.log_probs)
        sizes = (doubts + 1e-4) * (abs(advantages) + LEAST_SURPRISE) * step.is_careful[movers]
        rows, weights = priority_sample(sizes, POLICY_SHARE, self._rng)
        positions, counts, cards = features.for_policy(step.states, rows, step.options, factors)
        chosen = step.picks[rows], step.log_probs[rows]
        return PolicyBatch(*positions, counts, cards, *chosen, advantages[rows], weights)

    def _for_critic(self) -> CriticBatch:
        step, returns = self._steps[0], lambda_returns(self._steps, CRITIC_LAMBDA)
        surprises = np.linalg.norm((returns - step.values) * step.is_careful, axis=1)
        rows, weights = priority_sample(surprises + LEAST_SURPRISE, CRITIC_SHARE, self._rng)
        seats = rows[:, None], clockwise(step.states)[rows]
        counts = step.is_careful[seats] / step.states["players"][rows, None].astype(np.float32)
        positions = features.for_critic(step.states, rows)
        return CriticBatch(*positions, returns[seats], weights[:, None] * counts)

    def _for_events(self) -> EventBatch:
        states, is_drawn = self._steps[0].states, self._rng.random(len(self._rows)) < EVENT_SHARE
        return for_events(states, np.flatnonzero(is_drawn & (states["is_passing"] == 0)))


def clockwise(states: States) -> Integers:
    """The seats in order from the one to move, followed by the empty ones."""
    seats, players = np.arange(SEATS), states["players"][:, None]
    return np.where(seats < players, (states["turn"][:, None] + seats) % players, seats)
