"""Train from nothing, or go on from the last checkpoint."""

import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import torch
import typer
from typer import Option

from training.learner import Learner

FIRST_BONUS, LAST_BONUS = 0.2, 0.03  # what a nat of entropy is worth, in points
WARM_UP = 0.005  # the share of the run over which the learning rate climbs
REPORT_SECONDS, CHECKPOINT_SECONDS = 15, 60


def schedule(done: float, peak_rate: float) -> tuple[float, float]:
    """The learning rate and the entropy bonus when this share of the run is done."""
    rate = peak_rate * min(0.1 + done / WARM_UP, 1.005 - done)
    return rate, FIRST_BONUS * (LAST_BONUS / FIRST_BONUS) ** done


def save(learner: Learner, deals: int, folder: Path) -> None:
    """Write a checkpoint, and the weights so far."""
    optimisers = [optimiser.state_dict() for optimiser in learner.optimisers]
    draft = folder / "checkpoint.draft"
    torch.save((deals, learner.networks.state_dict(), optimisers), draft)
    draft.replace(folder / "checkpoint.pt")
    learner.networks.export(folder / "weights.npz")


def start(folder: Path, tables: int, seed: int) -> tuple[Learner, int]:
    """A learner, and how many deals it has already played."""
    checkpoint = folder / "checkpoint.pt"
    if not checkpoint.exists():
        return Learner(tables, seed), 0
    deals, networks, optimisers = torch.load(checkpoint, map_location="cpu")
    learner = Learner(tables, seed + deals)
    learner.networks.load_state_dict(networks)
    for optimiser, state in zip(learner.optimisers, optimisers, strict=True):
        optimiser.load_state_dict(state)
    print(f"Going on from {deals:,} deals in {checkpoint}")
    return learner, deals


def train(
    deals: Annotated[int, Option(min=1, help="The length of the whole run.")] = 3_600_000,
    tables: Annotated[int, Option(min=8, help="Tables in play; the minibatch size.")] = 8192,
    rate: Annotated[float, Option(min=0, help="The peak learning rate.")] = 8e-4,
    minutes: Annotated[float, Option(help="Stop at a checkpoint after this long.")] = float("inf"),
    folder: Annotated[Path, Option(help="Where checkpoints and weights go.")] = Path("build/train"),
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Train the policy, the critic and the belief by self-play, on a GPU if there is one."""
    began = saved = reported = time.monotonic()
    folder.mkdir(parents=True, exist_ok=True)
    learner, played = start(folder, tables, seed)
    recent: Counter[str] = Counter()
    while played < deals and time.monotonic() - began < 60 * minutes:
        figures = learner.step(*schedule(played / deals, rate))
        played += int(figures["deals"])
        recent.update({name: int(figures.pop(name)) for name in ("deals", "moons")})
        now = time.monotonic()
        if now - reported > REPORT_SECONDS:
            print(
                f"{played / deals:6.1%} {played:>12,} deals",
                f"{recent['deals'] / (now - reported):7,.0f}/s",
                f"moons {recent['moons'] / max(recent['deals'], 1):.3f}",
                *(f"{name} {figure:.3f}" for name, figure in figures.items()),
                flush=True,
            )
            recent, reported = Counter(), now
        if now - saved > CHECKPOINT_SECONDS:
            save(learner, played, folder)
            saved = now
    save(learner, played, folder)
    print(f"After {played:,} deals, the weights are in {folder / 'weights.npz'}")


if __name__ == "__main__":
    typer.run(train)
