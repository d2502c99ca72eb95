from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from cardtable import IllegalMove
from cardtable.bots import make_bot
from cardtable.bots.levels import QUICK, QUICK_LEVELS
from cardtable.env import ACTIONS, SoloEnv
from cardtable.hearts import Rules
from tests.variants import random_table


def episode(env, seed):
    """Every step's results, with the highest legal action taken each time."""
    steps = [(env.reset(seed=seed)[0], 0, False)]
    while not steps[-1][2]:
        assert (env.action_masks() == steps[-1][0]["action_mask"]).all()
        steps.append(env.step(np.flatnonzero(env.action_masks())[-1]))
    return steps[1:]


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize(("preset", "players"), [("house", 4), ("black-maria", 3), ("spot", 6)])
def test_gymnasium_accepts_it(preset, players):
    check_env(SoloEnv(rules=Rules.preset(preset), players=players, render_mode="ansi"))


@pytest.mark.parametrize("seed", range(12))
def test_an_episode_is_one_hand_under_any_rules(seed):
    rules, players = random_table(Random(seed))
    env = SoloEnv("random", rules, players)
    steps = episode(env, seed)
    assert len(steps) - 52 // players in (0, rules.pass_size)
    assert all(seen in env.observation_space for seen, *_ in steps)
    assert not any(reward for _, reward, *_ in steps[:-1])
    env.reset(seed=seed)
    _, forfeit, is_over, _, info = env.step(env.action_masks().argmin())
    assert (is_over, info) == (True, {"illegal": True}) and forfeit < steps[-1][1]


@pytest.mark.parametrize("seed", range(15))
def test_kernels_give_the_episode_that_the_referee_does(seed, monkeypatch):
    rules, players = random_table(Random(seed))
    env = SoloEnv((QUICK_LEVELS * 2)[seed % 5 :][: players - 1], rules, players, render_mode="ansi")

    def played(is_loaded):
        monkeypatch.setattr(QUICK, "is_loaded", is_loaded)
        env.reset(seed=seed)
        shown = [env.render()]
        for _ in range(6):
            env.step(env.action_masks().argmax())
            shown.append(env.render())
        return shown, episode(env, seed)

    monkeypatch.setattr(QUICK, "would_have_saved", lambda seconds: None)
    refereed = played(is_loaded=False)
    monkeypatch.setattr("cardtable.env.solo.RefereedEpisode", None)
    np.testing.assert_equal(played(is_loaded=True), refereed)


def test_the_reward_is_the_mean_score_less_our_own():
    *_, (_, reward, _, truncated, info) = episode(SoloEnv("easy", Rules(moon="none")), 1)
    assert (reward, truncated) == (26 / 4 - info["score"], False)


def test_a_player_of_ones_own_may_be_the_opponent():
    class Counting(type(make_bot("easy"))):
        seats = ()

        def choose_card(self, view):
            self.seats += (view.seat,)
            return super().choose_card(view)

    episode(SoloEnv(opponent := Counting()), 1)
    assert sorted(opponent.seats) == [1] * 13 + [2] * 13 + [3] * 13
    episode(SoloEnv(["easy", opponent := Counting(), "random"]), 1)
    assert opponent.seats == (2,) * 13
    with pytest.raises(ValueError, match="4 players need 3 opponents, not 2"):
        SoloEnv(["easy", "hard"])


def test_a_card_cannot_be_picked_twice_and_a_finished_episode_takes_no_step():
    env = SoloEnv("random")
    first = env.reset(seed=np.int64(1))[0]["action_mask"].argmax()
    with pytest.raises(IllegalMove, match="from 0 to 51"):
        env.step(ACTIONS[first])
    assert not env.step(first)[0]["action_mask"][first]
    assert env.step(first)[4] == {"illegal": True}
    with pytest.raises(IllegalMove, match="call reset"):
        env.step(first)
