"""Deals for the belief to learn from, played by the policy in many moods.

A belief that knew one player too well would misread all others. So some seats have a style of
their own, a liking for cards with certain features, and some are careless.
"""

import numpy as np

from cardtable.engine.state import SEATS, States
from cardtable.model.compiled import Model
from cardtable.search import steps
from training.choices import Choices
from training.self_play import CARELESS_TEMPERATURE, Tables

MOODS = np.array(
    [(0.25, 0.7, 0.0), (0.25, 1.5, 0.7), (0.35, 3.0, 0.7), (0.15, CARELESS_TEMPERATURE, 1.5)],
    [("share", float), ("temperature", float), ("style", float)],
)
"""`style` is the spread of a seat's liking for each feature, in logits."""
BATCH = 512


def play_deals(model: Model, curriculum: States, rng: np.random.Generator) -> States:
    """A batch of settled deals."""
    tables = Tables(BATCH, curriculum, rng)
    moods = rng.choice(MOODS, (BATCH, SEATS), p=MOODS["share"])
    styles = steps.draw_styles(rng, moods["style"])
    while len(rows := np.flatnonzero(tables.options)):
        movers = rows, tables.states["turn"][rows]
        scored = Choices.at(model, tables.states, tables.options, rows, styles[movers])
        tables.play(rows, scored.sample(moods["temperature"][movers], rng))
    return tables.states
