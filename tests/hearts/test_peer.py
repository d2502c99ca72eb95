from random import Random

import pyspiel
import pytest

from cardtable.hearts import Rules
from tests.hearts.peer import OPTIONS, RULES, compare, disagreement, peer_game
from tests.positions import before_pass, lopsided_hands


def test_every_combination_of_the_options_of_openspiel_is_compared():
    assert set(OPTIONS) == set(pyspiel.load_game("hearts").get_parameters())
    assert len({str(peer_game(rules)) for rules in RULES}) == 2 ** len(OPTIONS)


def test_legal_cards_and_scores_agree_with_openspiel():
    found, seen = compare(range(6 * len(RULES)))
    assert found == []
    assert seen["random deals"] == seen["lopsided deals"] == 3 * len(RULES)
    assert min(seen["moons"], seen["clean bonuses"]) > 50


@pytest.mark.parametrize(("option", "off", "on"), OPTIONS.values())
def test_the_comparison_notices_a_changed_rule(option, off, on):
    rng, game = Random(1), peer_game(Rules(**{option: off}))
    deals = (before_pass(rng, lopsided_hands(rng), Rules(**{option: on})) for _ in range(500))
    assert any(disagreement(deal, passes, game, rng) for deal, passes in deals)
