import subprocess
import sys
from random import Random

import pytest

from cardtable.coach import hint
from cardtable.coach.reasons import explain
from cardtable.errors import BadInput
from tests.known_answers import KINDS, known_answers
from tests.positions import EVERY_RULES, redealt
from tests.support import random_deal


@pytest.mark.parametrize("kind", KINDS)
def test_a_hint_knows_the_right_card(kind):
    for deal, right in known_answers(kind, [3, 4, 4, 5]):
        view = deal.view(*deal.waiting_on)
        advice = hint(view)
        assert advice.cards == (right,)
        assert advice.reason == explain(view, (right,))
        assert sorted(option.cards for option in advice.options) == sorted(zip(view.legal))


def test_a_hint_at_the_pass_prices_several_passes_best_first():
    view = random_deal(Random(1)).view(0)
    options = hint(view).options
    assert len({frozenset(option.cards) for option in options}) == len(options) > 1
    assert all(len(set(option.cards) & set(view.hand)) == 3 for option in options)
    assert list(options) == sorted(options, key=lambda option: option.points)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_redealing_the_hidden_cards_changes_no_hint(players):
    rng = Random(players)
    deal = random_deal(rng, players, rng.choice(EVERY_RULES), moves=30)
    (seat,) = deal.waiting_on
    other = redealt(deal, seat, rng)
    assert other.hands != deal.hands
    assert hint(other.view(seat)) == hint(deal.view(seat))


def test_a_forced_card_is_called_forced():
    deal = random_deal(Random(1), moves=4)
    assert hint(deal.view(*deal.waiting_on)).reason == "The 2 of clubs is your only legal card."


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(BadInput, match="not your turn"):
        hint(random_deal(Random(1), moves=1).view(0))


def test_importing_the_coach_loads_no_numpy():
    code = "import sys, cardtable.coach, cardtable.cli.review; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
