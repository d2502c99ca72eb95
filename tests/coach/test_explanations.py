"""Every kind of sentence, from outcomes that are made up so that its figures are known."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from cardtable.cards import short_name
from cardtable.coach import hint
from cardtable.coach.explanations import explain_best
from cardtable.engine.bits import to_mask
from cardtable.hearts import Deal, Rules
from cardtable.hearts.rules import PRESETS
from cardtable.search.estimates import Analysis, Estimate
from cardtable.search.outcomes import Outcomes
from tests.positions import position
from tests.support import cards, random_deal

DEALS = 1000
LATE = (60, 80, 90, 70)


def happens(chance):
    return np.arange(DEALS) < round(chance * DEALS)


def choice(names, points, *, takes=None, wins=None, **chances):
    """`takes` and `wins` say how often some cards are taken, and win a trick."""

    def piles(shares):
        masks = (to_mask(cards(held)) * happens(share) for held, share in (shares or {}).items())
        return sum(masks, np.zeros(DEALS, np.int64))

    events = ("moon", "moon_against", "ends", "thrown")
    figures = {name: happens(chances.get(name, 0)) * 1.0 for name in events}
    figures |= {name: np.full(DEALS, chances.get(name, 0.25)) for name in ("win", "rival")}
    noise = np.random.default_rng(to_mask(cards(names))).normal(0, 2, DEALS)
    outcomes = Outcomes(
        points=points + noise - noise.mean(), taken=piles(takes), own_tricks=piles(wins), **figures
    )
    return Estimate(tuple(cards(names)), to_mask(cards(names)), outcomes, outcomes)


def view_of(holding, trick="", **changes):
    """The rules and the totals may be changed: the outcomes are made up anyway."""
    deal = position(Random(1), holding, trick, left=9, unplayed=cards("QS 9S TS 5S 4D 9D 9C"))
    return replace(deal.view(*deal.waiting_on), **changes)


def passing():
    hands = [
        "AS QS 4S KH 9H 3H JD 8D 2D KD 9D 7D 5C",
        "2C 3C 4C 6C 7C 8C 9C TC JC QC KC AC 3D",
        "4D 5D 6D TD QD AD 2H 4H 5H 6H 7H 8H TH",
        "JH QH AH 2S 3S 5S 6S 7S 8S 9S TS JS KS",
    ]
    return Deal(map(cards, hands), pass_offset=1).view(0)


SPADES = ("KS 8S", "4S")
CASES = {
    "the queen, in this trick": (
        lambda: view_of(*SPADES),
        [
            choice("8S", 3, takes={"QS": 0.04}, wins={"8S": 0.1}),
            choice("KS", 7, takes={"QS": 0.31, "2H": 0.2}, wins={"KS": 0.8}),
        ],
        "Play the 8♠ and you take the queen 4% of the time; play the K♠ and it is 31%."
        " The K♠ takes this trick 80% of the time, the 8♠ 10%.",
    ),
    "hearts outweigh the queen": (
        lambda: view_of(*SPADES),
        [
            choice("8S", 3, takes={"QS": 0.04, "2H": 0.5}),
            choice("KS", 7, takes={"QS": 0.1, "2H 3H 4H": 1}, wins={"KS": 1}),
        ],
        "Play the 8♠ and you take 0.5 hearts on average; play the K♠ and it is 3.0."
        " The K♠ takes this trick, and the 8♠ does not.",
    ),
    "a card that wins later, with a partner": (
        lambda: view_of(*SPADES, rules=PRESETS["partners"]),
        [choice("KS", 3), choice("8S", 7, takes={"QS": 0.3}, wins={"KS": 0.64})],
        "Play the K♠ and you two take the queen 0% of the time; play the 8♠ and it is 30%."
        " Get rid of the K♠ now: if you keep it, it wins a later trick 64% of the time.",
    ),
    "a guard": (
        lambda: view_of("KS 8S 7D"),
        [choice("7D", 3), choice("8S", 5, takes={"QS": 0.2})],
        "Lead the 7♦ and you take the queen 0% of the time; lead the 8♠ and it is 20%."
        " You need the 8♠ to guard the K♠.",
    ),
    "a void, and no single risk": (
        lambda: view_of("7D 8S 3S"),
        [choice("7D", 3), choice("8S", 5)],
        "Lead the 7♦ and you can expect 3.0 points; lead the 8♠ and it is 5.0."
        " That leaves you no diamonds. You can discard when they are led.",
    ),
    "driving out the queen": (
        lambda: view_of("7D 8S 3S"),
        [choice("8S", 3), choice("7D", 5, takes={"QS": 0.1})],
        "Lead the 8♠ and you take the queen 0% of the time; lead the 7♦ and it is 10%."
        " Leading spades drives out the queen, and you hold no spade that can catch her.",
    ),
    "a low card, and a card with a value of its own": (
        lambda: view_of("7D 2D", "TD", rules=PRESETS["hooligan"]),
        [choice("7D", 3, wins={"2D": 0.02}), choice("2D", 5, takes={"7C": 0.3})],
        "Play the 7♦ and you take the 7♣ (worth 7) 0% of the time; play the 2♦ and it is 30%."
        " Save the 2♦ for ducking: it wins a later trick 2% of the time.",
    ),
    "a bonus card": (
        lambda: view_of("AD 2D", "JD", rules=Rules(jack=True)),
        [choice("AD", -4, takes={"JD": 1}, wins={"AD": 1}), choice("2D", 5)],
        "Play the A♦ and you take the J♦ (worth -10) 100% of the time; play the 2♦ and it is 0%."
        " The A♦ takes this trick, and the 2♦ does not.",
    ),
    "hearts with other values": (
        lambda: view_of(*SPADES, rules=PRESETS["spot"]),
        [choice("8S", 13, takes={"2H": 1}), choice("KS", 25, takes={"AH": 1})],
        "Play the 8♠ and you take 2.0 points in hearts on average; play the K♠ and it is 14.0.",
    ),
    "the clean bonus": (
        lambda: view_of(*SPADES, rules=Rules(clean_bonus=True)),
        [choice("8S", 1, takes={"2C": 0.4}), choice("KS", 4, takes={"2C": 1})],
        "Play the 8♠ and you earn the bonus for taking no trick 60% of the time; play the K♠ and"
        " it is 0%.",
    ),
    "a moon": (
        lambda: view_of(*SPADES),
        [choice("8S", -2, moon=0.6, wins={"KS": 0.9}), choice("KS", 9, moon=0.1)],
        "Play the 8♠ and you shoot the moon 60% of the time; play the K♠ and it is 10%. Keep"
        " the K♠: it wins a later trick 90% of the time. In the expected points, a moon of yours"
        " counts as -13.",
    ),
    "a moon against": (
        lambda: view_of(*SPADES),
        [choice("KS", 4, wins={"KS": 1}), choice("8S", 9, moon_against=0.7)],
        "Play the K♠ and an opponent shoots the moon 0% of the time; play the 8♠ and it is 70%. The"
        " K♠ takes this trick, and the 8♠ does not. In the expected points, an opponent's moon"
        " counts as 13.",
    ),
    "points taken for the match": (
        lambda: view_of(*SPADES, totals=LATE),
        [choice("KS", 15, win=0.4, ends=0.1), choice("8S", 3, win=0.1, ends=0.9)],
        "Play the K♠ and you win the match 40% of the time; play the 8♠ and it is 10%. This deal"
        " then ends the match 10% of the time, against 90%. That is worth taking 12.0 more points.",
    ),
    "points for a rival": (
        lambda: view_of(*SPADES, totals=LATE),
        [choice("KS", 3, win=0.4, rival=12.0), choice("8S", 3, win=0.3, rival=2.0)],
        "Play the K♠ and you win the match 40% of the time; play the 8♠ and it is 30%."
        " Your closest rival then scores 12.0, against 2.0.",
    ),
    "points and the match agree": (
        lambda: view_of(*SPADES, totals=LATE),
        [choice("KS", 3, win=0.4), choice("8S", 9, win=0.2, takes={"QS": 0.5})],
        "Play the K♠ and you take the queen 0% of the time; play the 8♠ and it is 50%."
        " Save the 8♠ for ducking: it wins a later trick 0% of the time."
        " Your chance of the match is 40% against 20%.",
    ),
    "level, and a third that is not": (
        lambda: view_of("KS 8S 3S", "4S"),
        [choice("3S", 3), choice("8S", 3.1), choice("KS", 7, takes={"QS": 0.3})],
        "The 3♠ and the 8♠ are about level (3.0 and 3.1 expected points)."
        " Play the 3♠ and you take the queen 0% of the time; play the K♠ and it is 30%.",
    ),
    "level, with the queen in doubt": (
        lambda: view_of(*SPADES),
        [choice("8S", 3, takes={"QS": 0.22}), choice("KS", 3, takes={"QS": 0.2})],
        "The 8♠ and the K♠ are about level (3.0 and 3.0 expected points)."
        " Either way, you take the queen 20% to 22% of the time.",
    ),
    "a safe place for the queen": (
        lambda: view_of("QS 8S", "KS"),
        [choice("QS", 3), choice("8S", 7, takes={"QS": 0.3})],
        "Play the Q♠ and you take the queen 0% of the time; play the 8♠ and it is 30%."
        " This is your chance to be rid of the Q♠, in a trick that you cannot win.",
    ),
    "level for the match": (
        lambda: view_of(*SPADES, totals=LATE),
        [choice("8S", 3, win=0.41), choice("KS", 3, win=0.409)],
        "The 8♠ and the K♠ are about level (41% and 41% for the match).",
    ),
    "a pass names only the cards that differ": (
        passing,
        [choice("AS KH 5C", 5), choice("AS KH KD", 7, takes={"2H": 1})],
        "Pass the 5♣ and you take 0.0 hearts on average; pass the K♦ and it is 1.0. That leaves you"
        " no clubs. Unless you are passed some, you can discard when they are led.",
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_a_sentence_states_the_figures_behind_it(kind):
    view, ranked, sentences = CASES[kind]
    assert explain_best(Analysis(view()), ranked) == sentences


def test_equal_cards_are_called_equals():
    assert hint(view_of("8D 7D", "TD")).reason.startswith("The 7♦ and 8♦ are equals")


def test_a_hint_s_sentence_agrees_with_its_options():
    events = {"take the queen": "queen", "shoot the moon": "moon", "win the match": "win"}
    pattern = rf"(\S+) and you ({'|'.join(events)}) (\d+%) .*?; .*? (\S+) and it is (\d+%)"
    rng, checked = Random(2), 0
    while checked < 5:
        deal = random_deal(rng, moves=rng.randrange(24, 40))
        advice = hint(deal.view(*deal.waiting_on, totals=rng.choice([(), LATE])))
        options = {short_name(option.cards[0]): option for option in advice.options}
        for best, event, chance, other, instead in re.findall(pattern, advice.reason):
            assert options[best] == advice.options[0]
            stated = [f"{getattr(options[card], events[event]):.0%}" for card in (best, other)]
            assert stated == [chance, instead]
            checked += 1
