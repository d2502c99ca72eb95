"""Thousands of self-play tables, stepped together."""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from cardtable.bots.batch import BatchNetworks
from cardtable.engine import rollout
from cardtable.engine.bits import count, lowest
from cardtable.engine.chance import Stream, any_card, below, new_stream
from cardtable.engine.knowledge import choices, equals, move
from cardtable.engine.rollout import Floats, Integers
from cardtable.engine.rules import is_settled
from cardtable.engine.stakes import worth
from cardtable.engine.state import RECORD, SEATS, State, States
from cardtable.engine.traits import TRAITS
from cardtable.runtime.jit import jitable
from training.variety import CARELESS_TEMPERATURE, draw_table, happens

MIXED_COMPANY = 0.15  # the share of tables at which some seats are careless, as people are
CARELESS = 0.4  # of the seats at such a table
FORGETFUL = 0.1  # tables that forget some passes, as the search's imagined tables do

STAGGER = 80  # moves over which the tables start, so that a batch holds every stage of a deal

Flags = NDArray[np.bool_]


class Move(NamedTuple):
    """A decision at every table, and what came of it. Rows of five go by seat."""

    states: States
    options: Integers
    is_careful: Flags
    values: Floats  # that the critic expected
    picks: Integers  # how many options lay below the one chosen
    log_chances: Floats
    ended: Flags
    worths: Floats  # of the deals that ended


class Tables:
    """Tables that deal again, under freshly drawn rules, whenever a deal is settled."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        self._rng, self._stream = rng, new_stream(int(rng.integers(2**63)))
        self._states, self._options = np.zeros(size, RECORD), np.zeros(size, np.int64)
        self._is_careful = np.zeros((size, SEATS), np.bool_)
        self._rows, self._no_habits = np.arange(size), np.zeros((size, TRAITS), np.int8)
        starts = rng.integers(STAGGER, size=size)
        for moment in range(STAGGER):
            self._play(np.where(moment <= starts, 0, self._options))

    def step(self, networks: BatchNetworks) -> Move:
        """Have the policy make one move at each table."""
        states, options = self._states.view(np.int64).copy().view(RECORD), self._options.copy()
        is_careful, values = self._is_careful.copy(), np.empty((len(states), SEATS), np.float32)
        expected = networks.values(rollout.observe_all(states, self._rows, is_open=True))
        np.put_along_axis(values, clockwise(states), expected[:, :SEATS], axis=1)

        decisions = rollout.describe_all(states, self._rows, options)
        logits, cards = networks.logits(decisions), np.empty_like(options)
        temperatures = np.where(is_careful[self._rows, states["turn"]], 1, CARELESS_TEMPERATURE)
        whims = temperatures.repeat(decisions.counts) * self._rng.gumbel(size=len(logits))
        scores = logits + whims.astype(np.float32)
        rollout.best_cards(options, scores, decisions.traits, self._no_habits, cards)

        firsts = decisions.counts.cumsum() - decisions.counts
        picks = np.bitwise_count(options & cards - 1).astype(np.int64)
        log_chances = logits[firsts + picks] - np.logaddexp.reduceat(logits, firsts)
        return Move(states, options, is_careful, values, picks, log_chances, *self._play(cards))

    def _play(self, cards: Integers) -> tuple[Flags, Floats]:
        ended, worths = np.zeros(len(cards), np.bool_), np.zeros((len(cards), SEATS), np.float32)
        _advance(self._states, cards, self._options, self._is_careful, ended, worths, self._stream)
        return ended, worths


def clockwise(states: States) -> Integers:
    """The seats in order from the one to move, followed by the empty ones."""
    steps, players = np.arange(SEATS), states["players"][:, None]
    return np.where(steps < players, (states["turn"][:, None] + steps) % players, steps)


@numba.njit(nogil=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _advance(
    states: States,
    cards: Integers,
    options: Integers,
    is_careful: Flags,
    ended: Flags,
    worths: Floats,
    stream: Stream,
) -> None:
    """Play the lowest of each set of cards, or deal if it is empty. Go on to a real decision."""
    for row, state in enumerate(states):
        left = cards[row] & -cards[row]
        while count(left) < 2:
            if left:
                _make_move(state, lowest(left), stream)
            else:
                _start(state, is_careful[row], stream)
            left = 0 if is_settled(state) else choices(state)
            if not left:
                ended[row] = True
                for seat in range(state.players):
                    worths[row, seat] = worth(state, seat)
        options[row] = left


@jitable
def _start(state: State, is_careful: Flags, stream: Stream) -> None:
    draw_table(state, stream)
    is_mixed = happens(stream, MIXED_COMPANY)
    for seat in range(SEATS):
        is_careful[seat] = seat < state.players and not (is_mixed and happens(stream, CARELESS))


@jitable
def _make_move(state: State, card: int, stream: Stream) -> None:
    """Play any card that equals `card`, so that the choice among equals gives nothing away."""
    was_passing = state.is_passing
    move(state, any_card(stream, equals(state, card)))
    if was_passing and not state.is_passing and happens(stream, FORGETFUL):
        for seat in range(state.players):
            state.passed[seat] *= below(stream, 2)
