"""Thousands of self-play tables, stepped together."""

import numpy as np

from cardtable.engine.bits import Integers, count, lowest
from cardtable.engine.knowledge import equals, move
from cardtable.engine.rng import Stream, any_card, below, fraction, new_stream
from cardtable.engine.rules import deal_cards
from cardtable.engine.state import States, copy_rows
from cardtable.runtime.kernels.jit import kernel
from cardtable.search.steps import next_options

FORGETFUL = 0.1
CARELESS_TEMPERATURE = 4.0


class Tables:
    """Tables whose every deal takes its rules from one of the `curriculum`.

    A share of them are `forgetful` of some passes, as the search's sampled deals are.
    """

    def __init__(
        self, size: int, curriculum: States, rng: np.random.Generator, forgetful: float = 0
    ) -> None:
        self._curriculum, self._rng, self._forgetful = curriculum, rng, forgetful
        self._stream = new_stream(int(rng.integers(2**63)))
        self.states = copy_rows(curriculum, np.zeros(size, np.int64))
        self.options = np.zeros(size, np.int64)
        """The choices of each table's next decision: none once its deal is settled."""
        self.deal()

    def deal(self) -> None:
        """Deal again wherever a deal is settled."""
        while len(rows := np.flatnonzero(self.options == 0)):
            drawn = self._rng.integers(len(self._curriculum), size=len(rows))
            self.states[rows] = self._curriculum[drawn]
            self.play(rows, np.zeros_like(rows))

    def play(self, rows: Integers, cards: Integers) -> None:
        """Choose the lowest of each set of cards in these rows, and go on to a real decision."""
        _advance(self.states, rows, cards, self.options, self._forgetful, self._stream)


@kernel
def _advance(
    states: States,
    rows: Integers,
    cards: Integers,
    options: Integers,
    forgetful: float,
    stream: Stream,
) -> None:
    """A row with no card is dealt. Among equals the choice is random, to give nothing away."""
    for at, row in enumerate(rows):
        state, left = states[row], cards[at] & -cards[at]
        if not left:
            deal_cards(state, stream)
            left = next_options(state)
        while count(left) == 1:
            card = any_card(stream, equals(state, lowest(left)))
            was_passing = state.is_passing
            move(state, card)
            if was_passing and not state.is_passing and fraction(stream) < forgetful:
                for seat in range(state.players):
                    state.passed[seat] *= below(stream, 2)
            left = next_options(state)
        options[row] = left
