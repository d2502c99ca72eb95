"""Random inputs, on which the forms of a network are compared."""

import numpy as np

from cardtable.model.features import hands, position, risks
from cardtable.model.features.batch import Decisions
from cardtable.model.features.rows import ONE, Inputs


def random_decisions(rng, size):
    counts = rng.integers(1, 6, size)
    positions = _inputs(rng, size, position.PLANES, risks.POSITION_FEATURES)
    return Decisions(positions, counts, _features(rng, counts.sum(), risks.CARD_FEATURES))


def random_open_positions(rng, size):
    return _inputs(rng, size, hands.PLANES, hands.FEATURES)


def one_by_one(networks, decisions):
    """The logits of each decision, from the NumPy networks."""
    (planes, features), counts, cards = decisions
    for row, end in enumerate(counts.cumsum()):
        yield networks.logits(
            Inputs(planes[[row]], features[[row]]), cards[end - counts[row] : end]
        )


def _inputs(rng, size, planes, features):
    return Inputs(rng.integers(2**52, size=(size, len(planes))), _features(rng, size, features))


def _features(rng, size, names):
    return rng.integers(-2, ONE, (size, len(names)), dtype=np.int8)
