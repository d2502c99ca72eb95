"""The belief network's clues tell what was played, and nothing of where the cards lie."""

from random import Random

import numpy as np
import pytest

from cardtable.bots.belief import believe
from cardtable.engine import sample_deal
from cardtable.engine.bits import NUMBERS, to_mask
from cardtable.engine.clues import gather_clues
from cardtable.engine.knowledge import from_view
from cardtable.engine.state import to_records
from cardtable.hearts import Deal, Rules
from cardtable.hearts.rules import PASS_SIZE
from tests.positions import EVERY_RULES
from tests.support import cards, random_deal

BETWEEN_IT_AND_THE_TOP = 3


def clues_for(deal, is_open=False):
    """From the view, as a bot gathers them; or from every hand and pass, as training does."""
    state = from_view(deal.view(*deal.waiting_on))
    if is_open:
        state.hands[: deal.players] = map(to_mask, deal.hands)
        state.passed[: deal.players] = map(to_mask, deal.passes)
    order = np.array([[NUMBERS[card] for _, card in deal.plays]], np.int64)
    return gather_clues(to_records(state), order)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_training_learns_from_the_very_clues_that_a_seat_has(players):
    rng = Random(players)
    for rules in EVERY_RULES:
        deal = random_deal(rng, players, rules, moves=players + rng.randrange(40))
        redealt = sample_deal(deal.view(*deal.waiting_on), rng)
        for other in clues_for(deal, is_open=True), clues_for(redealt, is_open=True):
            assert all(map(np.array_equal, clues_for(deal), other))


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
    marks = clues_for(deal).bearings[0, 2, :, BETWEEN_IT_AND_THE_TOP, PASS_SIZE]
    assert [unseen[at] for at in np.flatnonzero(marks)] == cards("7C 8C JC QC")


def test_there_is_a_belief_even_about_no_cards():
    deal = random_deal(Random(1), 4, Rules(passing="none"), moves=51)
    belief = believe(from_view(deal.view(*deal.waiting_on)), deal.plays)
    assert belief.start.shape[:2] == (3, 0)
