"""Deals that are weighed by the plays which they explain."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from cardtable.bots import make_bot
from cardtable.engine.bits import NUMBERS, to_cards, to_mask, to_numbers
from cardtable.engine.knowledge import choices, equals, from_view
from cardtable.engine.sampler import log_chances
from cardtable.engine.state import to_records
from cardtable.hearts import Deal, Rules
from cardtable.model import policy
from cardtable.model.belief import believe, load_belief
from cardtable.model.network import load_networks
from cardtable.search.posterior import TEMPERATURE, TRUST, Posterior, resample
from cardtable.search.root import Root
from tests.bots.contests import play_on
from tests.support import random_deal


def test_each_row_is_drawn_as_often_as_its_weight_says_to_within_one():
    rng = np.random.default_rng(1)
    log_weights = 3 * rng.standard_normal(50)
    due = 200 * np.exp(log_weights - np.logaddexp.reduce(log_weights))
    drawn = np.bincount(resample(log_weights - 5000, 200, rng), minlength=50)
    assert abs(drawn - due).max() < 1


def log_likelihood(view, card, weights):
    """By the policy that `hard` runs, from the player's own view."""
    state = from_view(view)
    logits = policy.logits(load_networks(weights), state, choices(state))
    logs = {1 << it: logit for it, logit in zip(to_numbers(choices(state)), logits, strict=True)}
    runs = (equals(state, option) for option in to_numbers(choices(state)))
    run = next(each for each in runs if each >> NUMBERS[card] & 1)
    total = np.logaddexp.reduce(np.array(list(logs.values())) / TEMPERATURE)
    return logs[run & -run] / TEMPERATURE - total - np.log(run.bit_count())


@pytest.mark.parametrize(("preset", "players"), [("standard", 3), ("omnibus", 4), ("basic", 6)])
def test_a_weight_is_what_the_referee_and_the_plain_policy_make_it(preset, players):
    rules = Rules.preset(preset, passing="none")
    deal = random_deal(Random(players), players, rules, moves=29)
    root = Root.of(deal.view(*deal.waiting_on, seed=1))
    posterior, seat = Posterior(root), root.state.turn
    proposals, expected = posterior.propose(6), []
    for row, hands in enumerate(proposals["hands"][:, :players].tolist()):
        dealt = [hand | played for hand, played in zip(hands, root.state.played, strict=False)]
        replay, total = Deal(map(to_cards, dealt), rules), None
        for player, card in deal.plays:
            if player == seat and total is None:
                first = to_records(from_view(replay.view(seat)))
                prior = believe(load_belief(root.weights), first)
                first["hands"][0, :players] = list(map(to_mask, replay.hands))
                (total,) = log_chances(first, seat, prior)
            elif player != seat and total is not None:
                total += log_likelihood(replay.view(player), card, root.weights)
            replay.play(player, card)
        expected.append(TRUST * (total - log_chances(proposals, seat, posterior.belief)[row]))
    assert np.ptp(expected) > 0.5
    assert posterior.log_weights(proposals) == pytest.approx(expected, abs=1e-3)


def test_the_weights_favour_the_true_hands():
    rng, gains = Random(1), []
    for _ in range(40):
        deal = play_on(random_deal(rng), [make_bot("club")] * 4, plays=26)
        posterior = Posterior(Root.of(deal.view(*deal.waiting_on, seed=1)))
        deals = posterior.propose(64)
        deals["hands"][0, :4] = list(map(to_mask, deal.hands))
        truth, *others = posterior.log_weights(deals)
        gains.append(truth - np.mean(others))
    assert np.mean(gains) > 3 * np.std(gains) / len(gains) ** 0.5


def test_deals_are_drawn_by_their_weights():
    deal = play_on(random_deal(Random(2)), [make_bot("club")] * 4, plays=44)
    posterior = Posterior(Root.of(deal.view(*deal.waiting_on, seed=1)))
    proposals, due, proposed = posterior.propose(50_000), Counter(), Counter()
    weights = np.exp(posterior.log_weights(proposals))
    for hands, weight in zip(proposals["hands"].tolist(), weights / weights.sum(), strict=True):
        due[*hands] += weight
        proposed[*hands] += 1 / len(proposals)
    drawn = Counter(map(tuple, posterior.draw(30_000)["hands"].tolist()))
    assert dict(proposed) != pytest.approx(dict(due), abs=0.02)
    assert {hands: drawn[hands] / 30_000 for hands in due} == pytest.approx(dict(due), abs=0.01)
