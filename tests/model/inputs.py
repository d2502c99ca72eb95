"""Random inputs, on which the forms of a network are compared."""

import numpy as np

from cardtable.model.features import card, hands, position
from cardtable.model.features.batch import Decisions
from cardtable.model.features.rows import ONE, Inputs


def random_decisions(rng, size):
    counts = rng.integers(1, 6, size)
    return Decisions(_inputs(rng, size, position), counts, _features(rng, counts.sum(), card))


def random_open_positions(rng, size):
    return _inputs(rng, size, hands)


def one_by_one(networks, decisions):
    """The logits of each decision, from the NumPy networks."""
    (planes, features), counts, cards = decisions
    for row, end in enumerate(counts.cumsum()):
        yield networks.logits(
            Inputs(planes[[row]], features[[row]]), cards[end - counts[row] : end]
        )


def _inputs(rng, size, kind):
    return Inputs(rng.integers(2**52, size=(size, len(kind.PLANES))), _features(rng, size, kind))


def _features(rng, size, kind):
    return rng.integers(-2, ONE, (size, len(kind.FEATURES)), dtype=np.int8)
