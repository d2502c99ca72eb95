from random import Random

from cardtable.coach.whereabouts import Clue, Whereabouts, find_queen
from cardtable.hearts import Deal, Rules
from cardtable.hearts.trick import Play
from cardtable.terminal.words import seat_name
from tests.positions import redealt
from tests.support import cards

HANDS = [
    "2C AC KC JS TS 9S 8S 2H 3H 4H 2D 3D 4D",
    "3C 4C 5C 6C 5H 6H 7H 8H 5D 6D 7D 8D 9D",
    "7C 8C 9C TC 9H TH JH QH TD JD QD KD AD",
    "JC QC 2S 3S 4S 5S 6S 7S QS KS AS KH AH",
]


def played(plays, deal=None):
    deal = deal or Deal(map(cards, HANDS), Rules(passing="none"))
    for card in cards(plays):
        deal.play(*deal.waiting_on, card)
    return deal


def test_seats_that_show_no_spade_point_to_the_last():
    view = played("2C 3C 7C JC 2S JS 5H 9H").view(0)
    found = find_queen(view)
    assert found.chances == (0, 0, 0, 1)
    assert (found.clue.trick, found.clue.after) == (2, 1) and found.clue.before < 0.9
    assert found.clue.play in view.tricks[1][2:] and found.clue.is_void


def test_the_hidden_cards_change_nothing():
    deal = played("2C 3C 7C JC QC")
    other = redealt(deal, 0, Random(1), swaps=40)
    assert other.hands != deal.hands
    assert find_queen(other.view(0)) == find_queen(deal.view(0))


def test_a_queen_in_hand_is_no_question_and_one_that_was_passed_is_known():
    assert find_queen(played("2C 3C 7C").view(3)) is None
    deal = Deal(map(cards, HANDS), pass_offset=1)
    for seat, given in enumerate(["2D 3D 4D", "5D 6D 7D", "TD JD QD", "QS KS AS"]):
        deal.pass_cards(seat, cards(given))
    view = played("2C 3C 7C", deal).view(3)
    assert find_queen(view).in_words(seat_name) == "You passed the queen to HAND 1."


def test_the_words_state_the_chances():
    clue = Clue(Play(2, *cards("KS")), 4, False, 0.4, 0.72)
    assert Whereabouts((0, 0.28, 0.72, 0), clue).in_words(seat_name) == (
        "The queen is probably with HAND 3: HAND 3 72%, HAND 2 28%."
        " That rose from 40% to 72% in trick 4, when HAND 3 played the K♠."
    )
    unsure = Whereabouts((0, 0.3, 0.3, 0.4)).in_words(seat_name)
    assert unsure == "The queen could be anywhere: HAND 4 40%, HAND 2 30%, HAND 3 30%."
