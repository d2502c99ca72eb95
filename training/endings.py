"""Teach a policy the cards that end a match, and leave all its other choices as they are.

Self-play cannot do that: the policy is so sure of such a card that it never tries another. So every
option is played out in the true deal, and the weights of the `ending` features alone are fitted to
what came of them.
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from typer import Argument, Option

from cardtable.engine.bits import Integers
from cardtable.engine.state import SEATS, States, copy_rows
from cardtable.model.compiled import Model
from cardtable.model.features import ending
from cardtable.model.network import Networks
from cardtable.model.weights import BELIEF_FILE, CLASSIC, HOUSE, INPUTS, POLICY_FILE
from cardtable.runtime.kernels.vector import LANES
from training import features, models
from training.choices import Choices
from training.curriculum import classic_table, draw_tables, house_table
from training.optimisers import to_arrays, to_tensors
from training.recipe import add_to_curves, save_recipe
from training.rollouts import play_options
from training.self_play import Tables
from training.weights import carry_over, export

COLUMNS = [INPUTS["head.0"].index(name) for name in ending.FEATURES]
TABLES, BATCH, STEPS, RATE = 4096, 4096, 400, 2e-3
TEMPERATURES = 8.0, 3.0
"""The policy is flattened, at first and at last, so that a card that it has ruled out can rise.
The last is near that of `club`, whose errors it should learn to avoid too."""


def find_endings(
    model: Model, late: States, size: int, rng: np.random.Generator
) -> tuple[States, Integers]:
    """So many positions of self-play in which the options differ in those features."""
    found: list[States] = []
    tables, choices, rows = Tables(TABLES, late, rng), [], np.arange(TABLES)
    while sum(map(len, found)) < size:
        _, counts, cards = features.for_policy(tables.states, rows, tables.options, model.factors)
        own, firsts = cards[:, COLUMNS], counts.cumsum() - counts
        differs = np.minimum.reduceat(own, firsts) != np.maximum.reduceat(own, firsts)
        found.append(copy_rows(tables.states, chosen := np.flatnonzero(differs.any(axis=1))))
        choices.append(tables.options[chosen])
        scored = Choices.at(model, tables.states, tables.options, rows)
        tables.play(rows, scored.sample(np.full(TABLES, TEMPERATURES[1]), rng))
        tables.deal()
    return np.concatenate(found, dtype=tables.states.dtype), np.concatenate(choices)


def fit(networks: models.Networks, model: Model, states: States, options: Integers) -> list[float]:
    """Follow the gradient of the expected gain. Return that of the first choice, step by step."""
    styles, rng = np.zeros((len(states), SEATS, LANES), np.int8), np.random.default_rng(0)
    gains = torch.from_numpy(play_options(model, states, options, styles))
    matrix, curve = networks.requires_grad_(False).layers["head.0"].weight, []
    limits, is_fitted = matrix.abs().amax(1, keepdim=True), torch.zeros(matrix.shape[1])
    is_fitted[COLUMNS] = 1
    optimiser = torch.optim.Adam([matrix.requires_grad_()])
    for done in np.linspace(0, 1, STEPS):
        rows = rng.integers(len(states), size=BATCH)
        positions, counts, cards = features.for_policy(states, rows, options, model.factors)
        slots = models.option_slots(torch.from_numpy(counts))
        planes, table, own = map(torch.from_numpy, (*positions, cards))
        logs = networks.log_probs(planes, table, own, slots)
        chances = (logs / (TEMPERATURES[0] ** (1 - done) * TEMPERATURES[1] ** done)).softmax(1)
        (gradient,) = torch.autograd.grad(-(chances * gains[rows]).sum(1).mean(), [matrix])
        matrix.grad, optimiser.param_groups[0]["lr"] = gradient * is_fitted, RATE * (1.02 - done)
        optimiser.step()
        matrix.data.clamp_(-limits, limits)  # So that no row needs another scale for its bytes.
        curve.append(gains[rows].gather(1, logs.argmax(1, keepdim=True)).mean().item())
    return curve


def teach(
    start: Annotated[Path, Argument(help="The set of weights to go on from.")],
    folder: Annotated[Path, Option(help="Where the new set goes.")] = Path("build/endings"),
    house: Annotated[bool, Option("--house", help="It is the set for house rules.")] = False,
    positions: Annotated[int, Option(min=1)] = 150_000,
    rounds: Annotated[int, Option(min=1, help="Each plays with what the last has learned.")] = 2,
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Write the set with its weights for the end of a match fitted."""
    (folder := folder / (HOUSE if house else CLASSIC).name).mkdir(parents=True, exist_ok=True)
    curriculum = draw_tables(house_table if house else classic_table, seed)
    late = copy_rows(curriculum, np.flatnonzero(curriculum["target"] * curriculum["totals"].any(1)))
    networks, rng = models.Networks(), np.random.default_rng(seed)
    networks.set_weights(to_tensors(carry_over(start / POLICY_FILE)))
    for number in range(1, rounds + 1):
        model = Model.of(Networks(to_arrays(networks.weights())))
        curve = fit(networks, model, *find_endings(model, late, positions, rng))
        for gain in np.reshape(curve, (-1, 50)).mean(axis=1).tolist():
            add_to_curves(folder / POLICY_FILE, {"round": number, "gain": gain})
        print(f"Round {number}: the first choice gains {gain:.3f} over the worst", flush=True)
    export(to_arrays(networks.weights()), folder / POLICY_FILE)
    export(carry_over(start / BELIEF_FILE), folder / BELIEF_FILE)
    options = {"house": house, "positions": positions, "rounds": rounds, "seed": seed}
    save_recipe(folder, start, "training.endings", **options)


if __name__ == "__main__":
    typer.run(teach)
