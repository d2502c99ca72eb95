"""A seat that is behind keeps the match alive."""

from dataclasses import replace

import pytest

from benchmarks.endings import MOONS, losing_moons
from cardtable.bots import make_bot
from cardtable.coach import hint
from cardtable.coach.decisions import Decision
from cardtable.coach.mistakes import judge
from cardtable.coach.position import Position
from cardtable.engine.state import empty_state
from cardtable.hearts import Rules
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.model.match import moon_would_lose
from tests.support import cards

PLAYS = (
    "2C JC TC KC JS KS 4S 3S TD 8D 5D QD TS 9D 9S 6S 5S 6D 8S AS AC 9C 6C 5C KD AD 4C 2D 3C 7C 8H"
)
VIEW = Position(
    rules=Rules.preset("standard"),
    players=4,
    hand=cards("QS KH TH 7H 7D 3D"),
    plays=cards(PLAYS),
    passed=[],
    received=[],
    seat=0,
    totals=[80, 72, 87, 47],
    deal_number=12,
).view()


@pytest.mark.parametrize("level", ["club", "hard", "expert"])
def test_no_queen_is_discarded_that_would_lose_the_match(level):
    bot = make_bot(level)
    assert QUEEN_OF_SPADES not in [bot.choose_card(replace(VIEW, seed=it)) for it in range(8)]


def test_hard_discards_her_where_that_wins_it():
    assert make_bot("hard").choose_card(replace(VIEW, totals=(20, 72, 87, 75))) == QUEEN_OF_SPADES


def test_the_coach_ranks_that_queen_last():
    assert hint(VIEW).options[-1].cards == (QUEEN_OF_SPADES,)
    verdict = judge(Decision(replace(VIEW, totals=(84, 72, 87, 5)), (QUEEN_OF_SPADES,)))
    assert verdict.loss and "this deal loses you the match" in verdict.reason


@pytest.mark.parametrize(
    ("totals", "rules", "loses"),
    [
        ([60, 20, 74, 50], {}, True),
        ([60, 20, 73, 50], {}, False),
        ([46, 20, 74, 50], {}, False),
        ([50, 20, 74, 50], {"jack": True}, False),
        ([60, 20, 74, 50], {"reset_to": 50}, False),
        ([60, 20, 90, 50], {"moon": "subtract"}, False),
        ([60, 20, 90, 50], {"moon": "best"}, False),
    ],
)
def test_which_moons_would_lose(totals, rules, loses):
    state = empty_state(Rules.preset("standard", **rules), 4)
    state.totals[:4] = totals
    assert moon_would_lose(state, 0, 26) == loses


@pytest.mark.parametrize("moon", ["add", "sun"])
def test_hard_seldom_ends_a_match_with_a_moon_that_loses_it(moon):
    assert losing_moons("hard", Rules.preset("standard", **MOONS[moon]), range(500), None) < 15
