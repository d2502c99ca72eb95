"""Each level beats the one below it. Without its weights, `hard` would not."""

import pytest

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
    assert beats("hard", "medium", Rules.preset(preset), players, 80)
