from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from cardtable.arena import roster
from cardtable.arena.tally import Side
from cardtable.bots.random import RandomBot
from cardtable.hearts import Match
from cardtable.hearts.player import Player
from tests.arena.contests import contest_of

FREE = Match(seed=1).view(0)
FORCED = replace(FREE, ask="play", legal=FREE.legal[:1])


def test_neither_the_first_move_nor_a_forced_one_is_timed(monkeypatch):
    monkeypatch.setattr(roster, "perf_counter", count().__next__)  # A second a move.
    entrant, side = roster.Entrant(RandomBot()), Side()
    for view in (FREE, FREE, FORCED, FREE):
        entrant.choose([view], side)
    assert (side.timed_moves, side.ms_per_move) == (2, 1000)


def test_a_level_is_not_asked_for_a_forced_card():
    assert roster.Entrant(Player()).choose([FORCED], Side()) == [FORCED.legal]


def test_bots_are_kept_for_each_thread_until_their_run_is_dismissed():
    contest = contest_of(players=3)

    def entrants():
        return roster.roster_for("a run", Path.cwd(), False).entrants(contest.bots[0], contest)

    first, mine = entrants(), roster.roster_for("a run", Path.cwd(), False)
    assert len(first) == 3
    assert entrants() == first
    with ThreadPoolExecutor() as threads:
        assert not set(threads.submit(entrants).result()) & set(first)
    roster.dismiss("a run")
    for late in (entrants, lambda: mine.entrants(contest.bots[0], contest)):
        with pytest.raises(roster.Dismissed):
            late()
