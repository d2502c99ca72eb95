"""Matches under house rules are saved whole, and counted by what was really scored."""

from random import Random

import pytest

from cardtable.hearts import Match
from cardtable.store import Store
from cardtable.table import Table
from tests.store.playing import SOLO, save, step, stored
from tests.variants import after_a_sun, play_out, random_table


def saved(match):
    seats = ["human", *["random"] * (match.players - 1)]
    return stored(save(match, seats).id)


@pytest.mark.parametrize("seed", range(8))
def test_a_match_under_any_rules_comes_back(seed):
    rng = Random(seed)
    match = Match(*random_table(rng), seed=seed)
    play_out(match.deal, rng)
    if not match.is_over:
        match.next_deal()
    loaded = saved(match)
    assert (loaded.sheet, loaded.view(0)) == (match.sheet, match.view(0))


def test_the_better_moon_comes_back_as_it_was_scored():
    assert saved(after_a_sun((60, 80, 20, 30), moon="best")).totals == (34, 80, 20, 30)


@pytest.mark.parametrize(
    ("options", "totals", "points", "moons"),
    [
        ({"moon": "none", "reset_to": 50}, (74, 0, 0, 0), 26, 0),
        ({"moon": "best"}, (60, 80, 20, 30), -26, 1),
        ({"partners": True}, (), 0, 1),
    ],
)
def test_statistics_count_scores_and_not_totals(options, totals, points, moons):
    match = after_a_sun(totals, **options)
    match.next_deal()
    step(Table.start(match, SOLO, Store()))
    [row] = Store().stats()
    assert (row.points, row.moons_shot, row.moons_allowed) == (points, moons, 0)
