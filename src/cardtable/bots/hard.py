"""The `hard` level: the policy network's first choice, with no search and no compiler."""

from cardtable.bots.instinct import any_equal, card_leanings
from cardtable.bots.network import shipped
from cardtable.cards import Card
from cardtable.engine.bits import lowest, to_cards
from cardtable.engine.knowledge import from_view, move
from cardtable.hearts.player import Player
from cardtable.hearts.rules import PASS_SIZE
from cardtable.hearts.view import View


def warm_up() -> None:
    """Load the weights."""
    shipped()


class HardBot(Player):
    """Plays by the policy that self-play taught it."""

    name = "hard"

    def choose_pass(self, view: View) -> list[Card]:
        state = from_view(view)
        for _ in range(PASS_SIZE):
            move(state, lowest(next(iter(card_leanings(state)))))
        return to_cards(state.passed[view.seat])

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        state = from_view(view)
        return any_equal(state, next(iter(card_leanings(state))), view.seed)
