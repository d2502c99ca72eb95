"""What the environments show in some seeded deals. It uses only names that release 1.0.0 had."""

import numpy as np

from cardtable.env import BatchEnv, HeartsEnv


def record(rules, players):
    """Observations in sixteenths, masks and rewards: of a batch, and of every seat of a deal."""
    rng, batch, single = (
        np.random.default_rng(1),
        BatchEnv(3, rules, players),
        HeartsEnv(rules, players),
    )
    steps = [batch.reset(seed=1)]
    for _ in range(80):
        steps.append(batch.step((rng.random((3, 52)) + steps[-1].action_mask).argmax(axis=1)))
    single.reset(seed=1)
    seen = []
    while not any(single.terminations.values()):
        seen += [single.observe(agent)["observation"] for agent in single.agents]
        single.step((rng.random(52) + single.last()[0]["action_mask"]).argmax())
    return {
        "batch": 16 * np.array([step.observation for step in steps]),
        "masks": np.array([step.action_mask for step in steps]),
        "rewards": np.array([step.rewards for step in steps]),
        "seats": 16 * np.array(seen),
    }
