"""Hidden hands drawn by how well they explain the other seats' plays.

The belief proposes deals. Each is then replayed, and the policy says how likely a player with those
cards was to play as the seat did. By Bayes' rule that gives each proposal a weight, by which the
deals are drawn again: sampling-importance-resampling.
"""

from functools import cached_property, lru_cache, partial
from math import exp, log
from pathlib import Path

import numpy as np

from cardtable.engine.bits import Integers, count, nth
from cardtable.engine.knowledge import choice_index, choices, equals, move
from cardtable.engine.rng import new_stream
from cardtable.engine.sampler import Belief, Weights, draw_deals, log_chances, place_cards
from cardtable.engine.state import RECORD, States, copy_rows, to_records
from cardtable.model import compiled
from cardtable.model.belief import believe, load_belief
from cardtable.model.compiled import BLOCK, Model, Work, load_model, scratch
from cardtable.model.features.history import go_back
from cardtable.model.features.rows import Floats
from cardtable.model.policy import first_choice
from cardtable.runtime.fanout import ONE_THREAD, Threads
from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.search.root import Root

PROPOSALS, FEWEST_PROPOSALS = 2, 64  # for each deal that is drawn, and for a draw
WIDENINGS = 1, 4, 16
"""A few proposals may take all the weight. A careful draw then tries so many times as many, since
figures that are quoted must be as sure as their count of deals says."""
TEMPERATURE = 4.0
"""Other players agree with the policy where it is sure, and far less often than it thinks."""
TRUST = 0.5
"""The power to which a weight is raised. At 1, a player who is unlike the policy is misread."""


class Posterior:
    """Draws the hands that the seat to move cannot see, once the pass is over."""

    def __init__(self, root: Root, threads: Threads = ONE_THREAD, is_careful: bool = False) -> None:
        self._widenings = WIDENINGS if is_careful else WIDENINGS[:1]
        self._state, self._seat, self._threads = root.state, root.state.turn, threads
        self._model, self._weights = load_model(root.weights), root.weights
        self._stream, self._rng = new_stream(root.seed), np.random.default_rng(root.seed)
        self._first_turn = (self._seat - root.state.opener) % root.state.players
        self._then = to_records(root.state)
        go_back(self._then, self._first_turn)
        self._explained: list[dict[int, float]] = [{} for _ in range(root.state.players)]
        """By seat and hand, the log-likelihood of its plays. No other hand has a part in that."""
        self.belief = _belief(root.weights, to_records(root.state).tobytes())

    def draw(self, samples: int) -> States:
        """Fresh deals. A likely one may come several times in a row."""
        if count(self._state.gone) <= self._first_turn:
            return self.propose(samples)
        for times in self._widenings:
            proposals = to_records(self._state, times * max(PROPOSALS * samples, FEWEST_PROPOSALS))
            believed = place_cards(proposals, self._seat, self.belief, self._stream)
            weights = TRUST * (self._log_posteriors(proposals) - believed)
            if effective_size(weights) >= samples / 2:
                break
        return copy_rows(proposals, resample(weights, samples, self._rng))

    def propose(self, samples: int) -> States:
        """Fresh deals, by the belief alone."""
        return draw_deals(self._state, self._seat, samples, self.belief, self._stream)

    def log_weights(self, proposals: States) -> Weights:
        """How much likelier each deal is than the belief thought, but for a common factor."""
        believed = log_chances(proposals, self._seat, self.belief)
        return TRUST * (self._log_posteriors(proposals) - believed)

    def _log_posteriors(self, proposals: States) -> Weights:
        deals = copy_rows(self._then, np.zeros(len(proposals), int))
        deals["hands"] |= proposals["hands"]
        logs = log_chances(deals, self._seat, self._prior)
        others = [seat for seat in range(self._state.players) if seat != self._seat]
        return sum(self._threads.map(partial(self._log_likelihoods, deals), others), logs)

    @cached_property
    def _prior(self) -> Belief:
        """The belief at our first turn, which knows what a pass does to a hand."""
        (then := self._then.copy())["order"][0, self._first_turn :] = 0
        return _belief(self._weights, then.tobytes())

    def _log_likelihoods(self, deals: States, seat: int) -> list[float]:
        hands, known = deals["hands"][:, seat].tolist(), self._explained[seat]
        new = np.array([hand for hand in dict.fromkeys(hands) if hand not in known], np.int64)
        logs, replay, plays = np.zeros(len(new)), copy_rows(deals, [0]), count(self._state.gone)
        _explain(self._model, replay, plays, seat, new, logs, scratch.works)
        known.update(zip(new.tolist(), logs.tolist(), strict=True))
        return [known[hand] for hand in hands]


@lru_cache(16)
def _belief(weights: Path, record: bytes) -> Belief:
    """A deal's decisions share their prior, and a decision is often searched twice."""
    return believe(load_belief(weights), np.frombuffer(bytearray(record), RECORD))


def effective_size(log_weights: Weights) -> float:
    """How many deals of equal weight would tell as much, by Kish's formula."""
    weights = np.exp(log_weights - log_weights.max())
    return float(weights.sum() ** 2 / (weights @ weights))


def resample(log_weights: Weights, samples: int, rng: np.random.Generator) -> Integers:
    """Rows in proportion to their weights, at even steps, so that each comes as often as is due."""
    bounds = np.exp(log_weights - log_weights.max()).cumsum()
    marks = (np.arange(samples) + rng.random()) / samples
    return np.asarray(bounds.searchsorted(marks * bounds[-1]))


@kernel
def _explain(
    model: Model, deal: States, plays: int, seat: int, hands: Integers, logs: Weights, works: Work
) -> None:
    """Replay a deal until it has so many `plays`. For each hand that `seat` might have begun with,
    add up the logs of its chances of playing as it did. Among equals it chooses at random."""
    state, work, picks = deal[0], works[0], np.empty(BLOCK, np.int64)
    compiled.clear(work)
    compiled.begin_deal(work, 0)
    for card in state.order[count(state.gone) : plays]:
        for row in range(len(hands) if state.turn == seat else 0):
            state.hands[seat] = hands[row] & ~state.gone
            options = choices(state)
            pick = choice_index(options, card)
            alike = count(equals(state, nth(options, pick)))
            if alike > 1:
                logs[row] -= log(alike)
            if count(options) > 1:
                work.rows[work.size], picks[work.size] = row, pick
                compiled.add_decision(work, model, state, options, 0)
            if work.size == BLOCK:
                _add_log_probs(work, model, picks, logs)
        move(state, card)
    _add_log_probs(work, model, picks, logs)


@jitable
def _add_log_probs(work: Work, model: Model, picks: Integers, logs: Weights) -> None:
    compiled.run_policy(work, model)
    for at in range(work.size):
        logs[work.rows[at]] += _log_prob(
            work.logits[at], compiled.option_count(work, at), picks[at]
        )
    compiled.clear(work)


@jitable
def _log_prob(logits: Floats, size: int, pick: int) -> float:
    best, total = logits[first_choice(logits, size)], 0.0
    for logit in logits[:size]:
        total += exp((logit - best) / TEMPERATURE)
    return float(logits[pick] - best) / TEMPERATURE - log(total)
