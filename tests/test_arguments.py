"""What a program may hand the library in place of the exact type."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from cardtable import Card, Deck, Hand, InvalidCard, Suit
from cardtable.bots import make_bot
from cardtable.env import BatchEnv, HeartsEnv, SoloEnv
from cardtable.hearts import Deal, Match, Rules
from cardtable.hearts.record import to_record
from cardtable.seats.protocol import write_request


def written(whole):
    """A record and a request, from calls that are given each of their integers as `whole`."""
    rules = Rules(
        opening="after-dealer", pass_size=whole(1), target=whole(50), values={"KS": whole(9)}
    )
    match = Match(rules, whole(3), seed=whole(3), totals=map(whole, (1, 2, 3)))
    deal = Deal(match.deal.dealt, rules, whole(0), whole(2))
    deal.play(whole(2), deal.legal(2)[0])
    record = json.dumps(to_record([match.deal], [], match.totals))
    return record, write_request(match.view(whole(1))), write_request(deal.view(whole(0)))


@pytest.mark.parametrize("whole", [np.int64, np.uint8])
def test_any_integer_is_a_whole_number(whole):
    assert written(whole) == written(int)
    assert make_bot("expert", whole(8)).name == "expert"


@pytest.mark.parametrize(
    "make",
    [
        Match,
        HeartsEnv,
        lambda rules: Deal(Deck().deal_hands(4), rules),
        lambda rules: SoloEnv("easy", rules),
        lambda rules: BatchEnv(1, rules),
    ],
)
def test_a_presets_name_stands_for_its_rules(make):
    assert make("Omnibus").rules == Rules.preset("omnibus")
    with pytest.raises(ValueError, match="must be one of house"):
        make("omnibuss")
    with pytest.raises(TypeError, match="a Rules or the name of a preset"):
        make({"jack": True})


def test_cards_and_suits_format_as_their_names():
    card = Card.parse("QS")
    assert f"{card:>17}|{card.suit}|{card.suit:7}|{card.suit:02d}" == (
        "  Queen of Spades|Spades|Spades |03"
    )
    assert (str(Suit.CLUBS), json.dumps(card.suit)) == ("Clubs", "3")


def test_a_card_is_found_by_its_name():
    view = Match(hands=[Deck()[at : at + 13] for at in (39, 0, 13, 26)]).view(0)
    hand = Hand(view.hand)
    for cards in (hand, view.hand, view.legal):
        assert ("QS" in cards, "2c" in cards, None in cards) == (True, False, False)
    assert ("2c" in view.unseen, hand.index("QS"), hand.count("QS")) == (True, 2, 1)
    hand.remove("queen of spades")
    assert Card.parse("QS") not in hand
    with pytest.raises(InvalidCard):
        assert "spades" in hand


def test_the_standard_library_shuffles_a_deck():
    deck, twin = Deck(), Deck()
    random.Random(1).shuffle(deck)
    twin.shuffle(random.Random(1))
    assert deck == twin != Deck()
    with pytest.raises(InvalidCard):
        deck[0] = 7


def test_without_the_compiler_python_plays_and_a_batch_says_why_it_cannot():
    code = "from cardtable.env import *; SoloEnv().reset(); print('dealt'); BatchEnv(1).reset()"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.stdout.strip() == b"dealt"
    assert done.stderr.strip().endswith(b"unset NUMBA_DISABLE_JIT")
