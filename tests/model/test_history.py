"""The belief's features tell what was played, and nothing of where the cards lie."""

from random import Random

import numpy as np
import pytest

from cardtable.engine import sample_deal
from cardtable.engine.bits import NUMBERS
from cardtable.engine.knowledge import from_view
from cardtable.engine.state import to_records
from cardtable.hearts import Deal, Rules
from cardtable.model.belief import believe, load_belief
from cardtable.model.features.history import RELATIONS, histories
from cardtable.model.weights import CLASSIC
from tests.engine.states import state_of
from tests.support import cards, random_deal
from tests.variants import random_rules


def history_of(deal, is_open=False):
    """From the view, as a bot has it; or from every hand and pass, as training does."""
    state = state_of(deal) if is_open else from_view(deal.view(*deal.waiting_on))
    return histories(to_records(state))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_training_learns_from_the_very_features_that_a_seat_has(players):
    rng = Random(players)
    for _ in range(30):
        rules = random_rules(rng, players)
        deal = random_deal(rng, players, rules, moves=players + rng.randrange(40))
        redealt = sample_deal(deal.view(*deal.waiting_on), rng)
        for other in history_of(deal, is_open=True), history_of(redealt, is_open=True):
            assert all(map(np.array_equal, history_of(deal), other))


def test_a_duck_bears_on_the_higher_ducks_that_were_not_played():
    hands = [
        "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
        "KC QC JC AD KD AS KS QS AH KH QH JH TH",
        "6C 7C 8C 5D 6D 7D 8D 5S 6S 7S 5H 6H 7H",
        "9C TC AC 9D TD JD QD 8S 9S TS JS 8H 9H",
    ]
    deal = Deal(map(cards, hands), Rules(passing="none"))
    for seat, card in enumerate(cards("2C KC 6C")):
        deal.play(seat, card)
    unseen = sorted(deal.view(3).unseen, key=NUMBERS.get)
    marks = history_of(deal).relations[0, 2, :, RELATIONS.index("between_it_and_top"), 3]
    assert [unseen[at] for at in np.flatnonzero(marks)] == cards("7C 8C JC QC")


def test_there_is_a_belief_even_about_no_cards():
    deal = random_deal(Random(1), 4, Rules(passing="none"), moves=51)
    belief = believe(load_belief(CLASSIC), to_records(from_view(deal.view(*deal.waiting_on))))
    assert belief.start.shape[:2] == (3, 0)
