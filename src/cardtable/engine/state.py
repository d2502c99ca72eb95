"""One deal, as a fixed number of integers.

The engine's functions read a `State` by attribute. From Python that is the dataclass below, and
needs no compiler. In a kernel it is a NumPy record with the same fields.
"""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import HEARTS, POINT_CARDS
from cardtable.hearts.rules import Rules

SEATS = 5


def _zeros() -> list[int]:
    return [0] * SEATS


@dataclass(slots=True)
class State:
    """A deal. A field that is named for cards holds a set of them."""

    # The rules. A switch is the set of cards that it concerns, so that obeying it is one AND.
    players: int = 4
    pass_offset: int = 0
    unsafe: int = 0  # may not be discarded on the first trick
    guarded: int = 0  # may not be led until hearts are broken
    breakers: int = 0  # break hearts
    jack: int = 0
    moon_adds: int = 1

    # The match around the deal.
    totals: list[int] = field(default_factory=_zeros)
    target: int = 0
    deals_left: int = 0  # this one included; 0 in a match to a target

    # The position.
    is_passing: int = 0
    turn: int = 0
    hands: list[int] = field(default_factory=_zeros)
    passed: list[int] = field(default_factory=_zeros)
    taken: list[int] = field(default_factory=_zeros)
    gone: int = 0  # played in this deal
    table: int = 0  # played in this trick
    led: int = 0  # the whole suit that was led
    top: int = 0  # the card that is winning the trick
    winner: int = 0

    # What everyone has seen, beyond the position.
    played: list[int] = field(default_factory=_zeros)
    lacks: list[int] = field(default_factory=_zeros)  # as its plays have proved
    leads: int = 0
    discards: int = 0
    overtakes: int = 0  # followed suit, and were winning when played
    closers: int = 0  # were played last to a trick


_FIELDS = fields(State)
RECORD = np.dtype([(f.name, np.int64, () if f.type is int else (SEATS,)) for f in _FIELDS])
States = NDArray[Any]
"""An array of `RECORD`s."""


def empty_state(rules: Rules, players: int, pass_offset: int = 0) -> State:
    """A table with these rules and no cards yet."""
    return State(
        players=players,
        pass_offset=pass_offset,
        unsafe=POINT_CARDS if rules.safe_first_trick else 0,
        guarded=HEARTS if rules.break_hearts else 0,
        breakers=POINT_CARDS if rules.queen_breaks else HEARTS,
        jack=int(rules.jack),
        moon_adds=int(rules.moon == "add"),
        target=rules.target or 0,
        deals_left=rules.deals or 0,
    )


def to_records(state: State, copies: int = 1) -> States:
    """Copies of `state` that kernels can work on."""
    return np.array([tuple(getattr(state, f.name) for f in _FIELDS)], RECORD).repeat(copies)
