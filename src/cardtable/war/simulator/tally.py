"""Counts over many games. They are exact, so they add up the same however the games are split."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardtable.cards import PACK, Suit
from cardtable.runtime.kernels.jit import kernel
from cardtable.war.rules import OUTCOMES
from cardtable.war.simulator.kernel import DRAW, ENDLESS, Games
from cardtable.war.stats import Counts

STRONGEST = sum(card.rank for card in PACK)


class Notable(NamedTuple):
    """A game worth replaying. An endless one's `rounds` are those of its cycle."""

    rounds: int
    seed: int


@dataclass(frozen=True)
class Tally:
    """`outcomes` goes by player 1's aces and the outcome, and `strengths` likewise. The other
    counts are of finished games, by their number of rounds, of wars, and of most wars in a row."""

    outcomes: Counts
    strengths: Counts
    rounds: Counts
    wars: Counts
    wars_in_a_row: Counts
    shortest: Notable | None
    longest: Notable | None
    endless: Notable | None

    @classmethod
    def of(cls, games: Games, first_seed: int) -> Tally:
        """The tally of played `games`, whose seeds count up from the first."""
        most, notables = np.zeros(3, np.int64), np.full(3, -1, np.int64)
        _survey(games, most, notables)
        outcomes = np.zeros((len(Suit) + 1, len(OUTCOMES)), np.int64)
        strengths = np.zeros((STRONGEST + 1, len(OUTCOMES)), np.int64)
        rounds, wars, wars_in_a_row = (np.zeros(size + 1, np.int64) for size in most)
        _count(games, outcomes, strengths, rounds, wars, wars_in_a_row)
        shortest, longest, endless = (
            Notable(int(games[at]["rounds"]), first_seed + at) if at >= 0 else None
            for at in notables.tolist()
        )
        return cls(outcomes, strengths, rounds, wars, wars_in_a_row, shortest, longest, endless)

    def __add__(self, later: Tally) -> Tally:
        """Of notable games that tie, the earliest stays."""
        longest = filter(None, (self.longest, later.longest))
        return Tally(
            self.outcomes + later.outcomes,
            self.strengths + later.strengths,
            _add(self.rounds, later.rounds),
            _add(self.wars, later.wars),
            _add(self.wars_in_a_row, later.wars_in_a_row),
            min(filter(None, (self.shortest, later.shortest)), default=None),
            max(longest, key=lambda game: game.rounds, default=None),
            self.endless or later.endless,
        )


def _add(counts: Counts, others: Counts) -> Counts:
    fewer, more = sorted((counts, others), key=len)
    total = more.copy()
    total[: len(fewer)] += fewer
    return total


@kernel
def _survey(games: Games, most: Counts, notables: Counts) -> None:
    """Find the most rounds, wars and wars in a row, and the notable games' numbers."""
    shortest = longest = endless = -1
    least_rounds, rounds, wars, wars_in_a_row = np.iinfo(np.int64).max, 0, 0, 0
    for at in range(len(games)):
        game = games[at]
        if game["outcome"] <= DRAW:
            if game["rounds"] < least_rounds:
                shortest, least_rounds = at, game["rounds"]
            if game["rounds"] > rounds:
                longest, rounds = at, game["rounds"]
            wars, wars_in_a_row = max(wars, game["wars"]), max(wars_in_a_row, game["wars_in_a_row"])
        elif game["outcome"] == ENDLESS and endless < 0:
            endless = at
    most[0], most[1], most[2] = rounds, wars, wars_in_a_row
    notables[0], notables[1], notables[2] = shortest, longest, endless


@kernel
def _count(
    games: Games,
    outcomes: Counts,
    strengths: Counts,
    rounds: Counts,
    wars: Counts,
    wars_in_a_row: Counts,
) -> None:
    for at in range(len(games)):
        game = games[at]
        outcomes[game["aces"], game["outcome"]] += 1
        strengths[game["strength"], game["outcome"]] += 1
        if game["outcome"] <= DRAW:
            rounds[game["rounds"]] += 1
            wars[game["wars"]] += 1
            wars_in_a_row[game["wars_in_a_row"]] += 1
