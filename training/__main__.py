"""Train one set of weights, or go on from its last checkpoint."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from cardtable.model.weights import BELIEF_FILE, CLASSIC, HOUSE, POLICY_FILE
from training.belief import BeliefLearner
from training.curriculum import classic_table, draw_tables, house_table
from training.policy import PolicyLearner
from training.recipe import save_recipe
from training.schedule import Learner, Schedule


def train(
    house: Annotated[bool, Option("--house", help="Train the set for house rules.")] = False,
    start: Annotated[
        Path | None, Option(help="Start from the set of weights in this folder, not from nothing.")
    ] = None,
    deals: Annotated[
        int, Option(min=0, help="Deals for the policy and the critic; 0 keeps the shipped ones.")
    ] = 14_000_000,
    belief_deals: Annotated[
        int, Option(min=0, help="Deals for the belief; 0 trains none.")
    ] = 200_000,
    tables: Annotated[int, Option(min=8, help="Tables in play at once.")] = 16_384,
    rate: Annotated[float, Option(min=0, help="The policy's peak learning rate.")] = 2e-3,
    minutes: Annotated[float, Option(help="Stop at a checkpoint after this long.")] = float("inf"),
    folder: Annotated[Path, Option(help="Where checkpoints and weights go.")] = Path("build/train"),
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Train the policy and the critic by self-play, and then the belief on the policy's play."""
    deadline, shipped = time.monotonic() + 60 * minutes, HOUSE if house else CLASSIC
    folder /= shipped.name
    folder.mkdir(parents=True, exist_ok=True)
    options = {"deals": deals, "belief_deals": belief_deals, "tables": tables, "rate": rate}
    save_recipe(folder, start if deals else shipped, "training", house=house, seed=seed, **options)
    curriculum = draw_tables(house_table if house else classic_table, seed)
    policy = (folder if deals else shipped) / POLICY_FILE

    def policy_learner(played: int) -> PolicyLearner:
        return PolicyLearner(tables, curriculum, start and start / POLICY_FILE, seed + played)

    def belief_learner(played: int) -> BeliefLearner:
        return BeliefLearner(policy, curriculum, start and start / BELIEF_FILE, seed + played)

    stages: list[tuple[Schedule, Callable[[int], Learner]]] = [
        (Schedule(deals, rate, policy), policy_learner),
        (Schedule(belief_deals, BeliefLearner.RATE, folder / BELIEF_FILE), belief_learner),
    ]
    for schedule, learner in stages:
        if schedule.deals and not schedule.follow(learner, deadline):
            return


if __name__ == "__main__":
    typer.run(train)
