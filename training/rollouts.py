"""What each option is worth, when it is played out in the true deal."""

import numpy as np

from cardtable.engine.bits import Integers, to_bits
from cardtable.engine.state import States, copy_rows
from cardtable.model.compiled import Model
from cardtable.model.features.decision import MOST_OPTIONS
from cardtable.model.features.rows import Bytes, Floats
from cardtable.search import playout, steps

TO_THE_END = playout.Plan(0, np.zeros(0, np.int64), 52, False)


def play_options(model: Model, states: States, options: Integers, styles: Bytes) -> Floats:
    """What each option gains its seat over the worst. Rows and `styles` are by position."""
    owners, cards = to_bits(options).nonzero()
    playout.play(model, TO_THE_END, deals := copy_rows(states, owners), 1 << cards, styles[owners])
    gains = steps.utilities(deals, rows := np.arange(len(deals)))[rows, states["turn"][owners]]
    counts, table = np.bitwise_count(options), np.full((len(states), MOST_OPTIONS), np.inf)
    table[is_option := np.arange(MOST_OPTIONS) < counts[:, None]] = gains
    return np.where(is_option, table - table.min(axis=1, keepdims=True), 0).astype(np.float32)
