"""Where a search starts: a seat's view in the engine's terms, with its candidates.

Nothing here needs a compiler, so a bot that does not search can stop at the root.
"""

from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from cardtable.cards import Card
from cardtable.engine.bits import lowest, to_cards
from cardtable.engine.knowledge import choices, equals, from_view
from cardtable.engine.state import State
from cardtable.hearts.view import View
from cardtable.model import policy
from cardtable.model.network import load_networks
from cardtable.model.weights import folder_for
from cardtable.search.guards import sound_cards


class Root(NamedTuple):
    """A decision of the seat to move."""

    state: State
    weights: Path
    seed: int

    @classmethod
    def of(cls, view: View) -> Self:
        """The decision that `view` asks for."""
        return cls(from_view(view), folder_for(view.rules, view.players), view.seed)

    def priors(self) -> policy.LogProbs:
        """The candidates, as the policy ranks them: its likeliest passes, or the sound cards."""
        if self.state.is_passing:
            return policy.pass_log_probs(load_networks(self.weights), self.state)
        return self.card_priors()

    def options(self) -> int:
        """The sound cards to play, or to pick next for a pass."""
        return choices(self.state) & sound_cards(self.state)

    def card_priors(self) -> policy.LogProbs:
        """The `options`, as the policy ranks them."""
        return policy.log_probs(load_networks(self.weights), self.state, self.options())

    def any_equal(self, choice: int) -> Card:
        """The chosen card or one of its equals, at random, so as to give nothing away."""
        cards = to_cards(equals(self.state, lowest(choice)))
        return Random(self.seed).choice(cards) if cards[1:] else cards[0]
