"""`Card` and `Suit`."""

import copy
import pickle
import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from cardtable import Card, IllegalMove, InvalidCard, OutOfCards, Suit, suit_name, value_name
from cardtable.cards import PACK
from tests.support import cards
from tests.uniform import assert_uniform

QUEEN = Card(Suit.SPADES, 12)


def test_suits_are_integers():
    assert [Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES] == [0, 1, 2, 3]


def test_a_card_has_its_names():
    assert (QUEEN.suit, QUEEN.value, QUEEN.code) == (Suit.SPADES, 12, "QS")
    assert (QUEEN.suit_name, QUEEN.value_name, str(QUEEN)) == ("Spades", "Queen", "Queen of Spades")
    assert (Card(2, 10).code, str(Card(2, 10))) == ("TH", "10 of Hearts")


def test_any_kind_of_integer_makes_a_card():
    assert Card(3, 12) == Card(np.int64(3), np.uint8(12)) == QUEEN
    assert Card(3, 12).suit is Suit.SPADES


@pytest.mark.parametrize(
    ("suit", "value"),
    [(4, 1), (-1, 1), (0, 0), (0, 14), ("S", 1), (0, "Q"), (0, 1.0), (True, 1), (None, None)],
)
def test_anything_else_is_an_invalid_card(suit, value):
    with pytest.raises(InvalidCard):
        Card(suit, value)


def test_bare_integers_have_names():
    assert " ".join(map(suit_name, range(-1, 5))) == "?? Clubs Diamonds Hearts Spades ??"
    assert " ".join(map(value_name, range(15))) == "?? Ace 2 3 4 5 6 7 8 9 10 Jack Queen King ??"


def test_a_card_is_immutable_and_hashable():
    with pytest.raises(AttributeError):
        QUEEN.value = 1
    assert len({*PACK, Card(3, 12)}) == 52
    assert QUEEN not in (Card(2, 12), Card(3, 11), "QS", (3, 12))


def test_every_kind_of_copy_is_equal():
    pickled, evaluated = pickle.loads(pickle.dumps(QUEEN)), eval(repr(QUEEN))
    assert [QUEEN.clone(), copy.copy(QUEEN), copy.deepcopy(QUEEN), pickled, evaluated] == [
        QUEEN
    ] * 5


def test_compare_value_has_the_ace_lowest():
    ace, two, other_two = cards("AS 2C 2D")
    assert two.compare_value(ace) is True
    assert ace.compare_value(two) is two.compare_value(other_two) is False


def test_compare_to_has_the_ace_highest_and_ignores_suits():
    ace, king, other_king = cards("AC KS KD")
    assert [ace.compare_to(king), king.compare_to(ace), king.compare_to(other_king)] == [1, -1, 0]


def test_cards_are_ordered_by_rank_and_then_suit():
    ordered = cards(" ".join(map("".join, product("23456789TJQKA", "CDHS"))))
    assert sorted(PACK) == ordered
    for (i, a), (j, b) in product(enumerate(ordered), repeat=2):
        assert (a < b, a <= b, a == b, a >= b, a > b) == (i < j, i <= j, i == j, i >= j, i > j)
    with pytest.raises(TypeError):
        sorted([QUEEN, 12])


def test_a_random_card_is_any_of_the_pack():
    rng = random.Random(1)
    assert_uniform((Card.random(rng) for _ in range(10_000)), kinds=52)
    assert Card.random(random.Random(2)) == Card.random(random.Random(2))


def test_a_random_card_leaves_the_global_generator_alone():
    state = random.getstate()
    assert len({Card.random() for _ in range(20)}) > 1
    assert random.getstate() == state


def test_a_notebook_shows_a_card_in_its_colour():
    heart = Card.parse("TH")._repr_html_()
    assert ">10♥<" in heart
    assert "color:#c4161c" in heart
    assert "color:#111" in QUEEN._repr_html_()


def test_the_errors_are_value_errors():
    assert all(issubclass(error, ValueError) for error in (InvalidCard, OutOfCards, IllegalMove))


def test_the_library_and_war_work_without_numpy():
    program = (
        "import sys; sys.modules.update(numpy=None, numba=None)\n"
        "from cardtable import *\n"
        "print(Card.parse('qs'), War(seed=7).play().rounds)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]) == b"Queen of Spades 92\n"
