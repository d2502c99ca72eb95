"""A Hearts bot that tries each legal card in deals that fit its view."""

from random import Random

from ducker import Ducker

from cardtable.engine import sample_deal

SAMPLES = 10


class Searcher(Ducker):
    def choose_card(self, view):
        if len(view.legal) == 1:
            return view.legal[0]
        rng = Random(view.seed)
        deals = [sample_deal(view, rng) for _ in range(SAMPLES)]
        return min(view.legal, key=lambda card: sum(cost(deal, view.seat, card) for deal in deals))


def cost(deal, seat, card):
    """The seat's score against the table's, if it plays `card` and then everyone ducks."""
    deal = deal.copy()
    deal.play(seat, card)
    while not deal.is_over:
        (turn,) = deal.waiting_on
        deal.play(turn, Ducker().choose_card(deal.view(turn)))
    return deal.scores[seat] - sum(deal.scores) / deal.players
