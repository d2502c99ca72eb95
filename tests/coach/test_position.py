from dataclasses import replace
from random import Random

import pytest

from cardtable.coach.position import Position, checked
from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.hearts.replay import positions
from cardtable.hearts.rules import PRESETS
from tests.positions import lopsided_deal
from tests.support import cards, random_deal

HAND = "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C"
TABLES = [
    *((rules, 4) for rules in PRESETS.values()),
    (PRESETS["black-maria"], 3),
    (Rules(opening="any-club", forced_queen=False, pass_size=2), 5),
    (Rules(passing="rotate", queen_breaks=False), 6),
]


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_a_real_position_gives_the_referee_s_view(rules, players):
    rng = Random(players)
    for deal in (random_deal(rng, players, rules, 99), lopsided_deal(rng, players, rules, 99)):
        for before in list(positions(deal))[:-1:3]:
            view = before.view(before.waiting_on[0])
            assert replace(checked(view), opener=view.opener) == view


def view(hand=HAND, **given):
    lists = {name: cards(text) for name, text in given.items()}
    return Position(rules=Rules(), players=4, hand=cards(hand), **lists).view()


def test_the_whole_first_hand_will_do():
    plays = "2C 3C KC 4C"
    assert view(plays=plays) == view(HAND.replace(" KC", ""), plays=plays)


@pytest.mark.parametrize(
    ("gone", "given", "why"),
    [
        ("", {"plays": "2C 4C 4C"}, r"\(4C\) comes twice"),
        ("", {"plays": "2C 9C"}, r"\(9C\) is both in your hand"),
        ("", {"plays": "3C 4C"}, r"\(3C\) .* the first card of a deal is the 2 of Clubs"),
        ("KC", {"plays": "2C 4C"}, "should have 13 cards, not 12"),
        ("JD", {"plays": "2C AC JD 4C 6C"}, r"\(JD\) cannot be played by you in trick 1: you held"),
        ("KC 5C", {"plays": "2C 3D KC 4C 5C 6C 8C TC JC"}, r"\(TC\) .* trick 2: its earlier plays"),
        ("KC KH", {"plays": "2C 3C KC 4C KH 2H 4H 5H"}, r"\(KH\) .* hearts were unbroken"),
        ("", {"plays": "2C 2H"}, r"\(2H\) .* no points may fall on the first trick"),
        ("KC 5C", {"plays": "2C 3D KC 4D 5C 5D 2S 2H"}, r"\(2S\) .* could then not hold"),
        (
            "",
            {"plays": "2C 4C", "passed": "4C 6D 7D", "received": "AS QS 4S"},
            r"\(4C\) .* passed it",
        ),
        ("", {"passed": "KC 6D 7D", "received": "AS QS 4S"}, r"\(KC\) was passed"),
        ("", {"passed": "4C 6D 7D", "received": "AS QS 5S"}, r"\(5S\) was received"),
        ("", {"passed": "4C 6D 7D", "received": "AS QS 4S"}, r"\(2C\) opens the deal"),
        ("", {"passed": "4C 6D 7D"}, "3 cards passed and 3 received"),
    ],
)
def test_an_impossible_position_names_its_card(gone, given, why):
    hand = " ".join(code for code in HAND.split() if code not in gone)
    with pytest.raises(BadInput, match=why):
        view(hand, **given)


def test_totals_that_have_ended_the_match_are_refused_but_a_tie_goes_on():
    def at(*totals):
        return Position(rules=Rules(target=100), players=4, hand=cards(HAND), totals=totals).view()

    with pytest.raises(BadInput, match="a match to 100 is already over"):
        at(120, 10, 20, 30)
    assert at(120, 10, 10, 30).totals[0] == 120


def test_a_request_whose_seats_are_out_of_turn_is_refused():
    real = view(plays="2C 4C")
    first, second = real.plays
    with pytest.raises(BadInput, match=r"\(4C\) is played by seat 1, out of turn"):
        checked(replace(real, plays=(first, second._replace(seat=1))))
    with pytest.raises(BadInput, match="turn of seat 0, not 1"):
        checked(replace(real, seat=1))
