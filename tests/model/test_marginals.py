"""The events of a deal, the chances that they give, and the risks that those mean."""

from random import Random

import numpy as np
import pytest

from cardtable.bots import make_bot
from cardtable.engine.bits import NUMBERS, to_bits, to_mask
from cardtable.engine.knowledge import from_view, may_hold
from cardtable.hearts import Deal, Rules
from cardtable.model.features import risks
from cardtable.model.features.events import EVENTS, next_play
from cardtable.model.marginals import Evidence, Marginals, write_marginals
from cardtable.model.network import load_networks
from cardtable.model.policy import describe
from cardtable.model.weights import folder_for
from tests.bots.contests import play_on
from tests.support import cards, move_at_random, random_deal
from tests.variants import random_moves, random_rules, rare_deal

NO_EVIDENCE = np.ones((EVENTS, 64), np.float32)
HANDS = [
    "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
    "6C 7C 8C 5D 6D 7D 8D 5S 6S 7S 5H 6H 7H",
    "9C TC JC QC KC AC 8S 9S TS JS 8H 9H TH",
    "9D TD JD QD KD AD QS KS AS JH QH KH AH",
]


def after(plays):
    deal = Deal(map(cards, HANDS), Rules(passing="none"))
    for card in cards(plays):
        deal.play(*deal.waiting_on, card)
    return deal


def marginals_of(deal, factors=NO_EVIDENCE):
    state, marginals = from_view(deal.view(*deal.waiting_on)), Marginals.blank()
    write_marginals(state, factors, Evidence.blank(), marginals)
    return state, marginals


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_each_unseen_card_is_shared_among_the_seats_that_may_hold_it(players):
    rng = Random(players)
    for _ in range(4):
        deal, passes = rare_deal(rng, players, random_rules(rng, players))
        factors = load_networks(folder_for(deal.rules, players)).factors
        for seat, _ in random_moves(deal, passes, rng):
            if deal.view(seat).ask == "play":
                state, marginals = marginals_of(deal, factors)
                others = [(seat + step) % players for step in range(1, players)]
                possible = to_bits(np.array([may_hold(state, seat, other) for other in others]))
                holds = marginals.holds[: players - 1, :52]
                assert not holds[possible == 0].any()
                assert holds.sum(axis=0) == pytest.approx(possible.any(axis=0) * 1, abs=1e-3)


def test_evidence_that_is_kept_from_play_to_play_gives_what_a_fresh_count_does():
    deal, rng, kept = random_deal(Random(1), moves=4), Random(1), Evidence.blank()
    factors = load_networks(folder_for(deal.rules, 4)).factors
    while not deal.is_over:
        state, fresh = marginals_of(deal, factors)
        write_marginals(state, factors, kept, marginals := Marginals.blank())
        assert np.array_equal(marginals, fresh)
        move_at_random(deal, rng)


def test_the_chance_of_no_lower_or_no_higher_card_is_a_product_over_the_suit():
    _, (holds, none_below, none_above) = marginals_of(after("2C 6C AC AD"))
    for card in range(52):
        two = card - card % 13
        assert none_below[1, card] == pytest.approx(np.prod(1 - holds[1, two:card]))
        assert none_above[1, card] == pytest.approx(np.prod(1 - holds[1, card + 1 : two + 13]))


def test_a_seat_that_has_shown_a_void_is_given_more_of_the_other_suits():
    _, marginals = marginals_of(after("2C 6C AC AD"))
    assert np.sum(marginals.holds[:3], axis=1) == pytest.approx([12, 12, 12], abs=0.1)
    void, other, _ = (row[NUMBERS[cards("QS")[0]]] for row in marginals.holds[:3])
    assert void > 1 / 3 > other


def test_the_events_of_a_card_tell_how_it_was_played():
    def events_of_the_last_card(plays):
        state, _ = marginals_of(after(plays))
        return next_play(state, to_mask(cards(plays)[:-1]))[1:]

    ducked, overtook = map(events_of_the_last_card, ["2C 6C AC AD JS AS 4S", "2C 6C AC AD JS QS"])
    assert all(0 < event < EVENTS for event in ducked + overtook)
    assert len({*ducked, *overtook}) == 6
    under_the_king = events_of_the_last_card("2C 6C AC AD JS KS 4S")
    assert [one == other for one, other in zip(ducked, under_the_king, strict=True)] == [1, 1, 0]


@pytest.mark.parametrize("preset", ["standard", "partners"])
def test_the_learned_factors_make_the_true_hands_likelier(preset):
    rng, rules, gains = Random(1), Rules.preset(preset), []
    factors = load_networks(folder_for(rules, 4)).factors
    for _ in range(40):
        deal = play_on(random_deal(rng, 4, rules), [make_bot("hard")] * 4, plays=22)
        (seat,) = deal.waiting_on
        truth = to_bits(np.array([to_mask(deal.hands[(seat + step) % 4]) for step in (1, 2, 3)]))
        learned, blind = (
            marginals_of(deal, each)[1].holds[:3, :52] for each in (factors, NO_EVIDENCE)
        )
        gains.append(np.log(np.array(learned)[truth == 1] / np.array(blind)[truth == 1]).sum())
    assert np.mean(gains) > 3 * np.std(gains) / len(gains) ** 0.5


def test_the_names_of_the_risks_fit_their_places():
    state = from_view((deal := after("2C 6C AC AD")).view(*deal.waiting_on))
    inputs, (club, heart) = describe(state, to_mask(cards("KC 8H")), NO_EVIDENCE)
    table = dict(zip(risks.POSITION_FEATURES, inputs.features[0], strict=True))
    club, heart = (dict(zip(risks.CARD_FEATURES, row, strict=True)) for row in (club, heart))
    assert (table["seat1.clubs.void_chance"], table["seat1.clubs.expected_length"]) == (32, 0)
    assert table["seat2.clubs.void_chance"] < 4
    assert table["diamonds.lowest.wins"] == 0  # We have none.
    assert club["now.wins"] == club["now.cannot_be_beaten"] == club["lowest_left.wins"] == 32
    assert club["now.queen_drops"] >= 2 * table["seat1.queen_chance"] > 0
    assert heart["if_led.cannot_be_beaten"] < heart["if_led.wins"] < 32
