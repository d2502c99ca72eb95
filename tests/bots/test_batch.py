"""A quick level makes the same choices in Python and in kernels, from its view alone."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from cardtable.bots import batch
from cardtable.bots.levels import QUICK, QUICK_LEVELS, level_class
from cardtable.bots.quick import QuickBot
from cardtable.bots.turn import luck_of
from cardtable.engine.bits import CARDS
from cardtable.engine.knowledge import from_view
from cardtable.engine.state import to_records
from cardtable.hearts import Match
from cardtable.model.weights import CLASSIC, folder_for
from cardtable.runtime.kernels.jit import jitable
from tests.engine.states import state_of
from tests.support import move_at_random, random_deal
from tests.variants import random_table

FIRST, ANY = np.array([0]), np.array([-1])


@pytest.fixture(scope="module")
def turns():
    """Deals and views from all kinds of table, early and late in a match."""
    rng, turns = Random(1), []
    for seed in range(30):
        rules, players = random_table(rng)
        totals = [rng.randrange(rules.target or 50) for _ in range(players)]
        totals = [totals[rules.team(seat)[0]] for seat in range(players)]
        match = Match(rules, players, seed=seed, totals=totals)
        while match.waiting_on:
            turns.append((match.deal.copy(), match.view(match.waiting_on[0])))
            move_at_random(match.deal, rng)
    rng.shuffle(turns)
    return turns


@pytest.mark.parametrize("level", [*map(level_class, QUICK_LEVELS)])
def test_kernels_choose_as_python_does_whatever_else_is_in_the_batch(turns, level, monkeypatch):
    monkeypatch.setattr(QUICK, "is_loaded", False)
    views = [view for _, view in turns]
    expected = level.choose_all(views)
    for size in 1, 7, 500:
        parts = (views[at : at + size] for at in range(0, len(views), size))
        assert [cards for part in parts for cards in batch.choose_all(level, part)] == expected
    for (deal, view), cards in zip(turns, expected, strict=True):
        if view.ask == "play":
            whole, weights = state_of(deal), folder_for(view.rules, view.players)
            whole.totals[: view.players] = view.totals
            seeds = np.array([view.seed])
            (card,) = batch.choose_rows(level, weights, to_records(whole), FIRST, ANY, seeds)
            assert (CARDS[card],) == cards


@pytest.mark.parametrize("level", [*map(level_class, ["random", "easy", "medium"])])
def test_a_level_keeps_to_the_legal_cards_of_a_view_that_was_made_by_hand(
    turns, level, monkeypatch
):
    monkeypatch.setattr(QUICK, "is_loaded", False)
    views = [
        replace(it, legal=it.legal[1:]) for _, it in turns if it.ask == "play" and it.legal[2:]
    ]
    for chosen in level.choose_all(views), batch.choose_all(level, views):
        assert all(card in view.legal for (card,), view in zip(chosen, views, strict=True))


@jitable
def _peek(state, turn):
    hidden = 0
    for seat in range(state.players):
        hidden |= state.hands[seat] | state.passed[seat]
    return hidden


def test_a_level_in_a_batch_is_shown_no_card_that_its_view_lacks():
    class Peeker(QuickBot):
        choose = staticmethod(_peek)

    for moves in 2, 4, 8:
        deal = random_deal(Random(moves), moves=moves)
        view, whole = deal.view(deal.waiting_on[0]), to_records(state_of(deal))
        (seen,) = batch.choose_rows(Peeker, CLASSIC, whole, FIRST, ANY, FIRST)
        assert len(view.legal) > 1 or moves == 4
        assert len(view.legal) == 1 or seen == _peek(from_view(view), None)


def test_luck_is_even_over_seeds_in_a_row_and_fresh_for_each_pick():
    state = from_view(Match(seed=1).view(0))
    first = np.array([luck_of(state, seed) for seed in range(5000)])
    state.passed[0] = 1
    second = np.array([luck_of(state, seed) for seed in range(5000)])
    assert np.histogram(first, 5, (0, 1))[0] == pytest.approx([1000] * 5, abs=100)
    assert abs(np.corrcoef([first[1:], first[:-1], second[1:]]) - np.eye(3)).max() < 0.05
