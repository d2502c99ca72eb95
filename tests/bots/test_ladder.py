"""Each level beats the one below it. Without its weights, `hard` would not."""

import pytest

from cardtable.arena import compare
from cardtable.hearts import Rules
from tests.bots.contests import beats

TABLES = [
    ("standard", 3),
    ("standard", 4),
    ("standard", 5),
    ("omnibus", 4),
    ("spot", 4),
    ("black-maria", 3),
    ("hooligan", 4),
    ("partners", 4),
]


@pytest.mark.parametrize(("preset", "players"), TABLES)
@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("medium", "easy")])
def test_the_rules_of_thumb(better, worse, preset, players):
    assert beats(better, worse, Rules.preset(preset), players, 120)


@pytest.mark.parametrize(
    ("preset", "players"), [("standard", 4), ("black-maria", 3), ("partners", 4)]
)
def test_the_policy(preset, players):
    for better, worse in ("club", "medium"), ("hard", "club"):
        assert margin_is_clear(better, worse, rules=preset, players=players, deals=5000)


def test_the_search():
    assert margin_is_clear("expert", "hard", rules="black-maria", players=3, deals=50, samples=64)


def margin_is_clear(better, worse, **options):
    result = compare(better, worse, seed=2024, jobs=1, **options)
    return result.margin > result.ci95
