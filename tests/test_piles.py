"""`Deck`, `Hand` and `Player`."""

import copy
import pickle
import random
import runpy
from pathlib import Path

import pytest

from cardtable import Card, Deck, Hand, InvalidCard, OutOfCards, Player, Suit, War
from tests.support import cards
from tests.uniform import assert_uniform


def test_a_new_deck_runs_from_the_ace_of_clubs_to_the_king_of_spades():
    deck = Deck()
    assert list(deck) == [Card(suit, value) for suit in range(4) for value in range(1, 14)]
    assert (deck.top, deck.deck_size, len(deck)) == (0, 52, 52)


def test_a_deck_holds_any_cards():
    assert [len(Deck([])), len(Deck(cards("AS KS"))), len(Deck([*Deck(), *Deck()]))] == [0, 2, 104]


def test_cards_are_dealt_from_the_top():
    deck = Deck()
    assert deck.deal_card() == Card(Suit.CLUBS, 1)
    assert deck.deal(2) == Hand(cards("2C 3C"))
    assert deck.deal(0) == Hand()
    assert (deck.top, deck.deck_size, len(deck)) == (3, 49, 49)


def test_hands_are_dealt_one_card_at_a_time():
    deck = Deck()
    assert deck.deal_hands(2, 2) == [Hand(cards("AC 3C")), Hand(cards("2C 4C"))]
    assert [hand.size for hand in deck.deal_hands(5)] == [10, 10, 10, 9, 9]
    assert (deck.top, deck.deck_size) == (52, 0)


@pytest.mark.parametrize(
    ("deal", "error"),
    [
        (lambda deck: deck.deal(6), OutOfCards),
        (lambda deck: deck.deal_hands(2, 3), OutOfCards),
        (lambda deck: deck.deal(-1), ValueError),
        (lambda deck: deck.deal_hands(0), ValueError),
        (lambda deck: deck.deal_hands(2, -1), ValueError),
    ],
)
def test_a_deal_that_cannot_be_made_deals_nothing(deal, error):
    deck = Deck(cards("AS KS QS JS TS"))
    with pytest.raises(error):
        deal(deck)
    assert (deck.top, list(deck)) == (0, cards("AS KS QS JS TS"))


def test_an_empty_pile_gives_no_card():
    for take in (Deck([]).deal_card, Hand().get_next):
        with pytest.raises(OutOfCards):
            take()


def test_a_shuffle_leaves_dealt_cards_out_and_the_global_generator_alone():
    deck, state = Deck(), random.getstate()
    deck.deal(10)
    before = list(deck)
    deck.shuffle()
    assert list(deck) != before
    assert (deck.top, sorted(deck)) == (10, sorted(before))
    assert random.getstate() == state


def shuffled(deck, rng):
    deck.shuffle(rng)
    return tuple(deck)


def test_a_generator_repeats_a_shuffle():
    assert shuffled(Deck(), random.Random(1)) == shuffled(Deck(), random.Random(1))


def test_every_order_of_a_short_deck_is_equally_likely():
    rng, short = random.Random(1), cards("AS KS QS JS")
    assert_uniform((shuffled(Deck(short), rng) for _ in range(12_000)), kinds=24)


def test_every_card_is_equally_likely_in_every_place():
    rng = random.Random(1)
    placings = (pair for _ in range(2000) for pair in enumerate(shuffled(Deck(), rng)))
    assert_uniform(placings, kinds=52 * 52)


def test_a_deck_prints_what_remains():
    deck = Deck(cards("AS TH 2C"))
    deck.deal_card()
    assert str(deck) == "10 of Hearts\n2 of Clubs"


@pytest.mark.parametrize(
    "clone", [Deck.clone, copy.copy, copy.deepcopy, lambda deck: pickle.loads(pickle.dumps(deck))]
)
def test_a_copy_of_a_deck_is_independent(clone):
    deck = Deck()
    deck.deal(2)
    twin = clone(deck)
    assert (twin, twin.top) == (deck, 2)
    twin.deal(5)
    assert (deck.top, twin.top) == (2, 7)


def test_cards_join_a_hand_at_the_bottom_and_leave_from_the_top():
    given = cards("AS KD")
    hand = Hand(given)
    hand.add_card(Card.parse("2C"))
    assert (hand.size, len(hand), hand.is_empty) == (3, 3, False)
    assert [hand.get_next() for _ in range(3)] == cards("AS KD 2C")
    assert hand.is_empty
    assert given == cards("AS KD")


def test_one_card_is_removed_if_it_is_there():
    hand = Hand(cards("AS KD AS"))
    hand.remove(Card.parse("AS"))
    with pytest.raises(ValueError, match="2 of Clubs"):
        hand.remove(Card.parse("2C"))
    assert hand == Hand(cards("KD AS"))


def test_a_hand_sorts_into_display_order():
    hand = Hand(cards("2C AD 3S KD AS 9H AC"))
    hand.sort()
    assert hand == Hand(cards("AS 3S 9H AD KD AC 2C"))


def test_a_pile_takes_only_cards():
    for fill in (Hand, Deck, Hand().add_card):
        with pytest.raises(InvalidCard):
            fill("QS")


@pytest.mark.parametrize("kind", [Deck, Hand])
def test_a_pile_is_a_sequence_that_shows_itself(kind):
    ace, king, two = cards("AS KD 2C")
    pile = kind([ace, king, two])
    assert (list(pile), pile[0], pile[-1], pile[1:]) == (
        [ace, king, two],
        ace,
        two,
        kind([king, two]),
    )
    assert king in pile
    assert king not in pile[::2]
    assert eval(repr(pile)) == pile
    assert pile._repr_html_() == "".join(card._repr_html_() for card in pile)


def test_a_player_has_a_name_and_must_be_taught_to_choose():
    class Ducker(Player):
        pass

    assert (Ducker().name, Ducker("Ada").name) == ("Ducker", "Ada")
    for choose in (Ducker().choose_pass, Ducker().choose_card):
        with pytest.raises(NotImplementedError, match="Ducker"):
            choose(None)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: Deck().shuffle(1), r"rng must be a generator, such as random.Random\(1\), not 1"),
        (lambda: Deck().shuffle(0), "rng must be"),
        (lambda: Card.random(7), "rng must be"),
        (lambda: War(rng=7), "rng must be"),
        (lambda: Deck().deal("3"), "n, the number of cards, must be a whole number"),
        (lambda: Deck().deal_hands(2.5), "players must be a whole number"),
        (lambda: Deck().deal_hands(2, "5"), "cards must be a whole number"),
        (lambda: Deck(52), "cards must be a list of Cards, not 52"),
        (lambda: Hand(Card.parse("QS")), "cards must be a list of Cards"),
        (lambda: Hand("QS AH"), "Hand.parse reads text"),
        (lambda: War("QS AH", "2C"), "Hand.parse reads text"),
        (lambda: Hand.parse(["QS"]), "is not a card"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()


def test_the_example_plays_crazy_eights(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples/crazy_eights.py"), run_name="__main__")
    *_, last_move, winner, counts = capsys.readouterr().out.splitlines()
    assert (last_move, winner[:10]) == ("South lays the 3 of Spades", "South wins")
    assert counts == "Counter({'North': 1046, 'South': 939, None: 15})"
