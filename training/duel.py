"""A quick measure between rounds of training: one policy against another, in paired deals.

Both play their first choice, with no guards. A claim of strength needs `cardtable arena`.
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from typer import Argument, Option

from cardtable.engine.state import empty_state, stack
from cardtable.hearts.rules import Rules
from cardtable.model.compiled import Model
from cardtable.model.features.rows import Floats
from cardtable.model.match import ignore_match
from cardtable.model.network import Networks
from cardtable.model.weights import POLICY_FILE, folder_for
from cardtable.search import steps
from training.choices import Choices
from training.self_play import Tables
from training.weights import carry_over


def margins(sides: list[Model], rules: Rules, players: int, deals: int, seed: int) -> Floats:
    """What the even seats gain in each deal, played by the first side, over the odd ones."""
    states = [empty_state(rules, players, offset) for offset in range(players)]
    for state in states:
        ignore_match(state)
    tables = Tables(deals, stack(states), np.random.default_rng(seed))
    while tables.options.any():
        for side, model in enumerate(sides):
            rows = np.flatnonzero(tables.options * (tables.states["turn"] % 2 == side))
            tables.play(rows, Choices.at(model, tables.states, tables.options, rows).best())
    gains = steps.utilities(tables.states, np.arange(deals))[:, :players]
    lead: Floats = gains[:, ::2].mean(axis=1) - gains[:, 1::2].mean(axis=1)
    return lead


def duel(
    folder: Annotated[Path, Argument(help="The set of weights to measure.")],
    against: Annotated[Path | None, Option(help="Its opponent, if not the shipped set.")] = None,
    rules: Annotated[str, Option(help="A preset.")] = "standard",
    players: Annotated[int, Option(min=3, max=6)] = 4,
    deals: Annotated[int, Option(min=2)] = 50_000,
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Print the margin of one policy over another, in classic points a deal."""
    preset = Rules.preset(rules)
    folders = folder, against or folder_for(preset, players)
    sides = [Model.of(Networks(carry_over(each / POLICY_FILE))) for each in folders]
    first, second = (margins(each, preset, players, deals, seed) for each in (sides, sides[::-1]))
    paired = (first - second) / 2
    print(f"{paired.mean():.3f} ± {1.96 * paired.std() / deals**0.5:.3f}")


if __name__ == "__main__":
    typer.run(duel)
