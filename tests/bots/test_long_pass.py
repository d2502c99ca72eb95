"""A pass of five cards at six seats, which the networks have not learned."""

from random import Random

import pytest

from cardtable.bots import make_bot
from cardtable.hearts import Rules
from tests.support import random_deal


@pytest.mark.parametrize("level", ["club", "hard"])
def test_it_holds_the_two_highest_cards_that_are_no_bonus(level):
    rng, rules = Random(1), Rules(passing="left", pass_size=5, jack=True)

    def highest(cards):
        return sorted(card.rank for card in cards if rules.points(card) >= 0)[-2:]

    for _ in range(30):
        view = random_deal(rng, 6, rules).view(0)
        assert highest(make_bot(level).choose_pass(view)) == highest(view.hand)
