"""A learner's steps a second, observations included: our environments beside OpenSpiel's."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np
from open_spiel.python import rl_environment

from cardtable.bots.levels import QUICK
from cardtable.env import BatchEnv, HeartsEnv, SoloEnv
from cardtable.hearts import Rules

ROUNDS = 5
TABLES = 1024
RULES = Rules.preset("standard")


def open_spiel() -> int:
    env, rng, steps = rl_environment.Environment("hearts"), Random(1), 0
    for _ in range(10):
        step = env.reset()
        while not step.last():
            seen = step.observations
            step = env.step([rng.choice(seen["legal_actions"][seen["current_player"]])])
            steps += 1
    return steps


def batch(opponents: str | None, steps: int) -> int:
    env, rng = BatchEnv(TABLES, RULES, opponents=opponents), np.random.default_rng(1)
    step = env.reset(seed=1)
    for _ in range(steps):
        step = env.step(
            (rng.random((TABLES, 52), np.float32) + 2 * step.action_mask).argmax(axis=1)
        )
    return steps * TABLES


def petting_zoo() -> int:
    env, rng, steps = HeartsEnv(RULES), Random(1), 0
    for seed in range(30):
        env.reset(seed=seed)
        while not (last := env.last())[2]:
            env.step(rng.choice(np.flatnonzero(last[0]["action_mask"])))
            steps += 1
    return steps


def solo() -> int:
    env, rng, steps = SoloEnv("hard", RULES), Random(1), 0
    for seed in range(200):
        (seen, _), is_over = env.reset(seed=seed), False
        while not is_over:
            seen, _, is_over, _, _ = env.step(rng.choice(np.flatnonzero(seen["action_mask"])))
            steps += 1
    return steps


def speed(run: Callable[[], int]) -> float:
    began = time.process_time()
    return run() / (time.process_time() - began)


def main() -> None:
    QUICK.wait()  # As after the first second of a long run.
    sides = {
        "OpenSpiel's rl_environment": open_spiel,
        "BatchEnv": partial(batch, None, 256),
        "BatchEnv, against easy": partial(batch, "easy", 128),
        "BatchEnv, against hard": partial(batch, "hard", 64),
        "HeartsEnv": petting_zoo,
        "SoloEnv, against hard": solo,
    }
    rounds = [[speed(run) for run in sides.values()] for _ in range(1 + ROUNDS)]
    speeds = np.median(rounds[1:], axis=0)  # The first round loads and compiles.
    for name, each in zip(sides, speeds, strict=True):
        print(f"{name:28} {each:10,.0f} steps a second  {each / speeds[0]:6.1f} ×")


if __name__ == "__main__":
    main()
