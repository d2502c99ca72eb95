"""The opponents of a batch."""

from random import Random

import numpy as np
import pytest

from cardtable.bots.levels import QUICK_LEVELS
from cardtable.env import BatchEnv
from cardtable.hearts import Rules
from tests.variants import random_table


def mean_reward(opponents, rules=None, players=4):
    """Of a random learner, over two deals at each of 300 tables."""
    env, rng = BatchEnv(300, rules, players, opponents=opponents), np.random.default_rng(1)
    step, rewards = env.reset(seed=1), []
    while len(rewards) < 600:
        assert not step.seat.any() and step.action_mask.any(axis=1).all()
        step = env.step((rng.random((300, 52)) + step.action_mask).argmax(axis=1))
        assert not step.rewards[~step.done].any()
        rewards += list(step.rewards[step.done])
    return np.mean(rewards, axis=0)


def test_stronger_opponents_give_less_reward():
    random, easy, hard = (mean_reward(level)[0] for level in ("random", "easy", "hard"))
    assert abs(random) < 1 and easy < -4 and hard < -4


@pytest.mark.parametrize("seed", range(6))
def test_opponents_play_under_any_rules_and_a_seed_repeats_them(seed):
    rules, players = random_table(Random(seed))
    level = QUICK_LEVELS[seed % 5]
    rewards = mean_reward(level, rules, players)
    assert rewards.any() and abs(rewards.sum()) < 1e-3
    assert (rewards == mean_reward(level, rules, players)).all()


def test_each_seat_may_have_its_own_level():
    _, first, second, third = mean_reward(["easy", "random", "Easy"])
    assert second < -2 and min(first, third) > 2


def test_partners_both_get_the_teams_reward():
    ours, theirs, partners, _ = mean_reward("easy", Rules.preset("partners"))
    assert ours == partners == -theirs != 0
