from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path

from cardtable.arena import roster
from cardtable.arena.contest import Contest
from cardtable.arena.tally import Side
from cardtable.bots.random import RandomBot
from cardtable.hearts import Match, Rules
from cardtable.hearts.player import Player

FREE = Match(seed=1).view(0)
FORCED = replace(FREE, legal=FREE.legal[:1])


def test_neither_the_first_move_nor_a_forced_one_is_timed(monkeypatch):
    monkeypatch.setattr(roster, "perf_counter", count().__next__)  # A second a move.
    entrant, side = roster.Entrant(RandomBot(), is_ours=False), Side()
    for view in (FREE, FREE, FORCED, FREE):
        entrant.choose_card(view, side)
    assert (side.timed_moves, side.ms_per_move) == (2, 1000)


def test_a_level_is_not_asked_for_a_forced_card():
    assert roster.Entrant(Player(), is_ours=True).choose_card(FORCED, Side()) == FORCED.legal[0]


def test_bots_are_kept_for_each_thread_until_their_run_is_dismissed():
    contest = Contest(
        bots=("easy", "random"), rules=Rules(), players=3, whole_matches=False, solo=False, seed=1
    )
    first = dict(roster.roster_for("a run", contest, Path.cwd()))
    assert len(first) == 6
    assert roster.roster_for("a run", contest, Path.cwd()) == first
    with ThreadPoolExecutor() as threads:
        others = threads.submit(roster.roster_for, "a run", contest, Path.cwd()).result()
    assert not set(others.values()) & set(first.values())
    roster.dismiss("a run")
    assert roster.roster_for("a run", contest, Path.cwd()) is None
