"""One stage of training: its schedule, its progress and its checkpoints."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Protocol

import torch

from training.optimisers import Trainee
from training.recipe import add_to_curves

WARM_UP = 0.005  # the share of the schedule over which the learning rate climbs
REPORT_SECONDS = 30

Figures = dict[str, float]
"""How a step went. `deals` is how many it finished."""


class Learner(Protocol):
    """Something that plays deals and learns from them."""

    trainee: Trainee

    def step(self, rate: float, done: float) -> Figures:
        """Play and learn a little, when the share `done` of the schedule is behind."""

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""


@dataclass(frozen=True)
class Schedule:
    """So many deals, over which the learning rate falls from its peak to nothing."""

    deals: int
    peak_rate: float
    weights: Path

    @property
    def checkpoint(self) -> Path:
        """Where all that is needed to go on is kept."""
        return self.weights.with_suffix(".pt")

    def follow(self, new_learner: Callable[[int], Learner], deadline: float) -> bool:
        """Learn until the schedule or the time is over, and say whether it was the schedule.

        `new_learner` is told how many deals are already behind it.
        """
        played, *memories = torch.load(self.checkpoint, "cpu") if self.checkpoint.exists() else [0]
        print(f"{self.weights}: starting at {played:,} of {self.deals:,} deals", flush=True)
        learner = new_learner(played)
        if memories:
            learner.trainee.restore(*memories)
        while True:
            began, steps = time.monotonic(), []
            while played < self.deals and time.monotonic() < min(began + REPORT_SECONDS, deadline):
                done = played / self.deals
                rate = self.peak_rate * min(0.1 + done / WARM_UP, 1.005 - done)
                steps.append(learner.step(rate, done))
                played += int(steps[-1]["deals"])
            self._save(learner, played)
            if not steps:
                return played >= self.deals
            self._report(played, steps, time.monotonic() - began)

    def _save(self, learner: Learner, played: int) -> None:
        draft = self.checkpoint.with_suffix(".draft")
        torch.save((played, *learner.trainee.memories()), draft)
        draft.replace(self.checkpoint)
        learner.export(self.weights)

    def _report(self, played: int, steps: list[Figures], seconds: float) -> None:
        pace = sum(step.pop("deals") for step in steps) / seconds
        means = {name: fmean(step[name] for step in steps if name in step) for name in steps[-1]}
        add_to_curves(self.weights, {"deals": played, "pace": pace, **means})
        print(
            f"{played / self.deals:6.1%} {played:>12,} deals {pace:7,.0f}/s",
            *(f"{name} {mean:.3f}" for name, mean in means.items()),
            flush=True,
        )
