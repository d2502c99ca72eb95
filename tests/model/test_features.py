"""Features mean what their names say, hold nothing hidden, and are the same in a kernel."""

from random import Random

import numpy as np
import pytest

from cardtable.engine.bits import to_mask
from cardtable.engine.knowledge import choices, from_view
from cardtable.engine.state import to_records
from cardtable.hearts import Deal, Rules
from cardtable.model.features import hands, risks
from cardtable.model.features.rows import ONE
from cardtable.model.network import load_networks
from cardtable.model.policy import describe
from cardtable.model.weights import HOUSE
from tests import positions
from tests.engine.states import state_of
from tests.support import cards
from tests.variants import random_moves, random_rules, rare_deal
from training.features import for_critic, for_policy

FIRST = np.arange(1)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_policy_reads_the_same_from_a_view_as_from_the_whole_deal_in_a_kernel(players):
    rng, networks = Random(players), load_networks(HOUSE)
    for _ in range(12):
        deal, passes = rare_deal(rng, players, random_rules(rng, players))
        totals = [rng.randrange(100) for _ in range(players)]
        totals = [totals[deal.rules.team(seat)[0]] for seat in range(players)]
        for seat, _ in random_moves(deal, passes, rng):
            known, whole = from_view(deal.view(seat, totals=totals)), state_of(deal)
            whole.totals[:players] = totals
            plain, options = describe(known, choices(known), networks.factors)
            choice = np.array([choices(whole)])
            compiled = for_policy(to_records(whole), FIRST, choice, networks.factors)
            assert plain.planes.tolist() == compiled.positions.planes.tolist()
            assert plain.features.tolist() == compiled.positions.features.tolist()
            assert options.tolist() == compiled.cards.tolist()


def black_maria():
    """Last to a trick that the second seat is winning with the king of spades."""
    rules = Rules(values={"KS": 10, "AS": 7}, moon="none")
    return positions.position(Random(1), "AS QS 3S", "9S KS 2S", left=6, rules=rules)


def test_the_names_of_a_position_and_of_a_card_fit_their_places():
    deal = black_maria()
    state, factors = from_view(deal.view(*deal.waiting_on)), load_networks(HOUSE).factors
    inputs, (ace,) = describe(state, to_mask(cards("AS")), factors)
    table = dict(zip(risks.POSITION_FEATURES, inputs.features[0], strict=True))
    assert [table[f"seat{step}.is_winning"] for step in range(6)] == [0, 0, ONE, 0, 0, 0]
    assert [table[f"seat{step}.is_present"] for step in range(6)] == [ONE] * 4 + [0, 0]
    assert (table["spades.length"], table["spades.is_led"]) == (4 * 3, ONE)
    assert (table["is_last"], table["holds_queen"], table["no_moon"]) == (ONE, ONE, ONE)
    assert table["points_on_table"] == 8 * 10 * 26 // 43
    ace = dict(zip(risks.CARD_FEATURES, ace, strict=True))
    assert (ace["rank"], ace["left.length"], ace["takes_trick"], ace["ducks"]) == (24, 8, ONE, 0)
    assert ace["points_kept"] == 2 * 7 * 26 // 43


def test_the_critic_reads_each_hand_under_its_name():
    deal = black_maria()
    (seat,) = deal.waiting_on
    planes, features = for_critic(to_records(state_of(deal)), FIRST)
    planes = dict(zip(hands.PLANES, planes[0], strict=True))
    features = dict(zip(hands.FEATURES, features[0], strict=True))
    for step in range(4):
        hand = deal.hands[(seat + step) % 4]
        assert planes[f"seat{step}.hand"] == to_mask(hand)
        assert features[f"seat{step}.hearts.length"] == 4 * sum(each.suit == 2 for each in hand)
        assert features[f"seat{step}.holds_queen"] == ONE * (step == 0)
        assert features[f"seat{step}.wins_if_all_duck"] == ONE * (step == 2)
    assert planes["top"] == to_mask(cards("KS"))


def test_the_critic_reads_who_wins_each_round_of_a_suit_that_is_played_from_the_bottom():
    dealt = [
        "2C 9C AC 2D 3D 4D 5D 2H 3H 4H 2S 3S 4S",
        "3C 4C 5C 6D 7D 8D 5H 6H 7H 8H 5S 6S 7S",
        "6C TC 9D TD JD 9H TH JH 8S 9S TS JS QS",
        "7C 8C JC QC KC QD KD AD QH KH AH KS AS",
    ]
    state = state_of(Deal(map(cards, dealt), Rules(passing="none")))
    (features,) = for_critic(to_records(state), FIRST).features
    named = dict(zip(hands.FEATURES, features, strict=True))
    rounds = [f"clubs.wins_{each}_round" for each in ("first", "second", "third")]
    winners = [[seat for seat in range(4) if named[f"seat{seat}.{each}"]] for each in rounds]
    assert winners == [[3], [2], [0]]
    assert [named[f"seat{seat}.exits"] // 4 for seat in range(4)] == [11, 13, 12, 0]
    assert named["seat3.has_no_exit"] == ONE
