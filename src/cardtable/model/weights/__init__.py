"""The files of weights: which set plays at a table, and which features a file was trained on."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from cardtable.errors import Failure, quote_path
from cardtable.hearts.rules import Rules
from cardtable.model.features import events, hands, history, position, risks
from cardtable.model.features.rows import Bytes, Floats, plane_inputs

CLASSIC, HOUSE = (Path(__file__).with_name(name) for name in ("classic", "house"))
POLICY_FILE, BELIEF_FILE = "policy.npz", "belief.npz"

INPUTS = {
    "policy.first": (*plane_inputs(position.PLANES), *risks.POSITION_FEATURES),
    "head.0": risks.CARD_FEATURES,
    "critic.first": (*plane_inputs(hands.PLANES), *hands.FEATURES),
    "holder": history.HOLDER_FEATURES,
    "card": history.CARD_FEATURES,
    "play": history.PLAY_FEATURES,
}
"""The names of the inputs of each layer that reads features."""
LAYOUT = hashlib.sha256(repr((INPUTS, history.RELATIONS, events.EVENTS)).encode()).hexdigest()[:16]

Weights = Mapping[str, Floats]


def folder_for(rules: Rules, players: int) -> Path:
    """The set of weights that was trained for this table."""
    scores_differ = rules.values or rules.partners or rules.sun or rules.clean_bonus
    play_differs = rules.pass_size != Rules.pass_size or rules.opening != Rules.opening
    return (
        HOUSE if scores_differ or play_differs or rules.moon == "none" or players > 5 else CLASSIC
    )


def read_weights(file: Path) -> dict[str, Floats]:
    """The arrays in a file of weights, which must have been trained on today's features."""
    # On matrices this small, the threads of BLAS spend their time waiting for each other.
    threadpool_limits(1, "blas")
    with np.load(file) as stored:
        if str(stored.get("layout")) != LAYOUT:
            raise Failure(f"the weights in {quote_path(file)} were trained on other features")
        return dequantise(stored)


def to_bytes(matrix: Floats) -> tuple[Bytes, Floats]:
    """A matrix as bytes, and the column of their scales."""
    scales = np.abs(matrix).max(1, keepdims=True) / 127
    return np.round(matrix / np.where(scales, scales, 1)).astype(np.int8), scales


def dequantise(stored: Mapping[str, np.ndarray]) -> dict[str, Floats]:
    """The weights of an open file. Large ones are stored as bytes, with a scale for each row."""
    return {
        name: np.asarray(stored[name] * stored.get(f"{name}.scale", 1), np.float32)
        for name in stored
        if name != "layout" and not name.endswith((".scale", ".inputs"))
    }
