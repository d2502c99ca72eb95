"""The habits of `easy` and `medium`."""

from random import Random

import pytest

from cardtable.bots.levels import make_bot
from cardtable.hearts import Deal, Rules
from cardtable.hearts.pack import PACKS, POINT_CARDS
from tests.positions import position
from tests.support import cards

OMNIBUS = Rules(jack=True)


def passed(level, hand, rules=None):
    hand = cards(hand)
    rest = [card for card in PACKS[4] if card not in hand]
    deal = Deal([hand, rest[0::3], rest[1::3], rest[2::3]], rules, pass_offset=1)
    return {card.code for card in make_bot(level).choose_pass(deal.view(0))}


def played(level, holding, trick="", **options):
    """The cards that the bot plays in several positions of one kind."""
    rng = Random(1)
    deals = [position(rng, holding, trick, **options) for _ in range(5)]
    return {make_bot(level).choose_card(deal.view(*deal.waiting_on)).code for deal in deals}


def test_easy_passes_its_highest_cards_but_not_the_jack():
    hand = "AS 4S 3S KH 5H 2H JD 6D 3D TC 5C 4C 3C"
    assert passed("easy", hand) == {"AS", "KH", "JD"}
    assert passed("easy", hand, OMNIBUS) == {"AS", "KH", "TC"}


def test_medium_passes_a_bare_queen_and_keeps_a_guarded_one():
    assert {"QS", "AS"} < passed("medium", "AS QS 3S 9H 5H 2H KD 6D 3D AC 5C 4C 3C")
    assert "QS" not in passed("medium", "QS 9S 7S 5S 4S 3S AH KH QD JD KC 9C 8C")


def test_medium_passes_to_make_a_void():
    assert passed("medium", "7S 4S 3S 6H 3H 2H TD 9D 8D JC 4C 3C 2C") == {"TD", "9D", "8D"}


def test_medium_keeps_the_jack_and_what_catches_it():
    assert not passed("medium", "7S 4S 3S 6H 3H 2H AD JD 9C 8C 4C 3C 2C", OMNIBUS) & {"AD", "JD"}


def test_medium_flushes_out_the_queen_but_not_from_under_the_ace():
    early = {"left": 11, "unplayed": POINT_CARDS | set(cards("AS KS"))}
    assert played("medium", "JS 8S 4S KD 9D 8D QC TC", **early) <= {"JS", "8S", "4S"}
    assert not played("medium", "AS 4S 9D 3D 2D 4C 3C", **early) & {"AS", "4S"}


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_queen_is_dumped(level):
    assert played(level, "QS AS 3S AH KC 4C 5C 6C 2H", "9D 4D", unplayed=POINT_CARDS) == {"QS"}


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_jack_is_taken_and_not_thrown_away(level):
    options = {"rules": OMNIBUS, "unplayed": POINT_CARDS}
    assert played(level, "AD 3D", "5D JD 8D", left=9, **options) == {"AD"}
    assert "JD" not in played(level, "JD 4D 3D 2D 4S 3S 2S 2H 3H", "9C", **options)
