"""A deal is played for points early in a match, and for the match late in it."""

import pytest

from cardtable.engine.bits import HEARTS, SPADE_QUEEN
from cardtable.engine.scoring import score_deal
from cardtable.engine.state import empty_state
from cardtable.hearts import Rules
from cardtable.model.match import forecast, urgency, win_chance
from cardtable.search.utility import write_utilities


def settled(totals, queen, hearts, preset="house", **rules):
    state = empty_state(Rules.preset(preset, **rules), 4)
    state.totals[:4] = totals
    state.taken[queen] |= SPADE_QUEEN
    state.taken[hearts] |= HEARTS
    return state


def utilities(*deal, **rules):
    write_utilities(settled(*deal, **rules), gains := [0.0] * 4)
    return gains


def chance_after(*deal, **rules):
    score_deal(state := settled(*deal, **rules))
    return win_chance(state, 0, forecast(state))


def test_at_the_start_a_deal_is_worth_its_margin():
    assert urgency(settled([0, 0, 0, 0], 0, 1)) == 0
    assert utilities([0, 0, 0, 0], 0, 1) == [-6.5, -6.5, 6.5, 6.5]


@pytest.mark.parametrize("rules", [{"moon": "add"}, {"moon": "subtract"}, {"preset": "spot"}])
def test_a_moon_is_priced_against_the_table_in_classic_points(rules):
    assert utilities([0, 0, 0, 0], 2, 2, **rules) == pytest.approx([-6.5, -6.5, 19.5, -6.5])


def test_partners_share_a_moon():
    assert utilities([0] * 4, 0, 2, partners=True, target=500) == [13, -13, 13, -13]


def test_a_seat_that_is_behind_gains_by_hitting_the_leader_not_by_ending_the_match():
    totals = [50, 45, 95, 70]
    ends_it, hits_leader = utilities(totals, 2, 3), utilities(totals, 1, 3)
    assert chance_after(totals, 2, 3) == pytest.approx(0)
    assert hits_leader[0] > 0 > ends_it[0]
    assert ends_it[1] > 10


def test_no_points_pay_for_a_lost_match_and_a_moon_that_loses_it_is_worst():
    totals = [80, 20, 90, 70]
    goes_on, clean, shoots = (utilities(totals, *taken)[0] for taken in [(0, 3), (2, 3), (0, 0)])
    assert clean == pytest.approx(utilities(totals, 2, 0)[0])
    assert chance_after([70, *totals[1:]], 0, 3) < 0.01
    assert utilities([70, *totals[1:]], 0, 3)[0] > utilities([70, *totals[1:]], 2, 3)[0]
    assert shoots < clean and goes_on > clean


def test_a_total_that_is_reset_does_not_end_the_match():
    assert chance_after([50, 45, 87, 70], 2, 3) == pytest.approx(0)
    assert chance_after([50, 45, 87, 70], 2, 3, reset_to=50) > 0.2


def test_a_tie_for_the_lead_goes_on_to_a_target_and_is_shared_after_fixed_deals():
    totals = [40, 40, 95, 50]
    assert 0.3 < chance_after(totals, 2, 3) < 0.5
    assert chance_after(totals, 2, 3, deals=1) == pytest.approx(0.5)
