"""A position as a network reads it: sets of cards ("planes"), then small numbers ("facts").

Seats come in clockwise order from the observer's. `docs/environment.md` lists the layout; the
shipped weights and the learning environment's version both depend on it.
"""

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.facts import FACTS, ONE, Row, write, write_facts
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import giver, legal, seat_after, whole_hand
from cardtable.engine.state import SEATS, State
from cardtable.runtime.jit import jitable

PLANES = 16
OPEN_PLANES = 8

Observations = tuple[NDArray[np.int64], NDArray[np.int8]]
"""The planes and the facts of a batch of positions."""


def observe(state: State, seat: int) -> Observations:
    """What `seat` knows, as a batch of one, with no compiling."""
    planes, facts = [0] * PLANES, [0] * FACTS
    write_planes(state, seat, planes)
    write_facts(state, seat, facts)
    return np.array([planes], np.int64), np.array([facts], np.int8)


def to_bits(masks: NDArray[np.int64]) -> NDArray[np.uint8]:
    """Sets of cards as 52 zeros and ones each."""
    octets = masks.astype("<i8", copy=False)[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little")


def to_inputs(planes: NDArray[np.int64], facts: NDArray[np.int8]) -> NDArray[np.float32]:
    """One row of floats for each position: 52 for each plane, then the facts."""
    bits = to_bits(planes).reshape(len(planes), 52 * planes.shape[1])
    return np.concatenate([bits, facts * np.float32(1 / ONE)], axis=1, dtype=np.float32)


@jitable
def write_planes(state: State, seat: int, planes: Row) -> None:
    """The sets of cards that `seat` knows of, the most telling first."""
    received = 0 if state.is_passing else state.passed[giver(state, seat)]
    playable = legal(state) if seat == state.turn else 0
    at = write(planes, 0, (state.hands[seat], unseen(state, seat), state.passed[seat], state.top))
    at = write(planes, at, (playable, state.table, received))
    for step in range(SEATS):
        other = seat_after(state, seat, step)
        at = write(planes, at, (state.played[other] if step < state.players else 0,))
    write(planes, at, (state.leads, state.discards, state.overtakes, state.closers))


@jitable
def write_open_planes(state: State, planes: Row) -> None:
    """Every hand, for the critic, from the seat to move. It sees sampled deals, never the real."""
    passed = 0
    for step in range(SEATS):
        planes[step] = 0
        if step < state.players:
            planes[step] = whole_hand(state, seat_after(state, state.turn, step))
            passed |= state.passed[step]
    write(planes, SEATS, (state.top, state.table, passed & ~state.gone))
