"""`cardtable bot`, and the requests that it takes and refuses."""

import json
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.arena import compare
from cardtable.bots import make_bot
from cardtable.errors import BadInput, Notice
from cardtable.seats.names import command_line
from cardtable.seats.position import check_position
from cardtable.seats.protocol import read_request, write_request
from cardtable.seats.server import answer_requests
from tests.support import COMMAND, random_deal, run
from tests.variants import random_moves, random_table, rare_deal

DEAL = random_deal(Random(1), moves=10)
REQUEST = json.loads(write_request(DEAL.view(DEAL.waiting_on[0])))


def answer(request, level="easy"):
    answers = BytesIO()
    answer_requests(make_bot(level), BytesIO(json.dumps(request).encode()), answers)
    return json.loads(answers.getvalue())


def test_a_level_plays_through_the_protocol_as_it_does_directly():
    seat = "cmd:" + command_line([*COMMAND, "bot", "Random"])
    result = compare(seat, "random", deals=3, players=3, jobs=1)
    assert (result.margin, result.ci95) == (0, 0)


def test_untidy_lines_are_answered_and_a_bad_one_ends_the_bot():
    done = run("bot", "easy", input=f"\ufeff{json.dumps(REQUEST)}\r\n\nhello\n")
    assert (done.returncode, json.loads(done.stdout)) == (2, answer(REQUEST))
    assert done.stderr.startswith("cardtable: line 3: ") and done.stderr.count("\n") == 1


def test_a_request_needs_only_what_cannot_be_assumed():
    optional = ("protocol", "trick", "opener", "deal_number", "seed")
    short = {key: value for key, value in REQUEST.items() if key not in optional}
    assert answer(short | {"rules": {}, "more": 1}) == answer(REQUEST)


def test_whole_numbers_may_have_a_point_and_an_unknown_rule_gets_a_notice():
    assert answer(json.loads(json.dumps(REQUEST), parse_int=float)) == answer(REQUEST)
    with pytest.warns(Notice, match="unknown keys.*jak"):
        answer(REQUEST | {"rules": {"jak": True}})


@settings(max_examples=15)
@given(st.integers(0, 9999))
def test_every_real_position_comes_through_whole(seed):
    rules, players = random_table(rng := Random(seed))
    deal, passes = rare_deal(rng, players, rules)
    for seat, _ in random_moves(deal, passes, rng):
        view = deal.view(seat)
        assert read_request(write_request(view)) == view
        check_position(view)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"protocol": 2}, "this speaks 1"),
        ({"hand": None}, r"\$\.hand"),
        ({"hand": ["1X"]}, "not a card"),
        ({"rules": []}, "no request"),
        ({"rules": {"moon": "blue"}}, "moon"),
        ({"players": 9}, "number of players"),
        ({"seat": -1}, "seat must be"),
        ({"totals": [0]}, "1 totals"),
        ({"hand": REQUEST["hand"][1:]}, "should have 12 cards"),
        ({"hand": [*REQUEST["hand"][1:], "2C"]}, "2 of Clubs"),
        ({"legal": []}, "legal"),
        ({"ask": "pass"}, "no pass to make"),
        ({"passed": []}, "should have 3 cards"),
        ({"passed": REQUEST["hand"][:3]}, "does not fit the pass"),
        ({"plays": [[7, "2C"], *REQUEST["plays"][1:]]}, "out of turn"),
        ({"more": " " * 70_000}, "limit of 64 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_explained(changes, message):
    with pytest.raises(BadInput, match=message):
        answer(REQUEST | changes)


def test_plays_that_leave_cards_for_nobody_are_refused():
    hand = ["3C", "4C", "2D", "3D", "4D", "5D", "2H", "3H", "4H", "2S", "3S", "4S"]
    no_clubs = [[0, "2C"], [1, "AD"], [2, "KD"], [3, "QD"]]
    changes = {"seat": 0, "pass_offset": 0, "passed": [], "received": [], "plays": no_clubs}
    with pytest.raises(BadInput, match="no deal of the hidden cards"):
        answer(REQUEST | changes | {"hand": hand, "legal": hand[:2], "opener": 0})
