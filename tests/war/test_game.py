"""The readable game of War."""

import copy
import pickle
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable import Deck, Hand, IllegalMove, InvalidCard, War
from cardtable.cards import PACK
from cardtable.errors import BadInput
from cardtable.piles import parse_hands
from cardtable.war.game import Result
from cardtable.war.rules import FIXED_PICKUPS, PICKUPS
from cardtable.war.shuffler import Shuffler
from tests.support import cards
from tests.war.cases import CASES

piles = st.lists(st.sampled_from(cards("AS AH 2S 2H 3S KD")), max_size=12)


def codes(pile):
    return " ".join(card.code for card in pile)


@pytest.mark.parametrize(("hands", "options", "result"), CASES.values(), ids=CASES)
def test_known_games(hands, options, result):
    assert War(*parse_hands(hands), **options).play() == result


@pytest.mark.parametrize(
    ("pickup", "pile"),
    [
        ("winner-first", "4S KS 3S 7S 9H 2H 7H"),
        ("loser-first", "4S 9H 2H 7H KS 3S 7S"),
        ("seat-order", "4S 9H 2H 7H KS 3S 7S"),
    ],
)
def test_won_cards_come_back_newest_first(pickup, pile):
    game = War(*parse_hands("7H 2H 9H 5H / 7S 3S KS 4S"), pickup=pickup)
    game.play_round()
    assert list(map(codes, game.hands)) == ["5H", pile]


def test_a_round_tells_what_happened():
    played = War(*parse_hands("7H 2H 9H 5H / 7S 3S KS 4S")).play_round()
    assert list(map(codes, played.laid)) == ["7H 2H 9H", "7S 3S KS"]
    assert (played.number, played.face_up, played.wars) == (1, (True, False, True), 1)
    assert (played.winner, played.ran_out, played.sizes) == (1, False, (1, 7))


def test_a_side_pile_waits_until_its_owner_has_no_other_card():
    turned_up = set()
    for seed in range(40):
        game = War(*parse_hands("AH KH / 2S 3S 4S"), pickup="reshuffle", seed=seed)
        first, second, third = (game.play_round().laid[0][0].code for _ in range(3))
        assert (first, second) == ("AH", "KH")
        turned_up.add(third)
    assert turned_up == {"AH", "KH", "2S", "3S"}


def test_a_side_pile_is_taken_up_in_the_middle_of_a_war():
    game = War(*parse_hands("AH 7H / 2S 7S 3S 4S 5S"), pickup="reshuffle", seed=1)
    game.play_round()
    played = game.play_round()
    assert (len(played.laid[0]), played.ran_out) == (3, False)


def test_a_shuffled_pickup_takes_either_order():
    games = [War(*parse_hands("AH / 2S 3S"), pickup="shuffled", seed=seed) for seed in range(20)]
    for game in games:
        game.play_round()
    assert {codes(game.hands[0]) for game in games} == {"AH 2S", "2S AH"}


@given(piles, piles, st.integers(0, 3), st.sampled_from(PICKUPS))
def test_cards_are_never_made_or_lost(one, two, down, pickup):
    hands = Hand(one), Hand(two)
    game = War(*hands, down=down, pickup=pickup, max_rounds=60, rng=Random(1))
    while not game.is_over:
        played = game.play_round()
        assert Counter([*game.hands[0], *game.hands[1]]) == Counter(one + two)
        assert played.sizes == tuple(map(len, game.hands))
    if game.result.outcome.startswith("player"):
        assert len(game.hands[game.result.outcome == "player2"]) == len(one + two)
    assert hands == (Hand(one), Hand(two))


@pytest.mark.parametrize("pickup", FIXED_PICKUPS)
def test_cycles_agree_with_remembering_every_position(pickup):
    endless = 0
    for deck in permutations(cards("2S 3S 4S 5S 5H 6S")):
        game, seen = War(deck[:2], deck[2:], pickup=pickup), {}
        cycle = None
        while not game.is_over:
            position = tuple(tuple(card.value for card in hand) for hand in game.hands)
            if position in seen:
                cycle = cycle or game.rounds - seen[position]
            seen[position] = game.rounds
            game.play_round()
        if game.result.outcome == "endless":
            position = tuple(tuple(card.value for card in hand) for hand in game.hands)
            assert game.result.cycle_length == (cycle or game.rounds - seen[position])
            endless += 1
        else:
            assert cycle is None
    assert endless or pickup != "seat-order"


def test_a_game_that_reaches_the_limit_unproved_is_unfinished():
    hands = parse_hands("5S JS / TS 4S 7S")
    assert War(*hands, max_rounds=5).play() == Result("unfinished", 5, 0)
    assert War(*parse_hands("AS / KD"), max_rounds=1).play().outcome == "player1"


def test_an_empty_hand_has_lost_already():
    assert War(Hand(), Hand(PACK)).play() == Result("player2", 0, 0)
    assert War(Hand(), Hand()).play() == Result("draw", 0, 0)


def test_hands_may_come_from_several_packs():
    deck = Deck(PACK * 4)
    deck.shuffle(Shuffler(3))
    game = War(*deck.deal_hands(2), down=3, pickup="reshuffle", seed=3)
    game.play()
    assert sorted(map(len, game.hands)) == [0, 208]


def test_it_deals_its_own_game_alternately():
    deck = Deck()
    deck.shuffle(Random(4))
    assert War(rng=Random(4)).hands == (Hand(deck[::2]), Hand(deck[1::2]))
    assert War().hands != War().hands


def test_a_copy_of_a_game_ends_as_it_does():
    game = War(seed=2, pickup="shuffled")
    game.play_round()
    copies = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    assert [twin.play() for twin in copies] == [game.play()] * 2


def test_no_round_follows_the_last():
    game = War(*parse_hands("AS / KD"))
    assert game.play() == game.play()
    with pytest.raises(IllegalMove, match="over"):
        game.play_round()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"down": 26}, "0 to 25"),
        ({"down": 1.5}, "whole number"),
        ({"pickup": "random"}, "winner-first"),
        ({"aces": "middle"}, "high, low"),
        ({"max_rounds": 0}, "limit on rounds"),
        ({"seed": -1}, "seed"),
        ({"seed": 1, "rng": Random()}, "not both"),
        ({"hand1": Hand(PACK)}, "two hands"),
    ],
)
def test_bad_options_are_refused(options, complaint):
    with pytest.raises(BadInput, match=complaint):
        War(**options)


def test_text_is_not_a_hand():
    with pytest.raises(InvalidCard):
        War("AS", "KD")
