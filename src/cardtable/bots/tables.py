"""Seeded matches in the engine's records, where the quick levels play as they do under the referee.

The cards, and the seed of each view, are those that a `Match` with the same seed has.
"""

from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

import numpy as np

from cardtable.bots import batch
from cardtable.bots.levels import DEFAULT_LEVEL, QUICK_LEVELS, level_class
from cardtable.bots.quick import QuickBot
from cardtable.engine.bits import CARDS, Integers, count, to_cards, to_mask
from cardtable.engine.rules import begin, clear, legal
from cardtable.engine.scoring import score_deal, shooter, survey, total
from cardtable.engine.state import SEATS, States, deals_left, empty_state, to_records
from cardtable.hearts import Deal, Match, Rules
from cardtable.hearts.match import pass_and_opener, seeded_hands, view_seed
from cardtable.model.weights import folder_for
from cardtable.runtime.kernels.jit import kernel


def warm_up() -> None:
    """Load the usual weights, and every kernel of the quick levels."""
    for level in QUICK_LEVELS:
        batch.choose_all(level_class(level), [Match(seed=0).view(0)])
    tables, none = Tables(Rules(), 4, []), np.zeros(0, np.int64)
    tables.deal(none, 1, [])
    tables.play(level_class(DEFAULT_LEVEL), none)
    tables.score(none)


class Ending(NamedTuple):
    """What came of a deal."""

    scores: list[int]
    totals: list[int]
    shooter: int
    """The first seat of the side that shot the moon, or `NOBODY`."""
    ends_match: bool


class Work(NamedTuple):
    """How many choices were made that were not forced, a pass being one, and in how long."""

    choices: int
    seconds: float


class Tables:
    """A table for each of the matches' `seeds`. They are all at the same deal of their matches."""

    def __init__(self, rules: Rules, players: int, seeds: Sequence[int]) -> None:
        self._rules, self._players, self._seeds = rules, players, seeds
        self._weights, self._number = folder_for(rules, players), 1
        self.states = to_records(empty_state(rules, players), len(seeds))
        self.turns = self.states["turn"]
        self.legals = np.zeros(len(seeds), np.int64)
        """The cards that the seat to move may choose: none once the deal is over."""
        self._dealt = np.zeros((len(seeds), players), np.int64)

    def deal(self, rows: Integers, number: int, as_numbers: Sequence[int]) -> None:
        """Begin deal `number` in these rows, each with the pass and opener of another number."""
        self._number, seeds = number, [self._seeds[row] for row in rows.tolist()]
        hands = {
            seed: [*map(to_mask, seeded_hands(self._players, seed, number))] for seed in {*seeds}
        }
        self._dealt[rows] = np.reshape([hands[seed] for seed in seeds], (-1, self._players))
        starts = [pass_and_opener(self._rules, self._players, each) for each in as_numbers]
        left = deals_left(self._rules, number)
        _begin(
            self.states,
            rows,
            self._dealt,
            np.array(starts, np.int64).reshape(-1, 2),
            left,
            self.legals,
        )

    def play(self, level: type[QuickBot], rows: Integers) -> Work:
        """Have the level play or pick one card in each of these rows."""
        began, seeds, choices = perf_counter(), [], 0
        _describe_turns(self.states, rows, turns := np.empty((len(rows), 4), np.int64))
        for row, (seat, plays, picks, options) in zip(rows.tolist(), turns.tolist(), strict=True):
            is_open = options > 1
            seeds.append(
                is_open and view_seed(self._seeds[row], self._number, seat, plays, picks >= 0)
            )
            choices += is_open and picks <= 0
        cards = batch.choose_rows(
            level, self._weights, self.states, rows, self.legals, np.array(seeds, np.int64)
        )
        self.move(rows, cards)
        return Work(choices, perf_counter() - began)

    def move(self, rows: Integers, cards: Integers) -> None:
        """Play or pick a legal card in each of these rows."""
        batch.move_rows(self.states, rows, cards, self.legals)

    def score(self, rows: Integers) -> list[Ending]:
        """End the deals of these rows, whose last cards have fallen."""
        _score(self.states, rows, endings := np.empty((len(rows), 2 * SEATS + 2), np.int64))
        players = self._players
        return [
            Ending(each[:players], each[SEATS : SEATS + players], each[-2], bool(each[-1]))
            for each in endings.tolist()
        ]

    def refereed(self, row: int) -> Deal:
        """The deal at one table, made again under the referee."""
        state, hands = self.states[row], map(to_cards, self._dealt[row].tolist())
        opener = max(int(state["opener"]), 0)
        deal = Deal(hands, self._rules, int(state["pass_offset"]), opener)
        for seat, cards in enumerate(state["passed"].tolist()):
            if count(cards) == self._rules.pass_size:
                deal.pass_cards(seat, to_cards(cards))
        for card in state["order"][: count(int(state["gone"]))].tolist():
            deal.play(deal.waiting_on[0], CARDS[card])
        return deal


@kernel
def _begin(
    states: States, rows: Integers, dealt: Integers, starts: Integers, left: int, legals: Integers
) -> None:
    for at, row in enumerate(rows):
        state = states[row]
        for seat in range(state.players):
            state.totals[seat] = total(state, seat) if state.is_scored else 0
        clear(state)
        for seat in range(state.players):
            state.hands[seat] = dealt[row, seat]
        state.pass_offset, state.deals_left = starts[at, 0], left
        begin(state, starts[at, 1])
        legals[row] = legal(state)


@kernel
def _describe_turns(states: States, rows: Integers, turns: Integers) -> None:
    """The seat, the number of plays, that of picks or else -1, and that of legal cards."""
    for at, row in enumerate(rows):
        state = states[row]
        turns[at, 0], turns[at, 1] = state.turn, count(state.gone)
        turns[at, 2] = count(state.passed[state.turn]) if state.is_passing else -1
        turns[at, 3] = count(legal(state))


@kernel
def _score(states: States, rows: Integers, endings: Integers) -> None:
    for at, row in enumerate(rows):
        state = states[row]
        score_deal(state)
        for seat in range(state.players):
            endings[at, seat], endings[at, SEATS + seat] = state.scores[seat], total(state, seat)
        endings[at, 2 * SEATS], endings[at, 2 * SEATS + 1] = shooter(state), survey(state)[2]
