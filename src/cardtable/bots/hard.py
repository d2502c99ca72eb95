"""The `hard` level: the policy's first choice, with no search and no compiler."""

from cardtable.cards import Card
from cardtable.engine.bits import lowest, to_cards
from cardtable.engine.knowledge import move
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.model.network import load_networks
from cardtable.model.weights import CLASSIC
from cardtable.search.root import Root


def warm_up() -> None:
    """Load the usual weights."""
    load_networks(CLASSIC)


class HardBot(Player):
    """Plays by the policy that self-play taught it."""

    name = "hard"

    def choose_pass(self, view: View) -> list[Card]:
        root = Root.of(view)
        for _ in range(view.rules.pass_size):
            move(root.state, lowest(next(iter(root.card_priors()))))
        return to_cards(root.state.passed[view.seat])

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        root = Root.of(view)
        return root.any_equal(next(iter(root.card_priors())))
