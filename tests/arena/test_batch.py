"""The quick levels in kernels give the figures and the log that they give under the referee."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from cardtable.arena.contest import Contest
from cardtable.arena.play import Chunk, Job, Stretch, play_chunk
from cardtable.bots.levels import QUICK, QUICK_LEVELS
from cardtable.hearts import Rules
from cardtable.seats import read_bot
from tests.variants import random_table


def report(contest, numbers, *, is_long):
    job = Job("test", Path.cwd(), logged=True, is_tournament=False, is_long=is_long)
    (played,) = play_chunk(job, Chunk([Stretch(contest, numbers, is_long)], set()))
    return replace(played.tally.result(contest), ms_per_move=None), played.log


def assert_same(monkeypatch, levels, rules, players, numbers, **kind):
    contest = Contest(
        bots=tuple(map(read_bot, levels)), rules=rules, players=players, seed=5, **kind
    )
    monkeypatch.setattr(QUICK, "is_loaded", False)
    monkeypatch.setattr(QUICK, "would_have_saved", lambda seconds: None)
    refereed = report(contest, numbers, is_long=False)
    monkeypatch.setattr("cardtable.arena.play.Round", None)
    assert report(contest, numbers, is_long=True) == refereed


@pytest.mark.parametrize("seed", range(15))
def test_deals_under_any_rules(seed, monkeypatch):
    levels = QUICK_LEVELS[seed % 5], QUICK_LEVELS[(seed + 1 + seed // 5) % 5]
    kind = {"whole_matches": False, "solo": seed % 4 == 0}
    assert_same(monkeypatch, levels, *random_table(Random(seed)), range(seed + 1, seed + 6), **kind)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=30, moon="best"),
        Rules(target=26, reset_to=13),
        Rules(deals=3, opening="after-dealer"),
        Rules.preset("partners", target=40),
    ],
)
@pytest.mark.parametrize("solo", [False, True])
def test_whole_matches(rules, solo, monkeypatch):
    assert_same(
        monkeypatch, ["hard", "random"], rules, 4, range(1, 4), whole_matches=True, solo=solo
    )


def test_warming_up_leaves_no_kernel_for_a_run_or_a_hint_to_wait_for():
    program = """
from cardtable.arena import play_match
from cardtable.bots.levels import QUICK, SEARCH
from cardtable.coach import review
from cardtable.runtime.kernels.cache import KernelCache
from tests.arena.test_batch import *
QUICK.load_now(), SEARCH.load_now()
KernelCache.load_overload = None
bots = read_bot("club"), read_bot("medium")
contest = Contest(bots=bots, rules=Rules(), players=4, seed=1, whole_matches=True, solo=False)
report(contest, range(1, 3), is_long=True)
review(play_match(["expert", "hard", "easy", "random"], Rules(deals=1), seed=1).deals, 3)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_short_run_loads_no_compiler():
    program = (
        "import sys; from cardtable.arena import play_match; from cardtable.hearts import Rules\n"
        "play_match(['hard', 'club', 'medium', 'easy'], Rules(deals=2))\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
