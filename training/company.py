"""Deals for the belief to learn from, played by the policy in many moods.

A belief that knew one player too well would misread all others. So some seats have habits of
their own, a liking for cards with certain traits, and some are careless.
"""

import numba
import numpy as np

from cardtable.bots.batch import BatchNetworks
from cardtable.engine import rollout
from cardtable.engine.bits import count, lowest
from cardtable.engine.chance import Stream, any_card, new_stream
from cardtable.engine.knowledge import choices, equals, move
from cardtable.engine.rollout import Integers
from cardtable.engine.rules import is_settled
from cardtable.engine.state import RECORD, SEATS, States
from training.variety import CARELESS_TEMPERATURE, draw_table

MOODS = np.array(
    [(0.45, 0.7, 0.0), (0.35, 1.0, 0.7), (0.1, 1.5, 1.5), (0.1, CARELESS_TEMPERATURE, 1.5)],
    [("share", float), ("temperature", float), ("habit", float)],
)
"""`habit` is the spread of a seat's liking for each trait, in logits."""
BATCH = 512


def play_deals(networks: BatchNetworks, rng: np.random.Generator) -> tuple[States, Integers]:
    """A batch of settled deals, and the cards of each in the order played."""
    states, orders = np.zeros(BATCH, RECORD), np.zeros((BATCH, 52), np.int64)
    moods = rng.choice(MOODS, (BATCH, SEATS), p=MOODS["share"])
    habits = rollout.draw_habits(rng, moods["habit"])
    stream = new_stream(int(rng.integers(2**63)))
    rows, cards, options = np.arange(BATCH), np.zeros(BATCH, np.int64), np.zeros(BATCH, np.int64)
    _advance(states, rows, cards, orders, options, stream)
    while len(rows := np.flatnonzero(options)):
        decisions = rollout.describe_all(states, rows, options)
        scores, seats = networks.logits(decisions), (rows, states["turn"][rows])
        temperatures = moods["temperature"][seats].repeat(decisions.counts)
        scores += temperatures * rng.gumbel(size=len(scores))
        rollout.best_cards(options[rows], scores, decisions.traits, habits[seats], cards)
        _advance(states, rows, cards, orders, options, stream)
    return states, orders


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _advance(
    states: States,
    rows: Integers,
    cards: Integers,
    orders: Integers,
    options: Integers,
    stream: Stream,
) -> None:
    """Play a card in each of these rows, or deal if there is none, and go on to a real decision."""
    for at, row in enumerate(rows):
        state, left = states[row], cards[at]
        if not left:
            draw_table(state, stream)
            left = choices(state)
        while count(left) == 1:
            card = orders[row, count(state.gone)] = any_card(stream, equals(state, lowest(left)))
            move(state, card)
            left = 0 if is_settled(state) else choices(state)
        options[row] = left
