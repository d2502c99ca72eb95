"""The opponents of a batch, beside the levels themselves."""

from random import Random

import numpy as np
import pytest

from cardtable.bots import make_bot
from cardtable.engine.bits import to_cards, to_mask
from cardtable.engine.knowledge import equals
from cardtable.engine.rng import new_stream
from cardtable.engine.state import to_records
from cardtable.env import ACTIONS, BatchEnv
from cardtable.env.opponents import opponent_for
from cardtable.hearts import Rules
from tests.engine.states import state_of
from tests.variants import random_moves, random_table, rare_deal


def choices_beside(level, rules, players, rng):
    """At each move of a deal: its state, the batch's card, and the level's own cards."""
    opponent, bot = opponent_for(level, rules, players), make_bot(level)
    deal, passes = rare_deal(rng, players, rules)
    for seat, _ in random_moves(deal, passes, rng):
        state, view, card = state_of(deal), deal.view(seat), np.zeros(1, np.int64)
        opponent(to_records(state), np.zeros(1, np.int64), new_stream(1), card)
        own = bot.choose_pass(view) if deal.is_passing else [bot.choose_card(view)]
        assert ACTIONS[card[0]] in view.legal
        yield state, int(card[0]), own


def test_easy_in_a_batch_is_easy():
    rng = Random(1)
    for _ in range(40):
        for state, card, own in choices_beside("easy", *random_table(rng), rng):
            assert ACTIONS[card] == own[-1], to_cards(state.hands[state.turn])


def test_hard_in_a_batch_is_hard_but_for_its_guards_and_cards_that_cannot_matter():
    rng, agreed = Random(1), []
    for _ in range(4):
        for state, card, own in choices_beside("hard", Rules(), 4, rng):
            alike = equals(state, min(card, ACTIONS.index(own[0])))
            agreed.append(ACTIONS[card] in own or not (1 << card | to_mask(own)) & ~alike)
    assert np.mean(agreed) > 0.9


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
    level = ["random", "easy", "hard"][seed % 3]
    rewards = mean_reward(level, rules, players)
    assert rewards.any() and abs(rewards.sum()) < 1e-3
    assert (rewards == mean_reward(level, rules, players)).all()


def test_partners_both_get_the_teams_reward():
    ours, theirs, partners, _ = mean_reward("easy", Rules.preset("partners"))
    assert ours == partners == -theirs != 0
