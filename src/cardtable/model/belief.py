"""The network that says where the unseen cards are likely to lie.

It keeps a vector for each pairing of a holder and a card. Each starts from the plays that bear
on it, and then hears from the rest of its suit, the rest of its hand, and the card's other
holders. Training runs this same code on PyTorch's arrays.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from cardtable.engine.sampler import CELLS, Belief
from cardtable.engine.state import States
from cardtable.model.features.history import Array, History, histories
from cardtable.model.network import EPSILON, relu
from cardtable.model.weights import BELIEF_FILE, Weights, read_weights

ROUNDS = 2


@cache
def load_belief(folder: Path) -> Weights:
    """The belief network of one set of weights."""
    return read_weights(folder / BELIEF_FILE)


def believe(weights: Weights, states: States) -> Belief:
    """What the seat to move should make of the plays that led to the first of `states`."""
    batch = infer(weights, histories(states[:1]))
    return Belief(*(np.ascontiguousarray(part[0]) for part in batch))


def infer(weights: Mapping[str, Array], history: History) -> Belief:
    """A belief for each position of a batch."""

    def layer(name: str, inputs: Array) -> Array:
        return inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    positions, holders, cards, kinds, plays = history.relations.shape
    meanings = layer("meaning", relu(layer("play", history.plays)))
    heard = history.relations.reshape(positions, holders, cards * kinds, plays) @ meanings
    pairs = layer("heard", heard.reshape(positions, holders, cards, kinds * meanings.shape[-1]))
    pairs = pairs + layer("card", history.cards) + layer("holder", history.holders)[:, :, None]
    suits = history.cards[..., :4]
    for at in range(ROUNDS):
        news = relu(layer(f"news{at}", _normalise(pairs)))
        by_suit = suits.swapaxes(2, 3) @ news / 4
        by_hand = layer(f"hand{at}", by_suit.reshape(positions, holders, 1, -1))
        by_card = (news * suits.sum(-1)[..., None]).mean(1)[:, None]
        around = suits @ (layer(f"suit{at}", by_suit) + by_hand) + layer(f"rivals{at}", by_card)
        pairs = pairs + layer(f"update{at}", relu(layer(f"own{at}", news) + around))
    cells = layer("last", _normalise(pairs)) * suits.sum(-1)[..., None]
    start, readout, in_suit, in_hand, to_come = (
        cells[..., at : at + CELLS] for at in range(0, 5 * CELLS, CELLS)
    )
    return Belief(start + to_come.cumsum(2) / 4, readout, in_suit, in_hand / 4)


def _normalise(features: Array) -> Array:
    return features / ((features * features).mean(-1)[..., None] + EPSILON) ** 0.5
