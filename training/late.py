"""Teach a policy the last tricks of a deal, from rollouts of every option.

Self-play leaves errors there that the policy is sure of, and a policy gradient cannot raise a card
that has no chance. The loss here is a cross-entropy in which each option counts by what it gained,
so the likeliest becomes the one that gains most on average. Earlier choices are held as they were.
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from torch import Tensor, nn
from typer import Argument, Option

from cardtable.model.compiled import Model
from cardtable.model.network import Networks
from cardtable.model.weights import BELIEF_FILE, CLASSIC, HOUSE, POLICY_FILE
from training import models
from training.curriculum import classic_table, draw_tables, house_table
from training.late_data import EARLY_BATCH, LATE_BATCH, Source, batch_files
from training.optimisers import Trainee, compile_loss, to_arrays, to_tensors
from training.recipe import save_recipe
from training.schedule import Figures, Schedule
from training.weights import carry_over, export

LATE_TEMPERATURE, EARLY_TEMPERATURE = 20.0, 6.0
"""The first keeps the logits on the scale that `club` and the search expect."""
PRIOR = 0.12  # the share of the old logits that stays, which settles what the rollouts leave close
LOSS_WEIGHT = 0.3


class LateLearner:
    """The networks, of which the policy alone learns, and the stored batches."""

    def __init__(self, start: Path, late: list[Path], early: list[Path], seed: int) -> None:
        self.networks = networks = models.Networks()
        networks.set_weights(to_tensors(carry_over(start)))
        parts = [networks.policy, networks.head, nn.ParameterList([networks.readout])]
        self.trainee = Trainee(nn.ModuleList(parts))
        self._files, self._rng = (late, early), np.random.default_rng(seed)
        self._loss = compile_loss(_loss, torch.device("cpu"))

    def step(self, rate: float, done: float) -> Figures:
        """Learn from a batch of each kind. `gain` is over the old choice, in points a position."""
        files = [np.load(each[self._rng.integers(len(each))]) for each in self._files]
        batch = to_tensors({it: np.concatenate([file[it] for file in files]) for it in files[0]})
        batch["slots"] = models.option_slots(batch.pop("counts"))
        for ragged in "slots", "cards":
            torch._dynamo.mark_dynamic(batch[ragged], 0)
        loss, gain, drift = self._loss(self.networks, batch)
        loss.backward()
        self.trainee.step(rate)
        return {"deals": LATE_BATCH, "gain": gain.item(), "drift": drift.item()}

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""
        export(to_arrays(self.networks.weights()), path)


def _loss(networks: models.Networks, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """The loss, the gain in the late positions, and the divergence in the early ones."""
    logs = networks.log_probs(batch["planes"], batch["features"], batch["cards"], batch["slots"])
    late, early = logs.float().split(LATE_BATCH)
    old_late, old_early = batch["old"].log_softmax(1).clamp(min=models.NEVER).split(LATE_BATCH)
    gains = batch["gains"][:LATE_BATCH]
    error = -(gains * ((late - PRIOR * old_late) / LATE_TEMPERATURE).log_softmax(1)).sum(1).mean()
    gain = gains.gather(1, late.argmax(1, True)) - gains.gather(1, old_late.argmax(1, True))
    new, old = ((each / EARLY_TEMPERATURE).log_softmax(1) for each in (early, old_early))
    drift = (old.exp() * (old - new)).sum(1).mean()
    return LOSS_WEIGHT * (error + drift), gain.mean(), drift.detach()


def teach(
    start: Annotated[Path, Argument(help="The set of weights to go on from.")],
    folder: Annotated[Path, Option(help="Where the new set goes.")] = Path("build/late"),
    data: Annotated[Path, Option(help="Where positions are kept, 1 GB a million.")] = Path(
        "build/positions"
    ),
    house: Annotated[bool, Option("--house", help="It is the set for house rules.")] = False,
    positions: Annotated[int, Option(min=LATE_BATCH, help="With those kept.")] = 45_000_000,
    epochs: Annotated[int, Option(min=1)] = 4,
    rate: Annotated[float, Option(min=0, help="The peak learning rate.")] = 3e-3,
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Write the set with its policy taught the last tricks, or go on from where that stopped."""
    (folder := folder / (HOUSE if house else CLASSIC).name).mkdir(parents=True, exist_ok=True)
    late, early = batch_files(data / folder.name, start / POLICY_FILE, positions)
    rng = np.random.default_rng([seed, sum(map(Path.exists, late + early))])
    curriculum = draw_tables(house_table if house else classic_table, seed)
    source = Source(Model.of(Networks(carry_over(start / POLICY_FILE))), curriculum, rng)
    source.store(source.early, EARLY_BATCH, early)
    source.store(source.late, LATE_BATCH, late)
    Schedule(epochs * positions, rate, folder / POLICY_FILE).follow(
        lambda done: LateLearner(start / POLICY_FILE, late, early, seed + done), float("inf")
    )
    export(carry_over(start / BELIEF_FILE), folder / BELIEF_FILE)
    options = {"positions": positions, "epochs": epochs, "rate": rate, "seed": seed}
    save_recipe(folder, start, "training.late", house=house, **options)


if __name__ == "__main__":
    typer.run(teach)
