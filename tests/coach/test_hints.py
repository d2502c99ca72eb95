import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from cardtable.cards import short_name
from cardtable.coach import hint
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import PACKS, QUEEN_OF_SPADES
from cardtable.hearts.replay import positions
from cardtable.hearts.rules import PRESETS
from tests.known_answers import KINDS, known_answers
from tests.positions import EVERY_RULES, position, redealt
from tests.support import cards, random_deal


@pytest.mark.parametrize("kind", KINDS)
def test_a_hint_knows_the_right_card(kind):
    for deal, right in known_answers(kind, [3, 4, 4, 5]):
        view = deal.view(*deal.waiting_on)
        advice = hint(view)
        assert advice.cards == (right,)
        assert short_name(right) in advice.reason
        assert sorted(option.cards for option in advice.options) == sorted(zip(view.legal))


def test_a_hint_at_the_pass_prices_several_passes_best_first():
    view = random_deal(Random(1)).view(0)
    options = hint(view).options
    assert len({frozenset(option.cards) for option in options}) == len(options) > 1
    assert all(len(set(option.cards) & set(view.hand)) == 3 for option in options)
    assert list(options) == sorted(options, key=lambda option: option.points)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_redealing_the_hidden_cards_changes_no_hint(players):
    rng = Random(players)
    deal = random_deal(rng, players, rng.choice(EVERY_RULES), moves=30)
    (seat,) = deal.waiting_on
    other = redealt(deal, seat, rng)
    assert other.hands != deal.hands
    assert hint(other.view(seat)) == hint(deal.view(seat))


def sure_queen():
    """The last to a trick that holds the queen can take it or duck, and no other point is left."""
    deal = position(
        Random(1),
        "KD 6D",
        "9D QS 5D",
        left=2,
        such=lambda deal: sum(deal.points) == 13 > max(deal.points),
    )
    return deal.view(*deal.waiting_on)


def test_a_sure_queen_costs_thirteen_points():
    view = sure_queen()
    duck, take = hint(view).options
    assert duck.cards + take.cards == tuple(cards("6D KD"))
    assert [each.points - view.points[view.seat] for each in (duck, take)] == [0, 13]
    assert [(each.queen, each.moon, each.ci95) for each in (duck, take)] == [(0, 0, 0), (1, 0, 0)]


def test_the_queen_is_taken_rather_than_lose_the_match():
    view = sure_queen()
    totals = [50, 50, 50, 50]
    totals[view.trick[0].seat], totals[view.trick[1].seat] = 87, 10
    totals = [total - points for total, points in zip(totals, view.points, strict=True)]
    advice = hint(replace(view, totals=tuple(totals)))
    take, duck = advice.options
    assert (take.queen, duck.win) == (1, 0) and take.win > 0


def test_a_queen_that_wins_the_match_is_played():
    def is_open(deal):
        return sum(map(bool, deal.points)) >= 2 and deal.points[deal.waiting_on[0]] < 9

    deal = position(Random(1), "QS AC 3H", "9D 4D 5D", such=is_open)
    seat = deal.waiting_on[0]
    totals = [(20, 90, 80, 70)[(other - seat) % 4] for other in range(4)]
    advice = hint(deal.view(seat, totals=totals))
    assert (advice.cards, advice.options[0].win) == (tuple(cards("QS")), 1)


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *((PRESETS[name], 4) for name in ("spot", "hooligan", "partners")),
        (PRESETS["black-maria"], 3),
        (Rules(sun=True, clean_bonus=True, moon="best", reset_to=50, pass_size=1), 6),
    ],
)
def test_the_last_card_s_figures_are_the_referee_s_under_house_rules(rules, players):
    rng = Random(players)
    deal = random_deal(rng, players, rules, moves=99)
    *_, last, _ = positions(deal)
    (seat,) = last.waiting_on
    (option,) = hint(last.view(seat)).options
    average = sum(map(rules.points, PACKS[players])) / (2 if rules.partners else players)
    margin = sum(deal.scores) / players - deal.scores[seat]
    assert option.points == pytest.approx(average - margin, abs=1e-3)
    assert option.queen == any(QUEEN_OF_SPADES in deal.taken[each] for each in rules.team(seat))
    assert option.moon == (seat in deal.shooters)
    opening = hint(Match(rules, players, seed=1).view(0))
    assert {len(each.cards) for each in opening.options} == {rules.pass_size}


def test_a_forced_card_is_called_forced():
    deal = random_deal(Random(1), moves=4)
    assert hint(deal.view(*deal.waiting_on)).reason == "The 2♣ is your only legal card."


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(BadInput, match="not your turn"):
        hint(random_deal(Random(1), moves=1).view(0))


def test_importing_the_coach_loads_no_numpy():
    code = "import sys, cardtable.coach, cardtable.cli.review; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
