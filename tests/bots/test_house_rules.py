"""The bots understand the rules in force. No guard decides these positions."""

from random import Random

import pytest

from cardtable.bots import make_bot
from cardtable.engine.bits import to_mask
from cardtable.engine.knowledge import from_view
from cardtable.hearts import Rules
from cardtable.search.guards import sound_cards
from tests.positions import position
from tests.support import cards

POSITIONS = 10
pytestmark = pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])


def played(level, rules, holding, trick, **options):
    """The bot's cards in several positions of one kind, in which no moon is on."""
    rng, bot, chosen = Random(1), make_bot(level, 64), []
    for _ in range(POSITIONS):
        deal = position(rng, holding, trick, rules=rules, such=_is_moon_off, **options)
        view = deal.view(*deal.waiting_on)
        assert sound_cards(from_view(view)) == to_mask(view.legal)
        chosen.append(bot.choose_card(view).code)
    return chosen


def _is_moon_off(deal):
    takers = {deal.rules.team(seat) for seat, points in enumerate(deal.points) if points > 0}
    return len(takers) > 1


def test_the_queen_goes_on_a_rivals_trick_and_not_on_a_partners(level):
    rules, holding = Rules(partners=True, target=1000), "QS 4S 3S 9C 8C"
    assert "QS" not in played(level, rules, holding, "5D KD 4D")
    assert played(level, rules, "QS 9C 8C", "KD 5D 4D").count("QS") >= POSITIONS - 1


def test_the_king_of_spades_is_feared_in_black_maria(level):
    rules = Rules(values={"KS": 10, "AS": 7}, moon="none", target=1000)
    ducks = played(level, rules, "KS 4S 3S 2S", "9S 5S", left=9, players=3, unplayed=cards("AS"))
    assert ducks.count("KS") <= 1
    discards = played(level, rules, "KS AC 9C 3C 2H", "9D 5D", players=3, unplayed=cards("2S 3S"))
    assert discards.count("KS") >= POSITIONS - 1


def test_the_seven_of_clubs_is_given_away_in_hooligan(level):
    rules = Rules.preset("hooligan", target=1000)
    discards = played(level, rules, "7C JS 9S 2S 2H", "JD 4D 3D", unplayed=cards("3C 4C 5C 6C"))
    assert discards.count("7C") >= POSITIONS - 1


def test_the_bonus_card_is_taken_in_hooligan(level):
    rules = Rules.preset("hooligan", target=1000)
    chosen = played(level, rules, "AD 3D", "5D TD 8D", left=5, unplayed=cards("2D"))
    assert chosen.count("AD") >= POSITIONS - 1
