"""What every level promises: a legal choice in any position, made from the view alone."""

from random import Random

import pytest

from cardtable.bots.levels import LEVELS, make_bot
from tests.positions import lopsided_deal, redealt
from tests.support import random_deal
from tests.variants import random_rules

FEW_SAMPLES = 4

pytestmark = [
    pytest.mark.parametrize("level", LEVELS),
    pytest.mark.parametrize("players", [3, 4, 5, 6]),
]


def choose(bot, view):
    return list(bot.choose_pass(view)) if view.ask == "pass" else [bot.choose_card(view)]


@pytest.mark.posix
def test_every_choice_is_legal(level, players):
    rng, bot = Random(players), make_bot(level, FEW_SAMPLES)
    for _ in range(5 if level == "expert" else 16):
        rules = random_rules(rng, players)
        # Random moves go first, so that a rare hand survives the pass.
        deal = lopsided_deal(rng, players, rules, moves=rng.choice([0, players, players, 20]))
        totals = [rng.choice([-30, 0, 50, 99, 120]) for _ in range(players)]
        totals = [totals[rules.team(seat)[0]] for seat in range(players)]
        while not deal.is_over:
            seat = deal.waiting_on[0]
            view = deal.view(seat, totals=totals, seed=rng.getrandbits(31))
            cards = choose(bot, view)
            assert set(cards) <= set(view.legal)
            if deal.is_passing:
                deal.pass_cards(seat, cards)
            else:
                deal.play(seat, *cards)


def test_redealing_the_hidden_cards_changes_no_choice(level, players):
    rng, bot = Random(players), make_bot(level, FEW_SAMPLES)
    for moves in range(0, 45, 3):
        deal = random_deal(rng, players, random_rules(rng, players), moves)
        seat = deal.waiting_on[0]
        view, other = (each.view(seat, seed=moves) for each in (deal, redealt(deal, seat, rng)))
        assert view == other
        assert choose(bot, view) == choose(make_bot(level, FEW_SAMPLES), other)
