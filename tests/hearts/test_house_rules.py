"""What each house rule does to the play, the scores and the match."""

from random import Random

import pytest

from cardtable import Card
from cardtable.errors import BadInput
from cardtable.hearts import (
    BadPass,
    Deal,
    HeartsNotBroken,
    Match,
    MustOpenWithLowestClub,
    NoPointsOnFirstTrick,
    Rules,
)
from cardtable.hearts.describe import rules_in_force
from cardtable.hearts.pack import HEARTS, OPENING_CARDS, PACKS
from cardtable.hearts.record import match_from_record, to_record
from cardtable.hearts.rules import MAX_DEALS
from tests.support import cards, move_at_random
from tests.variants import after_a_sun, finished_match, hands_with, play_out

ALL_HEARTS = " ".join(card.code for card in HEARTS)
MOON = f"{ALL_HEARTS} QS"
EVERYTHING = " ".join(card.code for card in PACKS[4])
TWELVE_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"


def preset(name, **changes):
    return Rules.preset(name, passing="none", **changes)


def legal(deal):
    return {card.code for card in deal.legal(deal.waiting_on[0])}


@pytest.mark.parametrize(
    ("name", "moon"), [("spot", 129), ("black-maria", 43), ("hooligan", 33), ("partners", 26)]
)
def test_the_penalty_cards_of_a_preset_add_up(name, moon):
    assert Rules.preset(name).moon_points == moon


@pytest.mark.parametrize(
    ("rules", "taken", "scores"),
    [
        (preset("spot"), "AH 2H QS / 3H / / ", (41, 3, 0, 0)),
        (preset("spot"), f"{MOON} / / / ", (0, 129, 129, 129)),
        (preset("hooligan"), f"{MOON} / 7C / TD / ", (26, 7, -10, 0)),
        (preset("hooligan"), f"{MOON} 7C / / TD / ", (0, 33, 23, 33)),
        (preset("black-maria"), f"{EVERYTHING} / / / ", (43, 0, 0, 0)),
        (Rules(sun=True, jack=True), f"{EVERYTHING} / / / ", (-10, 52, 52, 52)),
        (Rules(sun=True), f"{MOON} / 2C / / ", (0, 26, 26, 26)),
        (Rules(sun=True, moon="subtract"), f"{EVERYTHING} / / / ", (-52, 0, 0, 0)),
        (Rules(sun=True, partners=True), f"{MOON} / / 2C / ", (0, 52, 0, 52)),
        (Rules(moon="best"), f"{MOON} / / / ", (0, 26, 26, 26)),
        (Rules(clean_bonus=True), f"{ALL_HEARTS} / QS / 2C / ", (13, 13, 0, -5)),
        (Rules(clean_bonus=True), f"{MOON} / / 2C / ", (0, 26, 26, 26)),
        (Rules(clean_bonus=True, moon="none"), f"{MOON} / / 2C / ", (26, -5, 0, -5)),
        (Rules(clean_bonus=True, partners=True), f"{ALL_HEARTS} / QS / / ", (13, 13, 13, 13)),
        (preset("partners"), "QS 2H 3H 4H 5H / / 6H 7H 8H 9H TH JH QH KH AH / ", (0, 26, 0, 26)),
        (Rules(jack=True, values={"JD": -5}), f"{ALL_HEARTS} / QS JD / / ", (13, 8, 0, 0)),
        (Rules(values={"QS": 0}), f"{ALL_HEARTS} / QS / / ", (0, 13, 13, 13)),
    ],
)
def test_scores(rules, taken, scores):
    assert rules.scores([cards(pile) for pile in taken.split("/")]) == scores


def test_a_penalty_card_does_not_follow_suit_on_a_safe_first_trick():
    deal = Deal(hands_with("2C", "7C KC"), preset("hooligan"))
    deal.play(0, *cards("2C"))
    assert legal(deal) == {"KC"}
    with pytest.raises(NoPointsOnFirstTrick):
        deal.play(1, *cards("7C"))


def test_a_penalty_card_follows_suit_when_no_other_can():
    deal = Deal(hands_with("2C", "7C"), preset("hooligan"))
    deal.play(0, *cards("2C"))
    assert legal(deal) == {"7C"}


def test_a_bonus_card_may_fall_on_the_first_trick():
    deal = Deal(hands_with("2C", f"{TWELVE_HEARTS} TD"), preset("hooligan"))
    deal.play(0, *cards("2C"))
    assert legal(deal) == {"TD"}


def test_the_lowest_club_opens_whatever_it_costs():
    assert legal(Deal(hands_with("2C 9C"), Rules(values={"2C": 5}))) == {"2C"}


def test_any_club_opens_that_the_safe_first_trick_allows():
    deal = Deal(hands_with("3C", "2C 7C KC AD"), preset("hooligan", opening="any-club"))
    assert (deal.opener, legal(deal)) == (1, {"2C", "KC"})
    with pytest.raises(MustOpenWithLowestClub, match="with a club"):
        deal.play(1, *cards("AD"))


@pytest.mark.parametrize(
    ("changes", "hand", "leads"),
    [
        ({}, "2H 3H 4H 5H 6H 7H 8H 9H TH JH QS AS 2D", "AS 2D"),
        ({"safe_first_trick": False}, "2H 3H 4H 5H 6H 7H 8H 9H TH JH QS AS 2D", "QS AS 2D"),
        ({}, f"{TWELVE_HEARTS} QS", "QS"),
        ({"forced_queen": False}, f"{TWELVE_HEARTS} QS", f"{TWELVE_HEARTS} QS"),
        ({"forced_queen": False}, f"{TWELVE_HEARTS} KS", "KS"),
        ({"values": {"2H": 0}}, f"{TWELVE_HEARTS} QS", "2H"),
    ],
)
def test_what_may_open_after_the_dealer(changes, hand, leads):
    deal = Deal(hands_with("2C", hand), Rules(opening="after-dealer", **changes), opener=1)
    assert legal(deal) == set(leads.split())


def test_only_a_heart_or_the_queen_breaks_hearts_whatever_the_values():
    rules = preset("house", opening="after-dealer", safe_first_trick=False, values={"AS": 7})
    deal = Deal(hands_with("AS AH 2C", "2S", "3S 5S 6S 7S 8S 9S TS JS QS", "4S KS"), rules)
    for seat, card in enumerate(cards("AS 2S 3S 4S")):
        deal.play(seat, card)
    with pytest.raises(HeartsNotBroken):
        deal.play(0, *cards("AH"))


def test_the_opening_after_the_dealer_moves_on_and_is_known_during_the_pass():
    rng, match = Random(1), Match(Rules.preset("black-maria", deals=4), 3, seed=1)
    assert match.view(2).opener == 0
    finished_match(match, rng)
    assert [deal.plays[0].seat for deal in match.deals] == [0, 1, 2, 0]


def test_the_holder_of_the_lowest_club_is_not_named_until_it_has_led():
    deal = Deal(hands_with("3C", "2C"))
    assert [deal.view(seat).opener for seat in range(4)] == [None, 1, None, None]
    deal.play(1, *cards("2C"))
    assert deal.view(0).opener == 1
    assert Deal(deal.dealt, pass_offset=1).view(1).opener is None


@pytest.mark.parametrize(("size", "words"), [(1, "one card"), (2, "two cards"), (5, "five cards")])
def test_a_pass_of_another_size(size, words):
    match = Match(Rules(pass_size=size), seed=1)
    with pytest.raises(BadPass, match=f"a pass is {words}, not 3"):
        match.pass_cards(0, match.deal.hands[0][:3])
    for _ in range(4):
        move_at_random(match.deal, Random(1))
    assert (len(match.view(0).received), len(match.view(0).hand)) == (size, 13)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (" Left, RIGHT  across,", "left,right,across"),
        (["clockwise", "none"], "left,hold"),
        ("left", "clockwise"),
        ("right,right", "counterclockwise"),
        ("hold", "none"),
    ],
)
def test_a_cycle_of_passes_has_one_spelling(given, kept):
    assert Rules(passing=given).as_dict()["pass"] == kept


@pytest.mark.posix
@pytest.mark.parametrize(("players", "offsets"), [(4, [1, 1, 3, 2, 0]), (6, [1, 1, 5, 3, 0])])
def test_a_cycle_of_passes_starts_over_and_survives_a_record(players, offsets):
    rules = Rules(passing="left,left,right,across,hold", pass_size=5, deals=7)
    match = finished_match(Match(rules, players, seed=1), Random(1))
    read, _ = match_from_record(to_record(match.deals, []))
    assert [deal.pass_offset for deal in read.deals] == (offsets * 2)[:7]
    assert (read.rules, read.totals) == (rules, match.totals)
    assert "starts over: left, left, right, across, no pass." in rules_in_force(rules)[1]


def test_six_seats():
    assert set(PACKS[4]) - set(PACKS[6]) == set(cards("2C 3C 2D 2S"))
    assert OPENING_CARDS[6] == Card.parse("4C")
    assert Rules(passing="rotate").pass_offsets(6) == (1, 5, 2, 4, 3, 0)
    assert Rules(passing="across").pass_offsets(6) == (3,)
    deal = play_out(Match(players=6, seed=1).deal, Random(1))
    assert (len(deal.tricks), deal.plays[0].card.code, sum(deal.points)) == (8, "4C", 26)


@pytest.mark.parametrize(
    ("options", "before", "after", "winners"),
    [
        ({"moon": "best"}, (60, 80, 20, 30), (34, 80, 20, 30), ()),
        ({"moon": "best"}, (40, 80, 20, 30), (40, 106, 46, 56), (0,)),
        ({"moon": "best"}, (60, 70, 20, 30), (60, 96, 46, 56), ()),
        ({"moon": "best"}, (60, 100, 20, 30), (60, 126, 46, 56), (2,)),
        ({"moon": "best"}, (46, 80, 20, 30), (46, 106, 46, 56), ()),
        ({"moon": "best", "deals": 1}, (60, 80, 20, 30), (60, 106, 46, 56), (2,)),
        ({"moon": "best", "reset_to": 50}, (60, 74, 20, 30), (60, 50, 46, 56), ()),
        ({"reset_to": 50, "moon": "none"}, (74, 70, 60, 30), (50, 70, 60, 30), ()),
        ({"reset_to": 50, "moon": "none"}, (74, 104, 60, 52), (50, 104, 60, 52), (0,)),
        ({"reset_to": 0}, (10, 74, 74, 73), (10, 0, 0, 99), ()),
        ({"partners": True, "moon": "none"}, (78, 78, 78, 78), (104, 78, 104, 78), (1, 3)),
        ({"partners": True, "moon": "none"}, (78, 104, 78, 104), (104, 104, 104, 104), ()),
    ],
)
def test_what_a_deal_does_to_the_match(options, before, after, winners):
    match = after_a_sun(before, **options)
    assert (match.totals, match.winners, match.is_over) == (after, winners, bool(winners))


def test_the_sheet_has_what_was_really_scored():
    match = after_a_sun((60, 80, 20, 30), moon="best")
    assert match.deal.scores == (0, 26, 26, 26)
    assert match.sheet == (((-26, 0, 0, 0), (34, 80, 20, 30), ()),)
    assert after_a_sun((10, 74, 0, 0), reset_to=50).sheet[0].resets == (1,)


def test_partners_show_the_points_of_their_team_and_shoot_together():
    deal = after_a_sun((), partners=True).deal
    assert (deal.view(1).points, deal.shooters, deal.shooter) == ((26, 0, 26, 0), (0, 2), 0)
    assert after_a_sun((), moon="none").deal.shooter is None


def test_a_match_that_bonus_cards_keep_from_its_target_still_ends():
    rules = Rules(values={"JD": -100})
    assert not rules.ends_match((-9, -8, -7, -6), MAX_DEALS - 1)
    assert rules.ends_match((-9, -8, -7, -6), MAX_DEALS)


@pytest.mark.parametrize(
    ("options", "players", "why"),
    [
        ({"partners": True}, 6, "partners need four players, not 6"),
        ({"values": {"2D": 1}}, 3, r"\(2D\) is left out with 3 players, so it can have no value"),
        ({"values": dict.fromkeys(cards(MOON), 0)}, 4, "no penalty card"),
        ({"values": {"KS": 101}}, 4, "King of Spades must be a whole number from -100 to 100"),
        ({"values": {"KS": True}}, 4, "whole number"),
        ({"values": {"XX": 1}}, 4, "'XX' is not a card"),
        ({"values": ["KS"]}, 4, "must be like"),
        ({"reset_to": 50, "deals": 4}, 4, "needs a target"),
        ({"reset_to": 100}, 4, "below the target of 100"),
        ({"reset_to": -1}, 4, "from 0"),
        ({"sun": True, "moon": "none"}, 4, "no moon"),
        ({"pass_size": 6}, 4, "from 1 to 5"),
        ({"pass_size": None}, 4, "from 1 to 5"),
        ({"passing": "left,across"}, 5, "across needs four players or six, not 5"),
        ({"passing": "left,rotate"}, 4, "or a cycle of left, right, across, hold, not 'left,rot"),
        ({"passing": " , "}, 4, "the pass must be one of"),
        ({"passing": None}, 4, "the pass must be one of"),
        ({"passing": "left,right," * 6 + "hold"}, 4, "12 steps at most, not 13"),
        ({"opening": "dealer"}, 4, "after-dealer"),
        ({}, 7, "from 3 to 6"),
    ],
)
def test_what_makes_no_sense_is_refused_before_a_match_starts(options, players, why):
    with pytest.raises(BadInput, match=why):
        Match(Rules(**options), players)


def test_a_deal_refuses_rules_that_it_could_not_score():
    with pytest.raises(BadInput, match="partners need four"):
        Deal(Match(players=3).deal.dealt, Rules(partners=True))
