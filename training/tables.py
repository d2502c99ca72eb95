"""Thousands of self-play tables, stepped together on the CPU."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import count, lowest, nth
from cardtable.engine.chance import Stream, any_card, below
from cardtable.engine.facts import OPEN_FACTS, write_open_facts
from cardtable.engine.knowledge import choices, equals, move
from cardtable.engine.observation import OPEN_PLANES, PLANES, write_open_planes, write_planes
from cardtable.engine.rules import is_settled
from cardtable.engine.stakes import worth
from cardtable.engine.state import RECORD, SEATS, State, States
from cardtable.engine.traits import MOST_CHOICES, TRAITS, write_traits
from cardtable.jit import jitable
from training.variety import draw_table, happens

MIXED_COMPANY = 0.15  # the share of tables at which some seats are careless, as people are
CARELESS = 0.4  # of the seats at such a table
FORGETFUL = 0.1  # tables that forget some passes, as the search's imagined tables do

STAGGER = 80  # moves over which the tables start, so that a batch holds every stage of a deal

REPORT = np.dtype(
    [
        ("planes", np.int64, (PLANES,)),
        ("open_planes", np.int64, (OPEN_PLANES,)),
        ("choices", np.int64),
        ("worths", np.float32, (SEATS,)),  # by seat, of a deal that the last move ended
        ("facts", np.int8, (OPEN_FACTS,)),  # the first `FACTS` of them are the seat's own
        ("traits", np.int8, (MOST_CHOICES, TRAITS)),
        ("count", np.int8),  # of the choices
        ("careless", np.int8, (SEATS,)),  # by seat, in this deal
        ("turn", np.int8),
        ("players", np.int8),
        ("ended", np.int8),
    ],
    align=True,
)
"""What a table tells the learner after each step."""


@jitable
def _start(state: State, report: Any, stream: Stream) -> None:
    draw_table(state, stream)
    is_mixed = happens(stream, MIXED_COMPANY)
    for seat in range(SEATS):
        report.careless[seat] = is_mixed and happens(stream, CARELESS)


@jitable
def _make_move(state: State, card: int, stream: Stream) -> None:
    """Play any card that equals `card`, so that the choice among equals gives nothing away."""
    was_passing = state.is_passing
    move(state, any_card(stream, equals(state, card)))
    if was_passing and not state.is_passing and happens(stream, FORGETFUL):
        for seat in range(state.players):
            state.passed[seat] *= below(stream, 2)


@jitable
def _advance(state: State, report: Any, card: int, stream: Stream) -> None:
    """Make a move, or start if `card` is negative, and go on to the next real decision."""
    report.ended = 0
    while True:
        if card < 0:
            _start(state, report, stream)
        else:
            _make_move(state, card, stream)
        if is_settled(state):
            report.ended, card = 1, -1
            for seat in range(SEATS):
                report.worths[seat] = worth(state, seat) if seat < state.players else 0
            continue
        report.choices = choices(state)
        if count(report.choices) > 1:
            return
        card = lowest(report.choices)


@jitable
def _describe(state: State, report: Any) -> None:
    report.turn, report.players = state.turn, state.players
    write_planes(state, state.turn, report.planes)
    write_open_planes(state, report.open_planes)
    write_open_facts(state, report.facts)
    report.count = write_traits(state, report.choices, report.traits, 0)


@numba.njit(parallel=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _step(states: States, reports: States, picks: NDArray[np.int64], streams: Stream) -> None:
    for table in numba.prange(len(states)):
        card = nth(reports[table].choices, picks[table]) if picks[table] >= 0 else -1
        _advance(states[table], reports[table], card, streams[table])
        _describe(states[table], reports[table])


class Tables:
    """Tables that deal again, under freshly drawn rules, whenever a deal is settled.

    They report into `memory`, which has a row of `REPORT.itemsize` bytes for each table.
    """

    def __init__(self, memory: NDArray[np.uint8], seed: int) -> None:
        size = len(memory)
        self._reports = memory.view(REPORT)[:, 0]
        self._states = np.zeros(size, RECORD)
        self._streams = np.random.SeedSequence(seed).generate_state(size, np.uint64)[:, None]
        starts = np.random.default_rng(seed).integers(STAGGER, size=size)
        for moment in range(STAGGER):
            self.step(np.where(moment <= starts, -1, 0))

    def step(self, picks: NDArray[np.int64]) -> None:
        """Make one move at each table: the choice with this many below it, or -1 to deal."""
        _step(self._states, self._reports, picks, self._streams)
