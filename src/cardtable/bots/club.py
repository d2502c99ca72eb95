"""The `club` level: the policy, with a person's memory and a person's wavering."""

from math import exp
from random import Random

from cardtable.cards import PACK, Card
from cardtable.engine.bits import lowest, to_cards, to_mask
from cardtable.engine.knowledge import move
from cardtable.engine.state import State
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.search.root import Root

SMALL_CARDS = to_mask(card for card in PACK if card.rank < 10)
TEMPERATURES = {3: 3.0, 4: 3.0, 5: 2.0, 6: 2.0}
"""It draws its choice from the policy, flattened so much. A clear choice stays clear. At a larger
table skill counts for less, and there is less room between `medium` and `hard`."""


class ClubBot(Player):
    """Has the ideas of `hard`, but counts only the cards that matter most, and is less exact."""

    name = "club"

    def choose_pass(self, view: View) -> list[Card]:
        root, rng = Root.of(view), Random(view.seed)
        for _ in range(view.rules.pass_size):
            move(root.state, lowest(_draw(root, rng)))
        return to_cards(root.state.passed[view.seat])

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        root = Root.of(view)
        _forget(root.state, view)
        return root.any_equal(_draw(root, Random(view.seed)))


def _forget(state: State, view: View) -> None:
    """Lose track of the small cards that cost nothing, about two tricks after they fell."""
    recent = to_mask(card for _, card in view.plays[-2 * view.players :])
    state.gone &= ~SMALL_CARDS | recent | state.penalties | state.bonuses | state.breakers


def _draw(root: Root, rng: Random) -> int:
    priors, temperature = root.card_priors(), TEMPERATURES[root.state.players]
    return rng.choices(list(priors), [exp(each / temperature) for each in priors.values()])[0]
