"""A released observation never changes. The fixture of version 1 was recorded by release 1.0.0."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from cardtable.engine.knowledge import from_view
from cardtable.engine.state import to_records
from cardtable.env.observations import observer_for
from cardtable.errors import BadInput
from cardtable.hearts import Rules
from tests.engine.states import state_of
from tests.env.recording import record
from tests.variants import random_moves, random_rules, rare_deal

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORDED = {
    "1.0.0/observation.npz": [("standard", 3), ("omnibus", 4), ("basic", 4), ("standard", 5)],
    "observation-v2.npz": [("black-maria", 3), ("partners", 4), ("hooligan", 4), ("spot", 6)],
}


@pytest.mark.parametrize(
    ("file", "preset", "players"), [(file, *each) for file in RECORDED for each in RECORDED[file]]
)
def test_observations_are_as_recorded(file, preset, players):
    with np.load(FIXTURES / file) as recorded:
        for name, array in record(Rules.preset(preset), players).items():
            np.testing.assert_array_equal(array, recorded[f"{preset}-{players}-{name}"])


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_an_observation_holds_nothing_that_the_view_does_not(players):
    rng = Random(players)
    for rules in Rules.preset("omnibus"), *(random_rules(rng, players) for _ in range(6)):
        observer, (deal, passes) = observer_for(rules, players), rare_deal(rng, players, rules)
        for seat, _ in random_moves(deal, passes, rng):
            whole, seen = state_of(deal), observer.observe(from_view(deal.view(seat)), seat)
            assert np.array_equal(seen, observer.observe(whole, seat))
            assert np.array_equal(seen, observer.observe_all(to_records(whole))[0])
            assert observer.limits[0] <= seen.min() and seen.max() <= observer.limits[1]


def test_version_1_is_the_default_where_it_can_be_and_is_refused_elsewhere():
    assert observer_for(Rules.preset("omnibus"), 5).version == 1
    assert observer_for(Rules.preset("omnibus"), 5, version=2).version == 2
    assert observer_for(Rules(), 6).version == observer_for(Rules(sun=True), 4).version == 2
    with pytest.raises(BadInput, match="version 1 of the observation cannot express"):
        observer_for(Rules(partners=True), 4, version=1)
