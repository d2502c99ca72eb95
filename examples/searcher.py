"""A Hearts bot that tries each legal card in deals that fit its view."""

from ducker import Ducker

from cardtable.engine import rollouts

SAMPLES = 10


class Searcher(Ducker):
    def choose_card(self, view):
        if len(view.legal) == 1:
            return view.legal[0]
        scores = rollouts(view, SAMPLES, player="easy", seed=view.seed)
        return min(view.legal, key=lambda card: cost(scores[card], view.seat))


def cost(scores, seat):
    """The seat's score against the table's, over all the deals."""
    totals = scores.sum(axis=0).tolist()
    return totals[seat] - sum(totals) / len(totals)
