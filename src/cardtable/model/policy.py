"""What the policy would do in one position, and how likely it is to. This needs no compiler."""

from collections import defaultdict
from dataclasses import replace
from math import exp, log

import numpy as np

from cardtable.engine.bits import count, to_numbers
from cardtable.engine.state import State
from cardtable.model.features import card, position, risks
from cardtable.model.features.rows import Bytes, Inputs, Row
from cardtable.model.marginals import Marginals, write_marginals
from cardtable.model.network import Networks

LogProbs = dict[int, float]
"""The log-probability of each choice, a set of cards, likeliest first."""

_BEAM = 12  # partial passes kept after each pick
_PASSES = 8  # whole ones worth a search, of the hundreds that a hand allows


def log_probs(networks: Networks, state: State, options: int) -> LogProbs:
    """The policy over these options for the next card to play or to pick."""
    if count(options) == 1:
        return {options: 0.0}
    cards = to_numbers(options)
    scores = networks.logits(*describe(state, options, networks.factor_lists))
    scores -= np.logaddexp.reduce(scores)
    return {1 << cards[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")}


def pass_log_probs(networks: Networks, state: State) -> LogProbs:
    """The policy's likeliest whole passes, in whatever order they are picked."""
    beam = {0: 1.0}
    for _ in range(state.pass_size):
        longer: dict[int, float] = defaultdict(float)
        for picks, chance in beam.items():
            partway = replace(state, hands=state.hands.copy(), passed=state.passed.copy())
            partway.hands[state.turn] ^= picks
            partway.passed[state.turn] = picks
            for pick, log_prob in log_probs(networks, partway, partway.hands[state.turn]).items():
                longer[picks | pick] += chance * exp(log_prob)
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_BEAM])
    return {picks: log(chance) for picks, chance in list(beam.items())[:_PASSES]}


def describe(state: State, options: int, factors: Row) -> tuple[Inputs, Bytes]:
    """What the policy reads: the position, as a batch of one, and a row for each option."""
    planes, features = [0] * len(position.PLANES), [0] * len(risks.POSITION_FEATURES)
    cards = [[0] * len(risks.CARD_FEATURES) for _ in range(count(options))]
    position.write_planes(state, planes)
    position.write_features(state, features)
    card.write_cards(state, options, cards, 0)
    if not state.is_passing:
        write_marginals(state, factors, marginals := Marginals.for_python())
        risks.write_position(state, marginals, features)
        risks.write_cards(state, marginals, options, cards, 0)
    inputs = Inputs(np.array([planes], np.int64), np.array([features], np.int8))
    return inputs, np.array(cards, np.int8)
