"""People judge a bot by its worst card, so `medium` and up must get these right."""

from functools import cache
from random import Random

import pytest

from cardtable.bots.levels import make_bot
from tests.known_answers import KINDS, known_answers
from tests.positions import position
from tests.support import cards

pytestmark = pytest.mark.parametrize("level", ["medium", "club", "hard", "expert"])


@cache
def answers(kind):
    return known_answers(kind, [4] * 8 + [3, 5] * 2)


@pytest.mark.parametrize("total", [0, 55], ids=["early", "late"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_right_card(level, kind, total):
    bot = make_bot(level)
    views = [
        deal.view(*deal.waiting_on, totals=[total] * deal.players, seed=at)
        for at, (deal, _) in enumerate(answers(kind))
    ]
    chosen = [bot.choose_card(view) for view in views]
    assert chosen == [right for _, right in answers(kind)]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_forced_card_is_played_without_a_look_at_the_position(level, players):
    deal = position(Random(players), "KS", "9S", left=6, players=players)
    view = deal.view(*deal.waiting_on)
    object.__setattr__(view, "plays", None)  # Any thought about the position would now fail.
    assert [make_bot(level).choose_card(view)] == cards("KS")
