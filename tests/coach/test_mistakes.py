from random import Random

import numpy as np
import pytest

from cardtable.coach import review
from cardtable.coach.decisions import Decision, decisions
from cardtable.coach.mistakes import judge
from cardtable.engine.state import to_records
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.search.estimates import Analysis
from cardtable.search.rollouts import Rollouts
from tests.known_answers import KINDS, duck_the_queen, known_answers
from tests.positions import position, redealt
from tests.support import cards, move_at_random, random_deal


@pytest.mark.parametrize("kind", KINDS)
def test_the_right_card_is_not_blamed_and_the_worst_is(kind):
    blamed = []
    for deal, right in known_answers(kind, [4] * 8):
        view = deal.view(*deal.waiting_on)
        wrong = min(set(view.legal) - {right})
        assert judge(Decision(view, (right,))).loss == 0
        if (verdict := judge(Decision(view, (wrong,)))).loss:
            blamed.append(verdict.best.cards == (right,))
    # The wrong card is not always dear: a moon may be unlikely, or a queen easy to discard later.
    assert len(blamed) >= 4
    assert all(blamed)


def test_of_two_touching_cards_neither_is_a_mistake():
    deal = position(Random(1), "8D 7D", "9D", left=6)
    view = deal.view(*deal.waiting_on)
    assert [judge(Decision(view, (card,))).loss for card in view.legal] == [0, 0]


def test_the_luckiest_of_many_equal_choices_is_not_called_better(monkeypatch):
    deal, rng = position(Random(1), "AD TD 7D 3D", left=9), np.random.default_rng(1)
    view = deal.view(*deal.waiting_on)

    def play_noise(self, candidates, samples):
        deals = to_records(self._state, len(candidates) * samples).reshape(-1, samples)
        return deals, rng.normal(0, 12, deals.shape)

    monkeypatch.setattr(Rollouts, "play_out", play_noise)
    assert sum(bool(judge(Decision(view, view.legal[:1])).loss) for _ in range(200)) <= 1


def test_a_review_finds_a_blunder_without_hindsight():
    rng = Random(1)
    ((deal, right),) = known_answers(duck_the_queen, [4])
    (seat,), view = deal.waiting_on, deal.view(*deal.waiting_on)
    deal.play(seat, *cards("KD"))
    calls = []
    mistakes = review([deal], seat, progress=lambda *counts: calls.append(counts))
    (blunder,) = (mistake for mistake in mistakes if mistake.view == view)
    assert (blunder.chosen, blunder.better) == (tuple(cards("KD")), (right,))
    assert 9 < blunder.loss < 16
    assert "take the queen" in blunder.reason
    assert mistakes == sorted(mistakes, key=lambda mistake: -mistake.loss)
    assert calls == [(done + 1, len(calls)) for done in range(len(list(decisions([deal], seat))))]

    other = redealt(deal, seat, rng)
    assert other.hands != deal.hands
    while not other.is_over:
        move_at_random(other, rng)
    earlier = [each for each in review([other], seat) if len(each.view.plays) < len(deal.plays)]
    assert earlier == mistakes


def test_decisions_are_the_views_that_the_seat_had_when_it_had_a_choice():
    rng, match, seen = Random(1), Match(Rules.preset("standard", deals=3), 3, seed=1), []
    while not match.is_over:
        if match.deal.is_over:
            match.next_deal()
        if 1 in match.waiting_on[:1] and len((view := match.view(1)).legal) > 1:
            seen.append(vars(view) | {"seed": 0})
        move_at_random(match.deal, rng)
    assert [vars(each.view) for each in decisions(match.deals, 1)] == seen
    second = [view for view in seen if view["deal_number"] == 2]
    assert [vars(each.view) for each in decisions(match.deals, 1, only=2)] == second


@pytest.mark.parametrize(
    ("seat", "only", "why"), [(4, None, "seat"), (-1, 1, "seat"), (0, 2, "deal")]
)
def test_a_seat_or_a_deal_that_is_not_there_is_refused(seat, only, why):
    with pytest.raises(BadInput, match=why):
        review([random_deal(Random(1))], seat, only=only)


def test_choices_that_share_no_deal_are_measured_through_one_that_was_in_all():
    analysis = Analysis(view := random_deal(Random(1)).view(0))
    *_, dropped = analysis.rank(0)
    (late,) = analysis.compare([view.hand[-3:]], 48)
    early = next(each for each in analysis.ranking() if each.cards == dropped.cards)
    assert not set(early.deals) & set(late.deals)
    gap = late.less(early, analysis.cost)
    assert gap.value == pytest.approx(late.mean(analysis.cost) - early.mean(analysis.cost))
    assert gap.error > 0
