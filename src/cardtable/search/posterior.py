"""Hidden hands drawn by how well they explain the other seats' plays.

The belief proposes deals. Each is then replayed, and the policy says how likely a player with those
cards was to play as the seat did. By Bayes' rule that gives each proposal a weight, by which the
deals are drawn again: sampling-importance-resampling.
"""

from functools import cached_property

import numpy as np

from cardtable.engine.bits import Integers, count, nth
from cardtable.engine.knowledge import choice_index, choices, equals, move
from cardtable.engine.rng import new_stream
from cardtable.engine.sampler import Belief, Weights, draw_deals, log_chances
from cardtable.engine.state import States, copy_rows, to_records
from cardtable.model.belief import believe, load_belief
from cardtable.model.compiled import load_compiled
from cardtable.model.features.history import go_back
from cardtable.runtime.kernels.jit import kernel
from cardtable.search import steps
from cardtable.search.root import Root

PROPOSALS, FEWEST_PROPOSALS = 3, 128  # for each deal that is drawn, and for a draw
TEMPERATURE = 4.0
"""Other players agree with the policy where it is sure, and far less often than it thinks."""
TRUST = 0.5
"""The power to which a weight is raised. At 1, a player who is unlike the policy is misread."""


class Posterior:
    """Draws the hands that the seat to move cannot see, once the pass is over."""

    def __init__(self, root: Root) -> None:
        self._state, self._seat = root.state, root.state.turn
        self._networks, self._weights = load_compiled(root.weights), load_belief(root.weights)
        self._stream, self._rng = new_stream(root.seed), np.random.default_rng(root.seed)
        self._first_turn = (self._seat - root.state.opener) % root.state.players
        self.belief = believe(self._weights, to_records(root.state))

    def draw(self, samples: int) -> States:
        """Fresh deals. A likely one may come several times in a row."""
        if count(self._state.gone) <= self._first_turn:
            return self.propose(samples)
        proposals = self.propose(max(PROPOSALS * samples, FEWEST_PROPOSALS))
        return copy_rows(proposals, resample(self.log_weights(proposals), samples, self._rng))

    def propose(self, samples: int) -> States:
        """Fresh deals, by the belief alone."""
        return draw_deals(self._state, self._seat, samples, self.belief, self._stream)

    def log_weights(self, proposals: States) -> Weights:
        """How much likelier each deal is than the belief thought, but for a common factor."""
        deals = copy_rows(proposals, np.arange(len(proposals)))
        go_back(deals, self._first_turn)
        logs = log_chances(deals, self._seat, self._prior)
        for card in self._state.order[self._first_turn : count(self._state.gone)]:
            if deals["turn"][0] != self._seat:
                logs += self._log_likelihoods(deals, card)
            _play(deals, card)
        return TRUST * (logs - log_chances(proposals, self._seat, self.belief))

    @cached_property
    def _prior(self) -> Belief:
        """The belief at our first turn, which knows what a pass does to a hand."""
        go_back(start := to_records(self._state), self._first_turn)
        return believe(self._weights, start)

    def _log_likelihoods(self, deals: States, card: int) -> Weights:
        """That the seat to move plays `card`, in each deal. Among equals it chooses at random."""
        options, picks, alike = np.zeros((3, len(deals)), np.int64)
        _find_options(deals, card, options, picks, alike)
        _, rows, twins = np.unique(deals["hands"][:, deals["turn"][0]], True, True)
        logs, unforced = -np.log(alike), rows[np.bitwise_count(options[rows]) > 1]
        scored = steps.score(self._networks, deals, unforced, options)
        logs[unforced] += scored.log_probs(picks[unforced], TEMPERATURE)
        return logs[rows[twins]]


def resample(log_weights: Weights, samples: int, rng: np.random.Generator) -> Integers:
    """Rows in proportion to their weights, at even steps, so that each comes as often as is due."""
    bounds = np.exp(log_weights - log_weights.max()).cumsum()
    marks = (np.arange(samples) + rng.random()) / samples
    return np.asarray(bounds.searchsorted(marks * bounds[-1]))


@kernel
def _play(deals: States, card: int) -> None:
    for state in deals:
        move(state, card)


@kernel
def _find_options(
    deals: States, card: int, options: Integers, picks: Integers, alike: Integers
) -> None:
    """Each deal's options, which of them stands for `card`, and for how many cards it stands."""
    for row in range(len(deals)):
        options[row] = choices(deals[row])
        picks[row] = choice_index(options[row], card)
        alike[row] = count(equals(deals[row], nth(options[row], picks[row])))
