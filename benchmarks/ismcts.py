"""OpenSpiel's ISMCTS as a seat, for four players and deals with no pass:

cardtable arena expert py:benchmarks.ismcts:Ismcts --pass none
"""

from random import Random

import pyspiel

from cardtable import Card, Player
from cardtable.engine import sample_deal
from cardtable.hearts import View

SIMULATIONS = 1000
EXPLORATION = 10.0
GAME = pyspiel.load_game("hearts")
NO_PASS = 0


def action(card: Card) -> int:
    return 4 * (card.rank - 2) + card.suit


class Ismcts(Player):
    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        # OpenSpiel wants a whole state, whose hidden cards it then redeals for itself.
        state = GAME.new_initial_state()
        state.apply_action(NO_PASS)
        for cards in zip(*sample_deal(view, Random(view.seed)).dealt, strict=True):
            for card in cards:
                state.apply_action(action(card))
        for _, card in view.plays:
            state.apply_action(action(card))
        rollouts = pyspiel.RandomRolloutEvaluator(1, view.seed)
        chosen = pyspiel.ISMCTSBot(view.seed, rollouts, EXPLORATION, SIMULATIONS).step(state)
        return next(card for card in view.legal if action(card) == chosen)
