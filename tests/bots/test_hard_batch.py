from random import Random

import numpy as np
import pytest

from cardtable.bots import hard_batch
from cardtable.bots.hard import HardBot
from cardtable.hearts import Match
from cardtable.search.steps import score
from tests.support import move_at_random
from tests.variants import random_table


@pytest.fixture(scope="module")
def choices():
    """Views from all kinds of table, early and late in a match, and what `hard` does with each."""
    rng, bot, views = Random(1), HardBot(), []
    for seed in range(40):
        rules, players = random_table(rng)
        totals = [rng.randrange(rules.target or 50) for _ in range(players)]
        match = Match(
            rules,
            players,
            seed=seed,
            totals=[totals[rules.team(seat)[0]] for seat in range(players)],
        )
        while match.waiting_on:
            views += map(match.view, match.waiting_on)
            move_at_random(match.deal, rng)
    rng.shuffle(views)
    return views, [
        tuple(bot.choose_pass(view)) if view.ask == "pass" else (bot.choose_card(view),)
        for view in views
    ]


@pytest.mark.parametrize("size", [1, 7, 500])
def test_it_chooses_as_hard_does_whatever_else_is_in_the_batch(choices, size):
    views, expected = choices
    batches = (views[at : at + size] for at in range(0, len(views), size))
    assert [cards for batch in batches for cards in hard_batch.choose_all(batch)] == expected


@pytest.mark.parametrize(("close_call", "is_same"), [(0.2, True), (1e-9, False)])
def test_rounding_cannot_decide_a_close_call(choices, monkeypatch, close_call, is_same):
    rng = np.random.default_rng(1)

    def rounded_badly(*arguments):
        scored = score(*arguments)
        return scored._replace(logits=scored.logits + rng.uniform(0, 0.1, len(scored.logits)))

    monkeypatch.setattr(hard_batch, "score", rounded_badly)
    monkeypatch.setattr(hard_batch, "CLOSE_CALL", close_call)
    views, expected = choices
    assert (hard_batch.choose_all(views) == expected) == is_same
