from random import Random

import pytest

from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn, Rules
from cardtable.hearts.pack import shuffled_hands
from tests.support import move_at_random


def finish_deal(match, rng):
    while match.waiting_on:
        move_at_random(match.deal, rng)


def finish(match, rng):
    finish_deal(match, rng)
    while not match.is_over:
        match.next_deal()
        finish_deal(match, rng)
    return match


@pytest.mark.parametrize(
    ("totals", "is_over"),
    [
        ((101, 40, 40, 79), False),
        ((101, 40, 41, 78), True),
        ((100, 100, 20, 40), True),
        ((99, 20, 30, 40), False),
        ((104, 104, 104), False),
        ((126, 103, 110, 104, 120), True),
    ],
)
def test_a_match_ends_at_the_target_with_one_lowest_total(totals, is_over):
    assert Rules().ends_match(totals, 10) == is_over


def first_deal_tied_for_lowest(rules, players):
    for seed in range(1000):
        match = Match(rules, players, seed=seed)
        finish_deal(match, Random(seed))
        if match.totals.count(min(match.totals)) > 1:
            return match
    raise AssertionError("no deal was tied")


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_tie_for_lowest_past_the_target_means_another_deal(players):
    match = first_deal_tied_for_lowest(Rules(target=5), players)
    assert (match.is_over, match.winners) == (False, ())
    finish(match, Random(1))
    assert len(match.deals) > 1
    assert match.winners == (match.totals.index(min(match.totals)),)


def test_a_tie_in_a_match_of_fixed_length_is_a_shared_win():
    match = first_deal_tied_for_lowest(Rules(deals=1), 4)
    assert match.is_over
    assert len(match.winners) > 1
    assert {match.totals[seat] for seat in match.winners} == {min(match.totals)}


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("preset", ["house", "basic", "standard", "omnibus"])
def test_a_match_runs_to_its_target_and_the_totals_add_up(preset, players):
    match = finish(Match(Rules.preset(preset), players, seed=3), Random(3))
    assert match.totals == tuple(map(sum, zip(*(d.scores for d in match.deals), strict=True)))
    assert max(match.totals) >= 100
    view = match.view(0)
    assert not match.rules.ends_match(view.totals, view.deal_number - 1)
    assert view.deal_number == len(match.deals)


def test_a_match_of_fixed_length_ignores_the_totals_and_rotates_the_pass():
    match = finish(Match(Rules.preset("standard", deals=14), 3, seed=1), Random(1))
    assert [deal.pass_offset for deal in match.deals] == ([1, 2, 0] * 5)[:14]
    assert max(match.view(0).totals) > 100


@pytest.mark.parametrize("seed", range(4))
def test_a_deal_without_a_pass_opens_with_the_two_of_clubs(seed):
    match = Match(Rules.preset("standard"), seed=seed)
    for _ in range(3):
        finish_deal(match, Random(seed))
        match.next_deal()
    (seat,) = match.waiting_on
    view = match.view(seat)
    assert (view.ask, view.legal) == ("play", (Card.parse("2C"),))
    assert view.passed == view.received == ()
    assert not view.hearts_broken


def test_the_next_deal_waits_for_this_one_and_never_follows_the_last():
    match = Match(Rules(deals=1), seed=1)
    with pytest.raises(OutOfTurn, match="deal is not over"):
        match.next_deal()
    finish_deal(match, Random(1))
    with pytest.raises(OutOfTurn, match="match is over"):
        match.next_deal()


def test_refused_hands_leave_the_match_as_it_was():
    match = Match(seed=1)
    finish_deal(match, Random(1))
    before = match.totals, match.view(0)
    with pytest.raises(BadInput, match="3 hands for 4"):
        match.next_deal(shuffled_hands(3, Random(1)))
    assert (match.totals, match.view(0)) == before


def test_a_seed_fixes_every_deal_however_they_are_played():
    def hands(seed, play):
        return [d.dealt for d in finish(Match(Rules(deals=3), seed=seed), Random(play)).deals]

    assert hands(7, 1) == hands(7, 2) != hands(8, 1)
    assert len(set(hands(7, 1))) == 3
    assert Match().deal.dealt != Match().deal.dealt


def test_given_hands_make_the_first_deal():
    hands = shuffled_hands(5, Random(1))
    assert list(map(set, Match(players=5, hands=hands).deal.dealt)) == list(map(set, hands))


def test_the_seed_in_a_view_does_not_depend_on_the_cards():
    matches = [Match(seed=1, hands=shuffled_hands(4, Random(deal))) for deal in range(2)]
    assert matches[0].view(0).seed == matches[1].view(0).seed != matches[0].view(1).seed


def test_the_first_card_goes_one_seat_further_on_each_deal(monkeypatch):
    monkeypatch.setattr(Random, "shuffle", lambda self, cards: None)
    match = finish(Match(Rules(deals=5), seed=1), Random(1))
    top_card = Card.parse("AC")
    holders = [[top_card in hand for hand in deal.dealt].index(True) for deal in match.deals]
    assert holders == [0, 1, 2, 3, 0]
