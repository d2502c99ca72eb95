"""A deal is played for points early in a match, and for the match late in it."""

import pytest

from cardtable.engine.bits import HEARTS, QUEEN
from cardtable.engine.stakes import urgency, win_chance, worth
from cardtable.engine.state import empty_state
from cardtable.hearts import Rules


def settled(totals, queen, hearts, **rules):
    state = empty_state(Rules(**rules), 4)
    state.totals[:4] = totals
    state.taken[queen] |= QUEEN
    state.taken[hearts] |= HEARTS
    return state


def test_at_the_start_a_deal_is_worth_its_margin():
    state = settled([0, 0, 0, 0], queen=0, hearts=1)
    assert urgency(state) == 0
    assert [worth(state, seat) for seat in range(4)] == [-6.5, -6.5, 6.5, 6.5]


@pytest.mark.parametrize("moon", ["add", "subtract"])
def test_a_moon_is_priced_against_the_table(moon):
    state = settled([0, 0, 0, 0], queen=2, hearts=2, moon=moon)
    assert [worth(state, seat) for seat in range(4)] == [-6.5, -6.5, 19.5, -6.5]


def test_a_seat_that_is_behind_gains_by_hitting_the_leader_not_by_ending_the_match():
    totals = [50, 45, 95, 70]
    ends_it, hits_leader = settled(totals, queen=2, hearts=3), settled(totals, queen=1, hearts=3)
    assert win_chance(ends_it, 0, True) == pytest.approx(0)
    assert worth(hits_leader, 0) > 0 > worth(ends_it, 0)
    assert worth(ends_it, 1) > 10


def test_a_tie_for_the_lead_goes_on_to_a_target_and_is_shared_after_fixed_deals():
    totals = [40, 40, 95, 50]
    assert 0.3 < win_chance(settled(totals, queen=2, hearts=3), 0, True) < 0.5
    assert win_chance(settled(totals, queen=2, hearts=3, deals=1), 0, True) == pytest.approx(0.5)
