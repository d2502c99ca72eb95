import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.hearts import Match, Rules
from cardtable.hearts.trick import Play
from cardtable.seats.protocol import (
    MAX_ANSWER_BYTES,
    BadAnswer,
    parse_answer,
    read_request,
    write_request,
)
from tests.support import cards, random_deal

PLAY = replace(
    Match(seed=1).view(2),
    ask="play",
    hand=tuple(cards("QS TC 5C")),
    legal=tuple(cards("TC 5C")),
    passed=tuple(cards("AH KH 4D")),
    received=tuple(cards("QS 9D 3S")),
    plays=(Play(0, *cards("2C")), Play(1, *cards("9C"))),
    totals=(0, 26, 26, 26),
    seed=7,
)
PASS = replace(PLAY, ask="pass", legal=PLAY.hand)


def test_a_request_is_one_line_with_the_promised_keys():
    line = write_request(PLAY)
    assert line.index(b"\n") == len(line) - 1
    assert json.loads(line) == {
        "protocol": 1,
        "ask": "play",
        "seat": 2,
        "players": 4,
        "rules": Rules().as_dict(),
        "pass_offset": 1,
        "hand": ["QS", "TC", "5C"],
        "legal": ["TC", "5C"],
        "passed": ["AH", "KH", "4D"],
        "received": ["QS", "9D", "3S"],
        "plays": [[0, "2C"], [1, "9C"]],
        "trick": [[0, "2C"], [1, "9C"]],
        "points": [0, 0, 0, 0],
        "totals": [0, 26, 26, 26],
        "deal_number": 1,
        "seed": 7,
        "opener": None,
    }


@given(st.integers(0, 999), st.integers(3, 5), st.integers(0, 49))
def test_a_py_bot_gets_the_very_view(seed, players, moves):
    deal = random_deal(Random(seed), players, Rules.preset("omnibus", deals=4), moves)
    view = deal.view(deal.waiting_on[0], totals=range(players), deal_number=3, seed=seed)
    assert read_request(write_request(view)) == view


@pytest.mark.parametrize(
    "line",
    [
        b'{"cards": ["TC"]}\n',
        b'\xef\xbb\xbf { "cards" : [ "10c" ] } \r\n',
        b'{"error": "none", "why": [1], "cards": ["TC"]}',
        b'{"cards": ["TC"]}'.ljust(MAX_ANSWER_BYTES) + b"\r\n",
    ],
    ids=["clean", "windows", "other keys", "longest"],
)
def test_an_answer_may_be_untidy(line):
    assert parse_answer(line, PLAY) == cards("TC")


@pytest.mark.parametrize(
    ("line", "view", "message"),
    [
        (b"hello\n", PLAY, "answered 'hello', which is not JSON"),
        (b"\n", PLAY, "answered ''"),
        (b"\xff\x1b[2J", PLAY, r"\\x1b"),
        (b'["5C"]', PLAY, "not JSON like"),
        (b'{"cards": "5C"}', PLAY, "not JSON like"),
        (b'{"cards": [5]}', PLAY, "not JSON like"),
        (b'{"\\ud800": 1}', PLAY, "not JSON like"),
        (b"[" * 60_000, PLAY, "not JSON like"),
        (b"9" * 60_000, PLAY, "not JSON like"),
        (b'{"cards": ["TC"]}'.ljust(MAX_ANSWER_BYTES + 1), PLAY, "limit of 64 KiB"),
        (b'{"error": "out of ideas"}', PLAY, "failed with 'out of ideas'"),
        (b'{"cards": ["1X"]}', PLAY, "'1X' is not a card"),
        (b'{"cards": []}', PLAY, "played 0 cards, not 1"),
        (b'{"cards": ["QS"]}', PLAY, r"played QS, which the rules forbid \(legal: TC 5C\)"),
        (b'{"cards": ["AS"]}', PLAY, "played AS, which it does not hold"),
        (b'{"cards": ["QS", "TC"]}', PASS, "passed 2 cards, not 3"),
        (b'{"cards": ["QS", "TC", "10C"]}', PASS, "passed TC twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_described(line, view, message):
    with pytest.raises(BadAnswer, match=message):
        parse_answer(line, view)


JSON = st.recursive(
    st.none() | st.integers() | st.text() | st.sampled_from(["TC", "5C", "QS"]), st.lists
)


@given(st.binary() | JSON.map(lambda value: json.dumps({"cards": value}).encode()))
def test_any_answer_is_a_legal_card_or_a_fault(line):
    with suppress(BadAnswer):
        assert parse_answer(line, PLAY) in (cards("TC"), cards("5C"))
