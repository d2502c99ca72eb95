"""What the coach says: of positions at which it has misled, and of any position at all."""

import re
from dataclasses import replace
from random import Random

import pytest

from benchmarks import claims
from cardtable.coach import hint
from cardtable.coach.advice import Adviser
from cardtable.coach.decisions import Decision
from cardtable.coach.mistakes import judge
from cardtable.coach.position import Position
from cardtable.errors import IllegalMove
from cardtable.hearts import Rules
from cardtable.hearts.rules import PRESETS
from tests.known_answers import known_answers, stop_the_moon
from tests.positions import position
from tests.support import cards, random_deal

LEAD = "JS TS 9S 3S 9H 4H 3H KD 8D 2D 9C 7C AC", "2C 4C 5C AC"
TWO_SUITS = "JS TS 9S 3S 2S 9H 4H 3H 2H 7H KD 9C 7C"


def view_of(hand, plays="", **more):
    rules = PRESETS["standard"]
    return Position(rules=rules, players=4, hand=cards(hand), plays=cards(plays), **more).view()


def made_up(holding, trick="", seed=1, **wanted):
    deal = position(Random(seed), holding, trick, **wanted)
    return deal.view(*deal.waiting_on)


def test_a_pass_of_the_queen_names_her_and_guards_nothing():
    advice = hint(view_of("QS JS 9S 2H TC 4D 3C QH KH TD QC 4H KD"))
    assert advice.reason.startswith("The plan is to be rid of the Q♠")
    assert "Keep the Q♠ with 2 guards and you take the queen" in advice.reason
    assert advice.themes[0] == "high-spades" and "guards" not in advice.themes


def test_a_pass_that_empties_two_suits_says_so_first():
    advice = hint(view_of(TWO_SUITS))
    assert advice.reason.startswith("The plan is to make a void in clubs and diamonds.")


def test_a_likely_moon_is_said_first_with_what_it_needs():
    advice = hint(view_of("QS JS KH 4D 5C 8H 2H AH QD QH TH 2C 5H"))
    assert advice.reason.startswith("Go for the moon: from other hands you must win")
    assert advice.themes == ("moon",)


def test_a_warning_names_the_seat_that_has_all_the_points_and_how_to_stop_it():
    hints = ((it, hint(it.view(*it.waiting_on))) for it, _ in known_answers(stop_the_moon, [4] * 4))
    deal, advice = max(hints, key=lambda each: each[1].options[-1].moon_against)
    assert advice.reason.startswith(f"Beware of a moon by HAND {deal.trick[0].seat + 1}.")
    assert "Try to win a point with the 10♥" in advice.reason
    assert advice.themes[0] == "break-moon"


def test_a_card_that_costs_points_is_explained_against_the_one_that_would_save_them():
    plays = "2C JC TC KC JS KS 4S 3S TD 8D 5D QD TS 9D 9S 6S 5S 6D 8S AS AC 9C 6C 5C KD AD 4C 2D"
    view = view_of(
        "QS KH TH 7H 7D 3D", f"{plays} 3C 7C 8H", deal_number=12, totals=(80, 72, 87, 47)
    )
    advice = hint(view)
    assert advice.reason.startswith("Keep the match alive: the Q♠ is likelier to end it")
    assert "That is worth taking" in advice.reason


def test_the_figures_of_the_match_are_only_quoted_for_the_choice_that_they_support():
    hand, plays = "QS 3S 2S 5S 8H 4H 3H AH KD 8D 3D 2D", "2C 5C 7C AC 4C KC 9C"
    view = view_of(hand, plays, deal_number=8, totals=(45, 15, 70, 52))
    for card in cards("QS KD AH"):
        quoted = re.search(r"win the match \D*(\d+)%\D+\d*\D+(\d+)%", hint(view, [card]).reason)
        assert not quoted or int(quoted[1]) > int(quoted[2])
    assert "Q♠" in hint(view).reason


def test_a_lead_of_a_low_spade_smokes_out_the_queen():
    view = made_up("JS TS 9S 3S KD QD AC KC", left=9, unplayed=cards("QS KS AS 4S 5S 6S"))
    assert hint(view).reason.startswith("Smoke out the Q♠")


def test_a_queen_that_wins_her_own_trick_is_not_got_rid_of():
    view = made_up("QS 2S", "9S 3S 4S", left=4, unplayed=cards("AS"))
    reason = judge(Decision(view, tuple(cards("QS")))).reason
    assert "the Q♠ would win this trick, and be yours" in reason
    assert "You take the Q♠ with this trick" in hint(made_up("QS", "9S 3S 4S", left=4)).reason


def test_near_identical_passes_have_steady_chances():
    for seed in range(4):
        options = hint(random_deal(Random(seed)).view(0)).options
        alike = [it for it in options if len(set(it.cards) - set(options[0].cards)) <= 1]
        chances = [each.moon_against for each in alike]
        assert max(chances) - min(chances) < 0.1


def test_equal_cards_are_called_equals():
    assert "The 8♦ and 7♦ are equals" in hint(made_up("8D 7D", "TD", left=6)).reason


def test_why_not_changes_the_reason_and_nothing_else():
    view = made_up("KS 8S 3S", "9S", left=9, unplayed=cards("QS AS"))
    plain, asked = hint(view), hint(view, cards("KS"))
    assert asked.options == plain.options
    assert "play the K♠ and it is" in asked.reason
    assert hint(view, plain.cards) == plain


@pytest.mark.parametrize(("card", "is_passed"), [("2S", True), ("KD", False)])
def test_one_card_asks_about_the_nearest_pass_that_gives_it_or_keeps_it(card, is_passed):
    adviser = Adviser(view_of(TWO_SUITS))
    pair = adviser.why_not(cards(card)).pair
    assert (cards(card)[0] in pair.other.cards) == is_passed
    assert len(set(pair.other.cards) & set(pair.best.cards)) == 2
    assert pair.other.cards in [
        each.cards for each in hint(adviser.analysis.view, cards(card)).options
    ]


@pytest.mark.parametrize(
    ("instead", "why"),
    [
        ("QS", "not in your hand"),
        ("9H", "you may play J♠"),
        ("JS 3S", "one card"),
        ("JS JS", "once"),
    ],
)
def test_why_not_refuses_what_could_not_be_played(instead, why):
    with pytest.raises(IllegalMove, match=why):
        hint(view_of(*LEAD), cards(instead))


def checked(view, instead=None):
    adviser = Adviser(view)
    text, _, pair = adviser.why_not(instead) if instead else adviser.explanation
    return list(claims.check(text, claims.Case(pair, deals=128)))


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *((PRESETS[name], 4) for name in ("standard", "omnibus", "spot", "hooligan", "partners")),
        (PRESETS["black-maria"], 3),
        (Rules(sun=True, clean_bonus=True, moon="best", pass_size=1), 6),
        (Rules(moon="none"), 5),
    ],
)
def test_no_sentence_is_false_under_any_rules(rules, players):
    rng = Random(players)
    for moves in 0, 14, 22, 30, 38, 46:
        deal = random_deal(rng, players, rules, moves)
        view = deal.view(deal.waiting_on[0])
        assert [each for each in checked(view, [rng.choice(view.legal)]) if not each[2]] == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Keep the 8♠ to guard the Q♠: you need something low to play when spades are led.",
        "Make a void in spades, so that you can discard when they are led.",
        "Duck high: the K♠ loses this trick too, and saves the 3♠.",
        "Play the 8♠ and you take the queen about 60% of the time; play the K♠ and it is 2%.",
        "Play the 8♠, for luck.",
    ],
)
def test_the_check_of_sentences_can_fail(sentence):
    adviser = Adviser(made_up("KS 8S 3S", "9S", left=9, unplayed=cards("QS AS")))
    pair = replace(adviser.against(cards("KS")), best=adviser.against(cards("8S")).other)
    ((_, _, is_true),) = claims.check(sentence, claims.Case(pair, deals=64))
    assert not is_true
