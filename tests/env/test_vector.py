"""The registered environment, alone and as a vector."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import cardtable.env
from cardtable import IllegalMove
from cardtable.env.vector import SoloVectorEnv
from cardtable.hearts import Rules

ID = "cardtable/Hearts-v0"
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def test_gymnasium_makes_and_accepts_it():
    env = gymnasium.make(ID, opponents="easy", rules="standard").unwrapped
    assert isinstance(env, cardtable.env.SoloEnv)
    check_env(env)


def trace(env):
    """All about 35 steps that does not depend on the cards. Table 1 is illegal at the third."""
    seen, info = env.reset(seed=1)
    rows = []
    for step in range(35):
        actions = seen["action_mask"].argmax(axis=1)
        if step == 2:
            actions[1] = seen["action_mask"][1].argmin()
        seen, rewards, ended, truncated, info = env.step(actions)
        assert seen in env.observation_space
        scored = info.get("_score", np.zeros(3, bool))
        assert (rewards[scored] == 26 / 4 - info.get("score", rewards)[scored]).all()
        held, masks = seen["observation"][:, :52].sum(axis=1), seen["action_mask"].any(axis=1)
        flags = {key: value for key, value in info.items() if key != "score"}
        rows.append((held, masks, rewards[~scored], ended, truncated, flags))
    return rows


def test_the_vector_behaves_as_gymnasiums_own_does():
    options = {"opponents": ["random", "easy", "hard"], "rules": Rules(moon="none")}
    ours = gymnasium.make_vec(ID, 3, **options)
    theirs = gymnasium.make_vec(ID, 3, vectorization_mode="sync", **options)
    assert isinstance(ours, SoloVectorEnv)
    assert (ours.observation_space, ours.action_space, ours.metadata["autoreset_mode"]) == (
        theirs.observation_space,
        theirs.action_space,
        theirs.metadata["autoreset_mode"],
    )
    np.testing.assert_equal(trace(ours), trace(theirs))


def test_wrappers_count_its_episodes_and_a_seed_repeats_them():
    def episodes():
        vector = gymnasium.make_vec(ID, 4, opponents="random", players=3)
        env, found = DictInfoToList(RecordEpisodeStatistics(vector)), []
        env.reset(seed=1)
        for _ in range(41):
            infos = env.step(vector.action_masks().argmax(axis=1))[4]
            found += [(it["episode"]["l"], it["episode"]["r"]) for it in infos if "score" in it]
        return found

    found = episodes()
    assert [length for length, _ in found] == [3 + 17] * 8 and found == episodes()


def test_what_a_vector_cannot_do_is_refused():
    env = gymnasium.make_vec(ID, 2, opponents="easy")
    with pytest.raises(IllegalMove, match="call reset"):
        env.step([0, 0])
    with pytest.raises(ValueError, match="vectorization_mode"):
        env.reset(options={"deal": "N:- - - -"})
    env.reset()
    with pytest.raises(IllegalMove, match="from 0 to 51"):
        env.step([0, 52])
