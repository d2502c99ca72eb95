"""The steps by which the policy plays many deals forward together, in a search or in training.

`options` holds, for every state, the cards among which its next decision lies: none once the deal
is settled. Each step works on some `rows` of the states.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers, count, lowest, nth
from cardtable.engine.knowledge import choices, move
from cardtable.engine.rules import is_settled
from cardtable.engine.state import SEATS, State, States
from cardtable.model.compiled import CompiledNetworks
from cardtable.model.features import batch
from cardtable.model.features.card import STYLE_FEATURES
from cardtable.model.features.rows import ONE, Bytes, Floats
from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.search.utility import write_utilities

_NO_STYLES = np.zeros((0, 0), np.int8)


class Scored(NamedTuple):
    """The options of some rows, one row's after another's, as the policy sees them."""

    options: Integers
    counts: Integers
    features: Bytes
    logits: Floats

    def best(self, styles: Bytes = _NO_STYLES) -> Integers:
        """For each row, as a set of one, the option whose logit is highest for its player."""
        cards = np.empty_like(self.options)
        _best_cards(self.options, self.logits, self.features, styles, cards)
        return cards

    def log_probs(self, picks: Integers, temperature: float = 1.0) -> Floats:
        """For each row, the log-probability of the option that has `picks` others below it."""
        logits, firsts = self.logits / np.float32(temperature), self.counts.cumsum() - self.counts
        return np.asarray(logits[firsts + picks] - np.logaddexp.reduceat(logits, firsts))

    def sample(
        self,
        temperatures: NDArray[np.float64],
        rng: np.random.Generator,
        styles: Bytes = _NO_STYLES,
    ) -> Integers:
        """As `best`, but drawn from the policy at each row's temperature."""
        noise = temperatures.repeat(self.counts) * rng.gumbel(size=len(self.logits))
        return self._replace(logits=self.logits + noise.astype(np.float32)).best(styles)


def score(networks: CompiledNetworks, states: States, rows: Integers, options: Integers) -> Scored:
    """Run the policy on these rows."""
    decisions = batch.for_policy(states, rows, options, networks.factors)
    return Scored(options[rows], decisions.counts, decisions.cards, networks.logits(decisions))


def draw_styles(rng: np.random.Generator, spreads: NDArray[np.float64]) -> Bytes:
    """For each player, a liking for each of the `STYLE_FEATURES`, with this spread in logits."""
    likings = rng.standard_normal((*spreads.shape, len(STYLE_FEATURES))) * spreads[..., None]
    return np.asarray((ONE * likings).round().clip(-127, 127), np.int8)


@kernel
def _best_cards(
    options: Integers, logits: Floats, features: Bytes, styles: Bytes, cards: Integers
) -> None:
    first = 0
    for at in range(len(options)):
        best, most = 0, -np.inf
        for option in range(count(options[at])):
            liking = 0
            for feature in range(styles.shape[1]):
                liking += styles[at, feature] * features[first + option, feature]
            logit = logits[first + option] + liking / (ONE * ONE)
            if logit > most:
                best, most = option, logit
        cards[at] = 1 << nth(options[at], best)
        first += count(options[at])


@jitable
def next_options(state: State) -> int:
    """The cards worth telling apart for the seat to move: none if the deal is settled."""
    return 0 if is_settled(state) else choices(state)


@kernel
def make_moves(states: States, rows: Integers, cards: Integers, options: Integers) -> None:
    """Pass or play a set of cards in each of these rows, and go on to its next real decision."""
    for at in range(len(rows)):
        state, left = states[rows[at]], cards[at]
        while True:
            if not left:
                left = options[rows[at]] = next_options(state)
                if count(left) != 1:
                    break
            move(state, lowest(left))
            left &= left - 1


def utilities(states: States, rows: Integers) -> Floats:
    """Score these settled rows, and give what each gains for each seat."""
    gains = np.zeros((len(rows), SEATS), np.float32)
    _utilities(states, rows, gains)
    return gains


@kernel
def _utilities(states: States, rows: Integers, gains: Floats) -> None:
    for at in range(len(rows)):
        write_utilities(states[rows[at]], gains[at])
