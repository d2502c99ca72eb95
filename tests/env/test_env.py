"""The learning environments keep PettingZoo's contract, the rules, and their layout."""

import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from cardtable import IllegalMove
from cardtable.env import OBSERVATION_SIZE, BatchEnv, HeartsEnv
from cardtable.hearts import Rules


def any_actions(step, rng):
    return (rng.random(step.action_mask.shape) + step.action_mask).argmax(axis=1)


@pytest.mark.filterwarnings("ignore:Observation")  # PettingZoo frowns on its own form of mask.
@pytest.mark.parametrize(("players", "preset"), [(3, "house"), (4, "omnibus"), (5, "basic")])
def test_pettingzoo_accepts_it(players, preset):
    api_test(HeartsEnv(Rules.preset(preset), players), num_cycles=200)
    seed_test(lambda: HeartsEnv(Rules.preset(preset), players))


def test_an_episode_ends_with_scores_and_margins():
    env, outcomes = HeartsEnv(render_mode="ansi"), []
    env.reset(seed=3)
    assert "player_3: " in env.render()
    for _ in env.agent_iter():
        seen, reward, done, _, info = env.last()
        outcomes += [(reward, info["score"])] if done else []
        env.step(None if done else seen["action_mask"].argmax())
    rewards, scores = np.transpose(outcomes)
    assert scores.sum() in (26, 78)
    assert list(rewards) == list(scores.mean() - scores)


def test_an_illegal_action_changes_nothing():
    env = HeartsEnv()
    env.reset(seed=1)
    before = env.observe("player_0")
    for action in (before["action_mask"].argmin(), -1, 52, None, "2C"):
        with pytest.raises(IllegalMove, match="not in the mask of player_0"):
            env.step(action)
    assert (env.observe("player_0")["observation"] == before["observation"]).all()
    assert not env.observe("player_1")["action_mask"].any()


@pytest.mark.parametrize(("players", "moves"), [(3, 60), (4, 64), (5, 65)])
def test_a_batch_plays_whole_deals_and_deals_again(players, moves):
    env, rng = BatchEnv(200, players=players), np.random.default_rng(0)
    step = env.reset(seed=1)
    for move in range(1, moves + 2):
        step = env.step(any_actions(step, rng))
        assert step.observation.shape == (200, OBSERVATION_SIZE)
        assert (step.observation[:, 4 * 52 : 5 * 52] == step.action_mask).all()
        assert (step.done == (move == moves)).all()
        assert step.rewards.any() == (move == moves)
        assert np.abs(step.rewards.sum(axis=1)).max() < 1e-4


def test_a_batch_refuses_a_bad_action_whole():
    env, twin = BatchEnv(3), BatchEnv(3)
    actions = env.reset(seed=1).action_mask.argmax(axis=1)
    wrong = twin.reset(seed=1).action_mask[2].argmin()
    for bad in (wrong, -1, 64 + actions[2]):
        with pytest.raises(IllegalMove, match="table 2"):
            env.step([*actions[:2], bad])
    with pytest.raises(ValueError, match="3 whole numbers"):
        env.step([0.5, 1, 2])
    assert (env.step(actions).observation == twin.step(actions).observation).all()


def test_without_the_extra_the_batch_works_and_the_other_says_what_to_install():
    program = (
        "import sys; sys.modules['pettingzoo'] = None\n"
        "from cardtable.env import BatchEnv; print(BatchEnv.__name__)\n"
        "from cardtable.env import HeartsEnv"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "BatchEnv\n"
    assert 'pip install ".[env]"' in result.stderr
