from random import Random

import pytest

from cardtable.errors import BadInput
from cardtable.hearts import MustFollowSuit
from cardtable.study.lesson import STEPS, Lesson
from cardtable.table.endings import is_settled
from tests.support import cards

MOVES = ["QS KS AD", "JC", "3D", "4S", "AS", "AH", "KH", "QH"]


def after(count):
    return Lesson([cards(move) for move in MOVES[:count]])


@pytest.mark.parametrize("seed", range(10))
def test_whatever_it_lets_the_learner_choose_ends_in_a_moon(seed):
    lesson, rng = after(1), Random(seed)
    while not lesson.match.is_over:
        lesson.move([rng.choice(lesson.suggested or lesson.match.deal.legal(0))])
    assert lesson.match.totals == (0, 26, 26, 26)


@pytest.mark.parametrize("count", range(1, len(STEPS)))
def test_every_other_legal_card_gets_a_reason_and_changes_nothing(count):
    lesson = after(count)
    legal, plays = lesson.match.deal.legal(0), len(lesson.match.deal.plays)
    assert set(lesson.suggested) <= set(legal)
    for card in set(legal) - set(lesson.suggested):
        with pytest.raises(BadInput, match=r"\w"):
            lesson.move([card])
    assert len(lesson.match.deal.plays) == plays


def test_the_words_are_true_of_the_table():
    views = [after(count).match.view(0) for count in range(len(MOVES) + 1)]
    led = [view.trick[0].card.code if view.trick else None for view in views[1:6]]
    assert led == ["2C", "8D", "6S", "7S", None]
    assert max(card.rank for _, card in views[2].trick) == cards("TD")[0].rank
    assert [view.points[0] for view in views[4:7]] == [0, 13, 17]
    assert [card.code for card in views[7].unseen if card.code[1] == "H"] == ["JH"]
    assert (1, cards("AD")[0]) in views[7].tricks[-1]
    assert [is_settled(view) for view in views[5:]] == [False, False, False, True]


def test_the_referee_speaks_first():
    with pytest.raises(MustFollowSuit):
        after(1).move(cards("AH"))
    with pytest.raises(BadInput, match="three cards that glow"):
        Lesson([cards("QS KS 3D")])
