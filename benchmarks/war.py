"""The War simulator's speed beside a C loop and by pickup, on two cores, and its memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from cardtable.war import simulate

BASELINE = Path(__file__).with_name("war_baseline.c")
FIRST_MARKS = {"C loop": 1, "C loop, late cycle test": 4096}
"""The second C loop borrows the simulator's saving: only long games are tested for a cycle."""
TURNS = 5
C_GAMES, GAMES = 500_000, 5_000_000
GAMES_BY_PICKUP = {
    "winner-first": GAMES,
    "loser-first": GAMES,
    "seat-order": 100_000,
    "shuffled": 1_000_000,
    "reshuffle": 500_000,
}


def time_baseline(program, seed):
    """Games a second of CPU time, and their mean rounds."""
    output = subprocess.check_output([program, str(C_GAMES), str(seed)])
    seconds, mean_rounds, _ = map(float, output.split())
    return C_GAMES / seconds, mean_rounds


def time_simulator(seed, games=GAMES, **rules):
    """The same for the whole of `simulate` on one core, its statistics included."""
    start = time.process_time()
    summary = simulate(games, seed=seed, jobs=1, **rules)
    return games / (time.process_time() - start), summary.mean_rounds


def run_command(games, jobs):
    """The real command's games a second by the wall clock, and its peak memory in MB."""
    flags = f"war --games {games} --jobs {jobs} --seed 1 --json".split()
    with subprocess.Popen(
        [sys.executable, "-m", "cardtable", *flags], stdout=subprocess.PIPE
    ) as command:
        figures = json.load(command.stdout)
        peak = os.wait4(command.pid, 0)[2].ru_maxrss
    return figures["games_per_second"], peak / (1e6 if sys.platform == "darwin" else 1e3)


def compile_baseline(folder, first_mark):
    program, compiler = Path(folder, f"war_{first_mark}"), os.environ.get("CC", "cc")
    flags = ["-O3", "-march=native", f"-DFIRST_MARK={first_mark}"]
    subprocess.run([compiler, *flags, BASELINE, "-o", program], check=True)
    return program


def compare_with_c():
    """They take turns, so that a busy machine slows all alike."""
    with tempfile.TemporaryDirectory() as folder:
        timers = {"cardtable": time_simulator} | {
            name: partial(time_baseline, compile_baseline(folder, first_mark))
            for name, first_mark in FIRST_MARKS.items()
        }
        simulate(1)
        turns = [{name: timer(seed) for name, timer in timers.items()} for seed in range(TURNS)]
    print(f"War, default rules, one core, CPU time: the median of {TURNS} turns")
    for name in timers:
        speed, mean_rounds = map(median, zip(*(turn[name] for turn in turns), strict=True))
        ratios = [turn["cardtable"][0] / turn[name][0] for turn in turns]
        ratio = f"cardtable is {median(ratios):.1f}x ({min(ratios):.1f} to {max(ratios):.1f})"
        line = f"  {name:<24}{speed:>10,.0f} games a second, mean rounds {mean_rounds:.1f}"
        print(f"{line}; {ratio}" if name in FIRST_MARKS else line)


def compare_pickups():
    print(f"Games a second by pickup, one core, CPU time: the median of {TURNS} turns")
    for pickup, games in GAMES_BY_PICKUP.items():
        simulate(1, pickup=pickup)
        one, three = (
            median(
                time_simulator(seed, games, pickup=pickup, down=down)[0] for seed in range(TURNS)
            )
            for down in (1, 3)
        )
        print(f"  {pickup:<14}{one:>10,.0f} with 1 down,{three:>10,.0f} with 3")


def compare_cores_and_sizes():
    one, _ = run_command(20_000_000, jobs=1)
    _, small = run_command(10_000_000, jobs=2)
    two, large = run_command(100_000_000, jobs=2)
    print(f"Two cores: {two:,.0f} games a second, {two / one:.2f} times one core's {one:,.0f}")
    print(f"Peak memory: {small:.0f} MB at 10 million games, {large:.0f} MB at 100 million")


if __name__ == "__main__":
    compare_with_c()
    compare_pickups()
    compare_cores_and_sizes()
