"""What holds in every position, under any rules, on random and on lopsided deals."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.hearts import IllegalMove
from cardtable.hearts.pack import PACKS, shuffled_hands
from tests.positions import EVERY_RULES, lopsided_deal, redealt
from tests.support import move_at_random, random_deal
from tests.variants import random_table

rngs = st.integers(0, 2**32).map(Random)
classic_tables = st.tuples(st.sampled_from(EVERY_RULES), st.integers(3, 6))
any_tables = classic_tables | rngs.map(random_table)


def deals(moves, tables=any_tables):
    return st.builds(
        lambda make, rng, table, moves: make(rng, table[1], table[0], moves),
        st.sampled_from([random_deal, lopsided_deal]),
        rngs,
        tables,
        moves,
    )


@given(deals(st.just(0)), rngs)
def test_cards_are_never_made_or_lost(deal, rng):
    while not deal.is_over:
        move_at_random(deal, rng)
        in_transit = deal.passes if deal.is_passing else ()
        piles = [*deal.hands, *deal.taken, *in_transit, [card for _, card in deal.trick]]
        assert Counter(card for pile in piles for card in pile) == Counter(PACKS[deal.players])


@given(deals(st.integers(0, 56)))
def test_a_card_is_refused_unless_it_is_legal_and_a_refusal_changes_nothing(deal):
    before = dict(vars(deal))
    for seat in range(deal.players):
        for card in PACKS[4]:
            if card in deal.legal(seat) and not deal.is_passing:
                deal.copy().play(seat, card)
            else:
                with pytest.raises(IllegalMove):
                    deal.play(seat, card)
    assert vars(deal) == before


@given(deals(st.just(60), classic_tables))
def test_scores_add_up(deal):
    jack = -10 if deal.rules.jack else 0
    moon = 26 * (deal.players - 1) if deal.rules.moon == "add" else -26
    assert sum(deal.points) == 26 + jack
    assert sum(deal.scores) == (26 if deal.shooter is None else moon) + jack


@given(deals(st.integers(0, 45)), rngs)
def test_redealing_the_hidden_cards_changes_no_view(deal, rng):
    seat = rng.randrange(deal.players)
    assert redealt(deal, seat, rng).view(seat) == deal.view(seat)


def test_redealing_does_move_hidden_cards():
    rng = Random(1)
    for moves in range(0, 40, 4):
        deal = random_deal(rng, moves=moves)
        assert redealt(deal, 0, rng).hands != deal.hands


def test_a_view_hides_the_passes_of_others():
    rng = Random(1)
    deal = random_deal(rng, moves=1)
    other = deal.copy()
    for each, picks in ((deal, slice(3)), (other, slice(-3, None))):
        each.pass_cards(3, each.hands[3][picks])
    assert deal.view(0) == other.view(0)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_shuffle_sends_every_card_to_every_seat_equally_often(players):
    rng, rounds, cards = Random(players), 2000, len(PACKS[players])
    counts = Counter(
        (seat, card)
        for _ in range(rounds)
        for seat, hand in enumerate(shuffled_hands(players, rng))
        for card in hand
    )
    expected, freedom = rounds / players, (players - 1) * cards
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == players * cards
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
