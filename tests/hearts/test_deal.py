"""The rules of play, each on several full positions of its kind and at every size of table."""

from random import Random

import pytest

from cardtable.cards import Card, Suit
from cardtable.errors import BadInput
from cardtable.hearts import (
    BadPass,
    CardNotHeld,
    Deal,
    HeartsNotBroken,
    IllegalMove,
    MustFollowSuit,
    MustOpenWithLowestClub,
    NoPointsOnFirstTrick,
    OutOfTurn,
    Rules,
)
from cardtable.hearts.pack import PACKS, POINT_CARDS, QUEEN_OF_SPADES, shuffled_hands
from tests.positions import lopsided_deal, position
from tests.support import cards, move_at_random, random_deal

HEARTS = sorted(POINT_CARDS - {QUEEN_OF_SPADES})
OPENING = {3: "2C", 4: "2C", 5: "3C"}
SHARE = {3: 17, 4: 13, 5: 10}


@pytest.fixture(params=[3, 4, 5])
def players(request):
    return request.param


@pytest.fixture(params=range(3))
def rng(request):
    return Random(request.param)


def legal(deal):
    return set(deal.legal(deal.waiting_on[0]))


def play(deal, code):
    deal.play(deal.waiting_on[0], Card.parse(code))


def has_played(deal, wanted):
    return any(card in wanted for _, card in deal.plays)


def assert_refused(deal, error, move, *arguments, match=None):
    before = dict(vars(deal))
    with pytest.raises(IllegalMove, match=match) as refusal:
        move(*arguments)
    assert refusal.type is error
    assert vars(deal) == before


def assert_only(deal, allowed, error):
    """`allowed` are the legal cards, and every other card in the hand raises `error`."""
    seat = deal.waiting_on[0]
    barred = set(deal.hands[seat]) - set(cards(allowed))
    assert legal(deal) == set(cards(allowed))
    assert barred
    for card in barred:
        assert_refused(deal, error, deal.play, seat, card)


def first_trick_hand(rng, players, others, rules=None):
    """The second seat of a deal, holding `others` and as many hearts as fill its hand."""
    hearts = rng.sample(HEARTS, SHARE[players] - len(cards(others)))
    holding = " ".join([others, *(card.code for card in hearts)])
    return position(rng, holding, OPENING[players], players=players, rules=rules)


def test_a_discarded_heart_breaks_hearts(rng, players):
    holding = "9H 4H 8D"
    deal = position(
        rng,
        holding,
        left=SHARE[players] - 4,
        players=players,
        unplayed=[QUEEN_OF_SPADES],
        such=lambda deal: has_played(deal, HEARTS),
    )
    assert legal(deal) == set(deal.hands[deal.waiting_on[0]])


def queen_but_no_heart(rng, players, rules):
    return position(
        rng,
        "9H 4H 8D 3D KD AD",
        players=players,
        rules=rules,
        unplayed=HEARTS,
        such=lambda deal: has_played(deal, [QUEEN_OF_SPADES]),
    )


def test_the_queen_breaks_hearts(rng, players):
    assert legal(queen_but_no_heart(rng, players, Rules())) == set(cards("9H 4H 8D 3D KD AD"))


def test_the_queen_breaks_nothing_with_the_switch_off(rng, players):
    deal = queen_but_no_heart(rng, players, Rules(queen_breaks=False))
    assert_only(deal, "8D 3D KD AD", HeartsNotBroken)


def unbroken(rng, players, others, rules=None):
    holding = f"KH 9H 7H 5H 4H 3H 2H {others}"
    return position(rng, holding, players=players, rules=rules, unplayed=POINT_CARDS)


@pytest.mark.parametrize("others", ["8D QS", "QS", "8D"])
def test_unbroken_hearts_are_not_led_while_there_is_another_card(rng, players, others):
    assert_only(unbroken(rng, players, others), others, HeartsNotBroken)


def test_a_hand_of_hearts_leads_one_and_breaks_them(rng, players):
    deal = unbroken(rng, players, "")
    assert len(legal(deal)) == 7
    assert not deal.hearts_broken
    play(deal, "9H")
    assert deal.hearts_broken
    assert deal.view(0).hearts_broken


def test_any_card_is_led_with_the_switch_off(rng, players):
    assert len(legal(unbroken(rng, players, "8D QS", Rules(break_hearts=False)))) == 9


@pytest.mark.parametrize(
    ("players", "safe"), [(3, "7D 6D 3S"), (4, "7D"), (4, "AS"), (4, "JD"), (5, "7D")]
)
def test_no_points_fall_on_the_first_trick(rng, players, safe):
    deal = first_trick_hand(rng, players, f"QS {safe}", Rules(jack=True))
    assert_only(deal, safe, NoPointsOnFirstTrick)


@pytest.mark.parametrize("players", [4, 5])
@pytest.mark.parametrize("others", ["QS", ""])
def test_a_hand_of_points_plays_any_on_the_first_trick(rng, players, others):
    assert len(legal(first_trick_hand(rng, players, others))) == SHARE[players]


def test_points_fall_on_the_first_trick_with_the_switch_off(rng, players):
    deal = first_trick_hand(rng, players, "QS 7D 6D 3S", Rules(safe_first_trick=False))
    assert len(legal(deal)) == SHARE[players]


def test_points_may_fall_from_the_second_trick(rng, players):
    left = SHARE[players] - 1
    holding = " ".join(card.code for card in [*HEARTS[: left - 4], *cards("QS 4S 3S 2S")])
    assert len(legal(position(rng, holding, "9D", players=players))) == left


def test_a_seat_follows_suit(rng, players):
    assert_only(position(rng, "KD 6D", "9D", left=6, players=players), "KD 6D", MustFollowSuit)


def test_the_holder_of_the_lowest_club_opens_with_it(rng, players):
    deal = Deal(shuffled_hands(players, rng))
    assert_only(deal, OPENING[players], MustOpenWithLowestClub)


def test_the_receiver_of_the_lowest_club_opens(rng, players):
    opening = Card.parse(OPENING[players])
    deal = random_deal(rng, players)
    giver = next(seat for seat, hand in enumerate(deal.hands) if opening in hand)
    for seat, hand in enumerate(deal.dealt):
        deal.pass_cards(seat, hand[-3:])
    assert deal.waiting_on == ((giver + 1) % players,)
    assert legal(deal) == {opening}


def test_passes_come_in_any_order_and_are_hidden_until_the_last(rng, players):
    for offset in range(1, players):
        deal = Deal(shuffled_hands(players, rng), pass_offset=offset)
        for seat in rng.sample(range(players), players):
            assert not any(deal.view(each).received for each in range(players))
            assert seat in deal.waiting_on
            deal.pass_cards(seat, deal.dealt[seat][:3])
        for seat, dealt in enumerate(deal.dealt):
            received = deal.dealt[seat - offset][:3]
            assert deal.view(seat).received == received
            assert set(deal.hands[seat]) == {*dealt[3:], *received}


@pytest.mark.parametrize("picks", [(0, 0, 1), (0, 0, 0), (0, 1), (), (0, 1, 2, 3), (0, 1, -1)])
def test_a_bad_pass_is_refused(players, picks):
    deal = random_deal(Random(1), players)
    mine_then_theirs = deal.hands[0] + deal.hands[1]
    assert_refused(deal, BadPass, deal.pass_cards, 0, [mine_then_theirs[at] for at in picks])


def test_text_is_not_a_card():
    deal = random_deal(Random(1))
    assert_refused(deal, BadPass, deal.pass_cards, 0, [card.code for card in deal.hands[0][:3]])
    deal = Deal(deal.dealt)
    assert_refused(deal, CardNotHeld, deal.play, deal.waiting_on[0], "2C", match="not a Card")


def test_a_card_of_another_seat_or_an_earlier_trick_is_not_held(rng, players):
    deal = random_deal(rng, players, moves=20)
    (seat,) = deal.waiting_on
    for card in (deal.hands[seat - 1][0], deal.plays[0].card):
        assert_refused(deal, CardNotHeld, deal.play, seat, card, match=str(card))


def test_moves_out_of_turn_are_refused(rng, players):
    deal = random_deal(rng, players, moves=1)
    assert_refused(deal, OutOfTurn, deal.pass_cards, 0, deal.hands[0][:3])
    assert_refused(deal, OutOfTurn, deal.play, 1, deal.hands[1][0])
    while deal.is_passing:
        move_at_random(deal, rng)
    (seat,) = deal.waiting_on
    assert_refused(deal, OutOfTurn, deal.pass_cards, seat, deal.hands[seat][:3])
    for other in {*range(-players, players + 1)} - {seat}:
        assert_refused(deal, OutOfTurn, deal.play, other, deal.legal(seat)[0])
    while not deal.is_over:
        move_at_random(deal, rng)
    assert_refused(deal, OutOfTurn, deal.play, seat, QUEEN_OF_SPADES, match="over")


def test_a_discard_never_takes_the_trick(rng, players):
    trick = " ".join(["3D", *["KH", "KS", "AC"][: players - 2]])
    deal = position(rng, "AS 4C", trick, players=players)
    leader = deal.trick[0].seat
    play(deal, "AS")
    assert deal.waiting_on == (leader,)
    assert Card.parse("AS") in deal.taken[leader]


def test_the_ace_takes_the_trick_and_its_points_and_leads(rng, players):
    trick = " ".join(["KD", "QS", "3D", "QD"][: players - 1])
    deal = position(rng, "AD 4D", trick, left=4, players=players)
    (seat,) = deal.waiting_on
    before = deal.points[seat]
    play(deal, "AD")
    assert deal.waiting_on == (seat,)
    assert deal.points[seat] == before + 13


@pytest.mark.parametrize(("players", "left_out"), [(3, "2D"), (4, ""), (5, "2C 2D")])
def test_the_pack_for_each_table(players, left_out):
    pack = {Card(suit, value) for suit in Suit for value in range(1, 14)} - set(cards(left_out))
    hands = shuffled_hands(players, Random(1))
    assert {card for hand in hands for card in hand} == pack
    assert [len(hand) for hand in hands] == [SHARE[players]] * players


def test_hands_that_are_not_the_pack_are_refused():
    first, *rest = (list(hand) for hand in shuffled_hands(3, Random(1)))
    for hands, why in [
        ([first[1:], *rest], "16 cards"),
        ([[rest[0][0], *first[1:]], *rest], f"{rest[0][0]}"),
        ([[Card.parse("2D"), *first[1:]], *rest], "left out"),
        ([PACKS[4][:26], PACKS[4][26:]], "number of hands"),
    ]:
        with pytest.raises(BadInput, match=why):
            Deal(hands)


def test_a_copy_is_independent(rng):
    deal = random_deal(rng, moves=2)
    before, twin = deal.view(0), deal.copy()
    while not twin.is_over:
        move_at_random(twin, rng)
    assert deal.view(0) == before


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_first_trick_is_safe_to_its_last_card_and_no_further(players):
    rng, limited = Random(players), set()
    for _ in range(300):
        deal = lopsided_deal(rng, players, Rules(passing="none"), moves=1)
        while len(deal.plays) < 2 * players:
            hand, legal = deal.hands[deal.waiting_on[0]], deal.legal(*deal.waiting_on)
            is_discarding = deal.trick and legal[0].suit != deal.trick[0].card.suit
            if is_discarding and legal != hand:
                limited.add(len(deal.plays))
            deal.play(*deal.waiting_on, rng.choice(legal))
    assert limited == set(range(1, players))
