"""What the policy would do in one position. This needs no compiler."""

import numpy as np

from cardtable.engine.bits import count
from cardtable.engine.state import State
from cardtable.model.features import position, risks
from cardtable.model.features.decision import write_decision
from cardtable.model.features.rows import ONE, Bytes, Floats, Inputs
from cardtable.model.marginals import Evidence, Marginals
from cardtable.model.network import Networks
from cardtable.runtime.kernels.jit import jitable


def logits(networks: Networks, state: State, options: int) -> Floats:
    """The policy's score for each option, lowest first."""
    position, cards = describe(state, options, networks.factors)
    scores: Floats = networks.logits(position.flatten(), cards * np.float32(1 / ONE), slice(1))
    return scores


@jitable
def first_choice(logits: Floats, size: int) -> int:
    """The place of the highest of so many logits."""
    best = 0
    for option in range(1, size):
        best = option if logits[option] > logits[best] else best
    return best


def describe(state: State, options: int, factors: Floats) -> tuple[Inputs, Bytes]:
    """What the policy reads: the position, as a batch of one, and a row for each option."""
    planes, features = [0] * len(position.PLANES), [0] * len(risks.POSITION_FEATURES)
    cards = [[0] * len(risks.CARD_FEATURES) for _ in range(count(options))]
    room = Evidence.blank(), Marginals.blank(), risks.blank_tables()
    write_decision(state, options, factors, *room, planes, features, cards)
    inputs = Inputs(np.array([planes], np.int64), np.array([features], np.int8))
    return inputs, np.array(cards, np.int8)
