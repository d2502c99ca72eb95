"""The policy's choices at many tables."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers, to_bits
from cardtable.engine.state import States, copy_rows
from cardtable.model.compiled import Model
from cardtable.model.features.rows import Bytes, Floats
from cardtable.search.steps import score


class Choices(NamedTuple):
    """The options of some tables, and a row of logits for each table."""

    options: Integers
    logits: Floats

    @classmethod
    def at(
        cls, model: Model, states: States, options: Integers, rows: Integers, *styles: Bytes
    ) -> Self:
        """Run the policy on these rows."""
        return cls(options[rows], score(model, copy_rows(states, rows), options[rows], *styles))

    def best(self) -> Integers:
        """For each table, as a set of one, the option whose logit is highest."""
        picks = self.logits.argmax(axis=1)[:, None]
        return np.asarray(1 << (to_bits(self.options).cumsum(axis=1) > picks).argmax(axis=1))

    def sample(self, temperatures: NDArray[np.float64], rng: np.random.Generator) -> Integers:
        """As `best`, but drawn from the policy at each table's temperature."""
        noise = temperatures[:, None] * rng.gumbel(size=self.logits.shape)
        return self._replace(logits=self.logits + noise.astype(np.float32)).best()

    def log_probs(self, picks: Integers) -> Floats:
        """For each table, the log-probability of the option that has `picks` others below it."""
        chosen = self.logits[np.arange(len(picks)), picks]
        return np.asarray(chosen - np.logaddexp.reduce(self.logits, axis=1))
