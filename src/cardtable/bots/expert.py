"""The `expert` level: the policy's candidates, raced against each other in sampled deals."""

from math import ceil

from cardtable.bots.turn import SEEDS, any_equal, luck_of
from cardtable.cards import Card
from cardtable.engine.bits import CARDS, lowest, to_cards
from cardtable.hearts import Match, Rules
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.search.outcomes import read_outcomes
from cardtable.search.race import best_choice
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root

DEFAULT_SAMPLES = 384
EARLY_TRICKS = 4
"""These get the whole budget. More than half buys nothing later, where the errors are few and
large, nor in the pass, where the search hardly betters the policy."""


def second_lead() -> View:
    """A position with plays to read and cards to choose among, for which every kernel is needed."""
    match = Match(Rules(passing="none"), seed=0)
    for _ in range(match.players):
        view = match.view(*match.waiting_on)
        match.play(view.seat, view.legal[0])
    return match.view(*match.waiting_on)


def warm_up() -> None:
    """Load the usual weights and compile every kernel of the search."""
    root = Root.of(second_lead())
    read_outcomes(root.state, *Rollouts(root).play_out(list(root.priors()), 1))


class ExpertBot(Player):
    """Searches with a budget of `samples` deals a move, so that a seed repeats."""

    name = "expert"

    def __init__(self, samples: int | None = None) -> None:
        super().__init__()
        self._samples = samples or DEFAULT_SAMPLES

    def choose_pass(self, view: View) -> list[Card]:
        return to_cards(best_choice(Root.of(view), ceil(self._samples / 2)))

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        samples = self._samples if len(view.tricks) < EARLY_TRICKS else ceil(self._samples / 2)
        card = lowest(best_choice(root := Root.of(view), samples))
        return CARDS[any_equal(root.state, card, luck_of(root.state, view.seed % SEEDS))]
