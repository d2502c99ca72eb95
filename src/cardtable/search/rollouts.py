"""Deals that are sampled from a seat's view, and what its candidates lead to in them."""

from collections.abc import Sequence
from functools import cache, partial
from math import ceil

import numpy as np

from cardtable.engine.bits import count
from cardtable.engine.rng import new_stream
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import RECORD, States, copy_rows
from cardtable.model.compiled import load_model
from cardtable.model.features.rows import Bytes, Floats
from cardtable.runtime.fanout import ONE_THREAD, Threads
from cardtable.search import playout
from cardtable.search.posterior import Posterior
from cardtable.search.root import Root
from cardtable.search.steps import draw_styles

HORIZONS = 4, 6, 8
"""After so many tricks, the one on the table included, the critic values a deal, and the mean
counts. An early guess has less noise, and a late one less of the critic's error."""
STYLE = 0.7
"""The spread of a sampled player's liking for each feature of a card, in logits. Nobody plays
quite as the policy does, and a plan that needs them to is a bad plan."""
STYLES = 4096  # that the sampled players are drawn from
_BATCH = 1024  # deals that are drawn together, or played in one call


class Rollouts:
    """Draws deals that fit what the seat to move knows, and tries its candidates in them.

    The results do not depend on the `threads` that share the work.
    """

    def __init__(self, root: Root, threads: Threads = ONE_THREAD, is_careful: bool = False) -> None:
        self._state, self._seat, self._threads = root.state, root.state.turn, threads
        self._model = load_model(root.weights)
        self._stream, self._rng = new_stream(root.seed), np.random.default_rng(root.seed)
        self._posterior = None if root.state.is_passing else Posterior(root, threads, is_careful)

    def evaluate(self, candidates: Sequence[int], samples: int) -> Floats:
        """The utility of each candidate, a set of cards, in each of `samples` fresh deals.

        There is a row for each candidate. A column is one deal, so rows differ by candidate alone.
        """
        sizes = (min(_BATCH, samples - done) for done in range(0, samples, _BATCH))
        return np.hstack([self._try(candidates, size, self._plan(False))[1] for size in sizes])

    def play_out(self, candidates: Sequence[int], samples: int) -> tuple[States, Floats]:
        """Fresh deals played until they are settled, by candidate and then by deal.

        With them comes our margin in each, in classic points, as the critic saw it on the way.
        That has less noise than the scores have.
        """
        return self._try(candidates, samples, self._plan(True))

    def draw(self, samples: int) -> States:
        """Fresh deals. During the pass, the other seats have made theirs."""
        if self._posterior:
            return self._posterior.draw(samples)
        deals = draw_deals(self._state, self._seat, samples, UNIFORM, self._stream)
        deals["turn"] = seat_after(self._state, self._seat, 1)
        plan = playout.Plan(self._seat, np.zeros(0, np.int64), 0, False)
        self._play(plan, deals, np.zeros(samples, np.int64), self._styles(samples))
        return deals

    def _plan(self, is_to_the_end: bool) -> playout.Plan:
        players, gone = self._state.players, count(self._state.gone)
        horizons = (gone // players + np.array(HORIZONS)) * players
        return playout.Plan(self._seat, horizons, 52 * is_to_the_end, is_to_the_end)

    def _try(
        self, candidates: Sequence[int], samples: int, plan: playout.Plan
    ) -> tuple[States, Floats]:
        origins, shape = np.tile(np.arange(samples), len(candidates)), (len(candidates), samples)
        deals, styles = copy_rows(self.draw(samples), origins), self._styles(samples)[origins]
        values = self._play(plan, deals, np.repeat(candidates, samples), styles)
        return deals.view(f"V{RECORD.itemsize}").reshape(shape).view(RECORD), values.reshape(shape)

    def _play(self, plan: playout.Plan, *by_deal: np.ndarray) -> Floats:
        size = min(ceil(len(by_deal[0]) / self._threads.size), _BATCH)
        parts = ([it[at : at + size] for at in range(0, len(it), size)] for it in by_deal)
        return np.concatenate(
            [*self._threads.map(partial(playout.play, self._model, plan), *parts)]
        )

    def _styles(self, samples: int) -> Bytes:
        """By deal, seat and feature. Our own seat has none."""
        styles = _all_styles()[self._rng.integers(STYLES, size=(samples, self._state.players))]
        styles[:, self._seat] = 0
        return styles


@cache
def _all_styles() -> Bytes:
    return draw_styles(np.random.default_rng(0), np.full(STYLES, STYLE))
