"""`observe` gives a bot in the arena what the environments gave it in training."""

import shutil
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from cardtable.env import ACTIONS, HeartsEnv, observe
from cardtable.errors import BadInput
from cardtable.hearts import Deal, Match
from tests.outside import ROOT
from tests.variants import random_table


def deal_of(env):
    """The deal that `env` has just dealt. The first plane is the hand."""
    hands = [env.observe(agent)["observation"][:52].nonzero()[0] for agent in env.agents]
    hands = [[ACTIONS[number] for number in hand] for hand in hands]
    return Deal(hands, env.rules, env._state.pass_offset, max(env._state.opener, 0))


@pytest.mark.parametrize("seed", range(16))
def test_a_view_gives_what_the_environment_shows(seed):
    rng, version = Random(seed), None if seed % 2 else 2
    table = random_table(rng) if seed > 3 else ()
    env, picked = HeartsEnv(*table, observation_version=version), []
    env.reset(seed=seed)
    deal = deal_of(env)
    while not deal.is_over:
        seat = env.agents.index(env.agent_selection)
        for other in [seat] if deal.is_passing else range(deal.players):
            seen = observe(deal.view(other), picked, version=version)
            np.testing.assert_equal(seen._asdict(), env.observe(env.agents[other]))
        env.step(action := rng.choice(env.last()[0]["action_mask"].nonzero()[0]))
        picked.append(ACTIONS[action])
        if not deal.is_passing:
            deal.play(seat, picked.pop())
        elif len(picked) == env.rules.pass_size:
            deal.pass_cards(seat, picked)
            picked = []
    assert [env.infos[agent]["score"] for agent in env.agents] == list(
        Match.from_deals([deal]).totals
    )


def test_picks_that_are_no_part_of_a_pass_are_refused():
    view = Match(seed=1).view(0)
    for picked in (view.hand[:3], view.hand[:1] * 2, view.unseen[:1], ["QS"]):
        with pytest.raises(BadInput, match="picked must be"):
            observe(view, picked)


def test_the_example_learns_and_takes_a_seat_in_the_arena(tmp_path):
    """Its whole run is too long for a test, so this asks only that it beats `random`."""
    shutil.copy(ROOT / "examples" / "learner.py", tmp_path)
    program = (
        "import learner; learner.TABLES = 192; learner.train(70)\n"
        "print(learner.compare('learner.py', 'random', deals=20, seed=1, jobs=1).margin)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert float(output.split()[-1]) > 3
