"""Train from nothing, or go on from the last checkpoint."""

import time
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from cardtable.bots import belief, network
from training.belief import BeliefLearner
from training.course import Course
from training.policy import PolicyLearner


def train(
    deals: Annotated[
        int, Option(min=0, help="Deals for the policy and the critic; 0 keeps the shipped ones.")
    ] = 14_000_000,
    belief_deals: Annotated[int, Option(min=1, help="Deals for the belief.")] = 200_000,
    tables: Annotated[int, Option(min=8, help="Tables in play at once.")] = 16_384,
    rate: Annotated[float, Option(min=0, help="The policy's peak learning rate.")] = 2e-3,
    minutes: Annotated[float, Option(help="Stop at a checkpoint after this long.")] = float("inf"),
    folder: Annotated[Path, Option(help="Where checkpoints and weights go.")] = Path("build/train"),
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Train the policy and the critic by self-play, and then the belief on the policy's play."""
    deadline = time.monotonic() + 60 * minutes
    folder.mkdir(parents=True, exist_ok=True)
    policy = folder / network.WEIGHTS.name if deals else network.WEIGHTS
    if deals:
        course = Course(deals, rate, folder / "checkpoint.pt", policy)
        if not course.follow(lambda played: PolicyLearner(tables, seed + played), deadline):
            return
    course = Course(
        belief_deals, BeliefLearner.RATE, folder / "belief.pt", folder / belief.WEIGHTS.name
    )
    course.follow(lambda played: BeliefLearner(policy, seed + played), deadline)


if __name__ == "__main__":
    typer.run(train)
