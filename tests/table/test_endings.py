from random import Random

import pytest

from cardtable.engine import sample_deal
from cardtable.hearts import Rules
from cardtable.hearts.replay import positions
from cardtable.hearts.rules import PRESETS
from cardtable.table.endings import has_points_left, is_settled
from tests.support import random_deal


def possible_scores(deal, seat):
    """Over every way for `seat` to play on, while the others play their first legal card."""
    if deal.is_over:
        return {deal.scores}
    (turn,), scores = deal.waiting_on, set()
    for card in deal.legal(turn)[: None if turn == seat else 1]:
        (after := deal.copy()).play(turn, card)
        scores |= possible_scores(after, seat)
    return scores


@pytest.mark.parametrize("rules", [Rules(), PRESETS["spot"], Rules(sun=True, clean_bonus=True)])
def test_no_choice_changes_the_score_of_a_settled_ending(rules):
    rng, with_points = Random(1), 0
    for _ in range(60):
        for deal in list(positions(random_deal(rng, 4, rules, moves=99)))[-17:-5]:
            view = deal.view(*deal.waiting_on)
            if is_settled(view):
                with_points += has_points_left(view)
                for possible in (deal, sample_deal(view, rng)):
                    assert len(possible_scores(possible, view.seat)) == 1
    assert with_points >= 10
