"""The learning environments keep PettingZoo's contract, the rules, and their layout."""

import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from cardtable import IllegalMove
from cardtable.env import OBSERVATION_SIZE, BatchEnv, HeartsEnv, SoloEnv, observe
from cardtable.hearts import Rules


def any_actions(step, rng):
    return (rng.random(step.action_mask.shape) + step.action_mask).argmax(axis=1)


@pytest.mark.filterwarnings("ignore:Observation")  # PettingZoo frowns on its own form of mask.
@pytest.mark.parametrize(
    ("players", "preset"), [(3, "house"), (4, "omnibus"), (4, "partners"), (6, "spot")]
)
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


def test_the_state_shows_every_hand():
    env = HeartsEnv(players=3, observation_version=2)
    env.reset(seed=1)
    assert env.state() in env.state_space
    assert env.state().reshape(3, env.observation_size)[:, :52].sum(axis=0).sum() == 51
    assert (env.metadata["name"], HeartsEnv.metadata["name"][-2:]) == ("cardtable_hearts_v2", "v1")


@pytest.mark.parametrize("kind", [HeartsEnv, SoloEnv])
def test_the_human_mode_prints_what_the_ansi_mode_returns(kind, capsys):
    human, ansi, frames = kind(render_mode="human"), kind(render_mode="ansi"), []
    for env in (human, ansi):
        env.reset(seed=1)
    frames.append(ansi.render())
    mask = ansi.action_masks() if kind is SoloEnv else ansi.last()[0]["action_mask"]
    for env in (human, ansi):
        env.step(mask.argmax())
    frames.append(ansi.render())
    assert capsys.readouterr().out == "".join(f"{frame}\n\n" for frame in frames)
    assert "♠" in frames[0] and human.render() is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HeartsEnv({"jack": True}), "rules must be a Rules"),
        (lambda: HeartsEnv(4), "rules must be a Rules"),
        (lambda: HeartsEnv(players="4"), "number of players"),
        (lambda: HeartsEnv(render_mode="rgb_array"), "render_mode"),
        (lambda: HeartsEnv().reset(seed="one"), "seed must be"),
        (lambda: HeartsEnv().observe(0), "the agent must be"),
        (lambda: HeartsEnv(players=6, observation_version=1), "cannot express"),
        (lambda: BatchEnv(2.0), "size"),
        (lambda: BatchEnv(2, {"jack": True}), "rules must be a Rules"),
        (lambda: BatchEnv(2, opponents="expert"), "opponents must be a level below expert"),
        (lambda: SoloEnv(Rules()), "opponents must be a Player"),
        (lambda: observe({"hand": []}), "view must be a View"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_numpy_integers_are_integers():
    step = BatchEnv(np.int64(2), players=np.int32(3)).reset(seed=np.uint8(1))
    assert (step.observation == BatchEnv(2, players=3).reset(seed=1).observation).all()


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
