"""Presets, switches and scoring."""

from random import Random

import pytest

from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.hearts.pack import POINT_CARDS
from tests.positions import lopsided_deal
from tests.support import cards

TWELVE_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"
MOON = f"{TWELVE_HEARTS} AH QS"
HOUSE = {
    "pass": "clockwise",
    "safe_first_trick": True,
    "break_hearts": True,
    "queen_breaks": True,
    "jack": False,
    "moon": "add",
    "target": 100,
    "deals": None,
    "values": {},
    "opening": "lowest-club",
    "forced_queen": True,
    "pass_size": 3,
    "sun": False,
    "clean_bonus": False,
    "reset_to": None,
    "partners": False,
}


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("house", {}),
        ("basic", {"pass": "none", "safe_first_trick": False, "break_hearts": False}),
        ("standard", {"pass": "rotate"}),
        ("omnibus", {"pass": "rotate", "jack": True}),
    ],
)
def test_presets(name, changes):
    assert Rules.preset(name).as_dict() == HOUSE | changes


def test_the_default_is_house():
    assert Rules().as_dict() == HOUSE


def test_switches_override_a_preset_and_none_leaves_it_alone():
    rules = Rules.preset("omnibus", jack=False, moon="subtract", passing=None, deals=3)
    changes = {"pass": "rotate", "moon": "subtract", "deals": 3, "target": None}
    assert rules.as_dict() == HOUSE | changes


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"passing": "up"}, "clockwise"),
        ({"moon": "both"}, "subtract"),
        ({"jack": "no"}, "true or false"),
        ({"target": 0}, "target"),
        ({"target": 10_001}, "10,000"),
        ({"deals": 0}, "deals"),
        ({"target": 50, "deals": 2}, "not both"),
    ],
)
def test_bad_options_are_refused(options, why):
    with pytest.raises(BadInput, match=why):
        Rules(**options)


def test_an_unknown_preset_is_refused():
    with pytest.raises(BadInput, match="omnibus"):
        Rules.preset("spades")


@pytest.mark.parametrize(
    ("passing", "players", "offsets"),
    [
        ("rotate", 3, (1, 2, 0)),
        ("rotate", 4, (1, 3, 2, 0)),
        ("rotate", 5, (1, 4, 2, 3, 0)),
        ("clockwise", 5, (1,)),
        ("counterclockwise", 3, (2,)),
        ("counterclockwise", 5, (4,)),
        ("across", 4, (2,)),
        ("none", 4, (0,)),
    ],
)
def test_where_the_pass_goes(passing, players, offsets):
    assert Rules(passing=passing).pass_offsets(players) == offsets


@pytest.mark.parametrize("players", [3, 5])
def test_passing_across_needs_four(players):
    with pytest.raises(BadInput, match="four players"):
        Rules(passing="across").pass_offsets(players)


@pytest.mark.parametrize(
    ("options", "taken", "scores"),
    [
        ({}, f"{TWELVE_HEARTS} QS / AH / JD / ", (25, 1, 0, 0)),
        ({}, f"{TWELVE_HEARTS} AH / QS / / ", (13, 13, 0, 0)),
        ({}, f"2C / {MOON} / JD / ", (26, 0, 26, 26)),
        ({}, f"/ / {MOON}", (26, 26, 0)),
        ({}, f"{MOON} / / / / ", (0, 26, 26, 26, 26)),
        ({"moon": "subtract"}, f"{MOON} / / / ", (-26, 0, 0, 0)),
        ({"jack": True}, f"{TWELVE_HEARTS} QS / AH JD / / ", (25, -9, 0, 0)),
        ({"jack": True}, f"{MOON} / JD / / ", (0, 16, 26, 26)),
        ({"jack": True}, f"{MOON} JD / / / ", (-10, 26, 26, 26)),
        ({"jack": True, "moon": "subtract"}, f"{MOON} JD / / ", (-36, 0, 0)),
        ({"jack": True, "moon": "subtract"}, f"{MOON} / JD / ", (-26, -10, 0)),
    ],
)
def test_scores(options, taken, scores):
    assert Rules(**options).scores([cards(pile) for pile in taken.split("/")]) == scores


@pytest.mark.parametrize("players", [3, 4, 5])
def test_played_deals_are_moons_with_all_26_points_and_not_with_less(players):
    rng = Random(players)
    wanted = {"a moon without every trick", "all but one heart", "all but the queen"}
    for _ in range(3000):
        deal = lopsided_deal(rng, players, moves=60)
        pile = max(deal.taken, key=lambda pile: len(POINT_CARDS.intersection(pile)))
        seat, missing = deal.taken.index(pile), POINT_CARDS.difference(pile)
        if missing:
            assert (deal.shooter, deal.scores) == (None, deal.points)
        else:
            assert deal.shooter == seat
            assert deal.scores == tuple(0 if each == seat else 26 for each in range(players))
        if len(missing) == 1:
            wanted.discard({25: "all but one heart", 13: "all but the queen"}[deal.scores[seat]])
        if not missing and len(pile) < len(deal.plays):
            wanted.discard("a moon without every trick")
        if not wanted:
            break
    assert not wanted
