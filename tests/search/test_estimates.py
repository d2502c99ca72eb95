"""The figures that the coach takes from sampled deals."""

from dataclasses import replace

import numpy as np
import pytest

from cardtable.coach.position import Position
from cardtable.hearts import Rules
from cardtable.search.estimates import Analysis, _error
from tests.support import cards


@pytest.mark.parametrize("copies", [1, 2])
def test_a_deal_that_is_drawn_twice_does_not_narrow_the_error(copies):
    samples = np.random.default_rng(1).standard_normal(2500)
    assert _error(samples.repeat(copies)) == pytest.approx(1 / 50, rel=0.1)


def test_a_few_likely_hands_do_not_make_a_chance_noisier_than_its_deals_allow():
    plays = "2C 6C 5C 7C 8C QC KC 3C TS 6S 8S 7S TD 8D 6D JC 9C 8H QS 3S 9D 5D 7D KH 4C 7H JS QH"
    view = Position(
        rules=Rules.preset("standard"),
        players=4,
        hand=cards("JH TH 9H 6H"),
        plays=cards(f"{plays} AC 3H 5H 2H TC QD 4D 4H AS 5S KS"),
        passed=cards("AD 9D TC"),
        received=cards("9H QC JC"),
        totals=(91, 76, 89, 56),
        deal_number=9,
    ).view()
    analyses = (Analysis(replace(view, seed=seed)) for seed in range(30))
    moons = [it.compare([cards("6H")], 64)[0].outcomes.moon_against.mean() for it in analyses]
    assert np.std(moons) < 0.1  # Independent deals would give 0.06.
