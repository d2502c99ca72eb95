"""Deals that are sampled from a seat's view, and what its candidates lead to in them."""

from collections.abc import Iterator, Sequence

import numpy as np

from cardtable.engine.bits import Integers, count
from cardtable.engine.rng import new_stream
from cardtable.engine.rules import seat_after
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import RECORD, States, copy_rows
from cardtable.hearts.scoring import MAX_TOTAL
from cardtable.model.compiled import load_compiled
from cardtable.model.features import batch
from cardtable.model.features.rows import Bytes, Floats
from cardtable.search import steps
from cardtable.search.posterior import Posterior
from cardtable.search.root import Root

HORIZONS = 4, 6, 8
"""After so many tricks, the one on the table included, the critic values a deal, and the mean
counts. An early guess has less noise, and a late one less of the critic's error."""
STYLE = 0.7
"""The spread of a sampled player's liking for each feature of a card, in logits. Nobody plays
quite as the policy does, and a plan that needs them to is a bad plan."""
_BATCH = 1024  # deals played forward together


class Rollouts:
    """Draws deals that fit what the seat to move knows, and tries its candidates in them."""

    def __init__(self, root: Root) -> None:
        self._state, self._seat = root.state, root.state.turn
        self._networks = load_compiled(root.weights)
        self._stream, self._rng = new_stream(root.seed), np.random.default_rng(root.seed)
        self._posterior = None if root.state.is_passing else Posterior(root)

    def evaluate(self, candidates: Sequence[int], samples: int) -> Floats:
        """The utility of each candidate, a set of cards, in each of `samples` fresh deals.

        There is a row for each candidate. A column is one deal, so rows differ by candidate alone.
        """
        values = (self._look_ahead(*each) for each in self._try(candidates, samples))
        return np.hstack([each.reshape(len(candidates), -1) for each in values])

    def play_out(self, candidates: Sequence[int], samples: int) -> tuple[States, Floats]:
        """Fresh deals played to the end and scored, by candidate and then by deal.

        With them comes our margin in each, in classic points, as the critic saw it on the way.
        That has less noise than the scores have.
        """
        finished, margins = [], []
        for deals, options, styles in self._try(candidates, samples):
            points = self._look_ahead(deals, options, styles, ignores_match=True)
            margins.append(points.reshape(len(candidates), -1))
            self._play_until(count(self._state.pack), deals, options, styles)
            steps.utilities(deals, np.arange(len(deals)))
            finished.append(deals.view(f"V{deals.itemsize}").reshape(len(candidates), -1))
        return np.hstack(finished).view(RECORD), np.hstack(margins)

    def draw(self, samples: int) -> States:
        """Fresh deals. During the pass, the other seats have made theirs."""
        if self._posterior:
            return self._posterior.draw(samples)
        state = self._state
        deals = draw_deals(state, self._seat, samples, UNIFORM, self._stream)
        deals["turn"] = seat_after(state, self._seat, 1)
        rows, options = np.arange(samples), np.zeros(samples, np.int64)
        steps.make_moves(deals, rows, np.zeros_like(rows), options)
        styles = self._styles(samples)
        for _ in range(state.pass_size * (state.players - 1)):
            self._follow_policy(deals, rows, options, styles)
        return deals

    def _try(
        self, candidates: Sequence[int], samples: int
    ) -> Iterator[tuple[States, Integers, Bytes]]:
        """Batches of fresh deals with the candidates played, and their next options and styles.

        A batch has all its deals for the first candidate, then the same for the second, and so on.
        """
        size = max(1, _BATCH // len(candidates))
        for done in range(0, samples, size):
            drawn = self.draw(min(size, samples - done))
            origins = np.tile(np.arange(len(drawn)), len(candidates))
            deals, styles = copy_rows(drawn, origins), self._styles(len(drawn))[origins]
            rows, options = np.arange(len(deals)), np.zeros(len(deals), np.int64)
            steps.make_moves(deals, rows, np.repeat(candidates, len(drawn)), options)
            yield deals, options, styles

    def _look_ahead(
        self, deals: States, options: Integers, styles: Bytes, ignores_match: bool = False
    ) -> Floats:
        """Play on to the last horizon, and return the mean of our utility at each."""
        players, mean = self._state.players, np.zeros(len(deals), np.float32)
        for tricks in HORIZONS:
            gone = (count(self._state.gone) // players + tricks) * players
            self._play_until(gone, deals, options, styles)
            copies = copy_rows(deals, np.arange(len(deals)))  # To value a settled deal scores it.
            if ignores_match:
                copies["totals"] = copies["deals_left"] = 0
                copies["target"] = copies["reset_to"] = MAX_TOTAL
            mean += self._value(copies, options) / len(HORIZONS)
        return mean

    def _play_until(self, gone: int, deals: States, options: Integers, styles: Bytes) -> None:
        while len(rows := np.flatnonzero(options * (np.bitwise_count(deals["gone"]) < gone))):
            self._follow_policy(deals, rows, options, styles)

    def _styles(self, samples: int) -> Bytes:
        """By deal, seat and feature. Our own seat has none."""
        spreads = np.full((samples, self._state.players), STYLE)
        spreads[:, self._seat] = 0
        return steps.draw_styles(self._rng, spreads)

    def _follow_policy(
        self, deals: States, rows: Integers, options: Integers, styles: Bytes
    ) -> None:
        scored = steps.score(self._networks, deals, rows, options)
        steps.make_moves(deals, rows, scored.best(styles[rows, deals["turn"][rows]]), options)

    def _value(self, deals: States, options: Integers) -> Floats:
        """Our utility in each deal: known where it is settled, and elsewhere the critic's guess."""
        values = np.zeros(len(deals), np.float32)
        settled, rows = np.flatnonzero(options == 0), np.flatnonzero(options)
        values[settled] = steps.utilities(deals, settled)[:, self._seat]
        guesses = self._networks.values(batch.for_critic(deals, rows))
        ours = (self._seat - deals["turn"][rows]) % self._state.players
        values[rows] = guesses[np.arange(len(rows)), ours]
        return values
