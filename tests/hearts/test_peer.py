from random import Random

import pytest

from cardtable.hearts import Rules
from tests.hearts.peer import compare, disagreement, peer_game
from tests.positions import before_pass, lopsided_hands


def test_legal_cards_and_scores_agree_with_openspiel():
    found, seen = compare(range(1500))
    assert found == []
    assert seen["random deals"] == seen["lopsided deals"] == 750
    assert seen["moons"] > 50


@pytest.mark.parametrize("switch", ["safe_first_trick", "break_hearts", "queen_breaks", "jack"])
def test_the_comparison_notices_a_changed_rule(switch):
    changed = Rules(**{switch: not Rules()[switch]})
    rng = Random(1)
    deals = (before_pass(rng, lopsided_hands(rng), changed) for _ in range(200))
    assert any(disagreement(deal, passes, peer_game(Rules()), rng) for deal, passes in deals)
