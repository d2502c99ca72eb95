"""The War simulator's speed beside a C loop, its use of a second core, and its memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from cardtable.war import simulate

BASELINE = Path(__file__).with_name("war_baseline.c")
TURNS = 5
C_GAMES, GAMES = 500_000, 5_000_000


def time_baseline(program, seed):
    """Games a second of CPU time, and their mean rounds."""
    output = subprocess.check_output([program, str(C_GAMES), str(seed)])
    seconds, mean_rounds, _ = map(float, output.split())
    return C_GAMES / seconds, mean_rounds


def time_simulator(seed):
    """The same for the whole of `simulate` on one core, its statistics included."""
    start = time.process_time()
    summary = simulate(GAMES, seed=seed, jobs=1)
    return GAMES / (time.process_time() - start), summary.mean_rounds


def run_command(games, jobs):
    """The real command's games a second by the wall clock, and its peak memory in MB."""
    flags = f"war --games {games} --jobs {jobs} --seed 1 --json".split()
    with subprocess.Popen(
        [sys.executable, "-m", "cardtable", *flags], stdout=subprocess.PIPE
    ) as command:
        figures = json.load(command.stdout)
        peak = os.wait4(command.pid, 0)[2].ru_maxrss
    return figures["games_per_second"], peak / (1e6 if sys.platform == "darwin" else 1e3)


def compare_with_c():
    """The two take turns, so that a busy machine slows both alike."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "war_baseline")
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, "-O3", "-march=native", BASELINE, "-o", program], check=True)
        simulate(1)
        turns = [(time_baseline(program, seed), time_simulator(seed)) for seed in range(TURNS)]
    print(f"War, default rules, one core: the median of {TURNS} turns")
    for name, results in zip(("C loop", "cardtable"), zip(*turns, strict=True), strict=True):
        speed, mean_rounds = map(median, zip(*results, strict=True))
        print(f"  {name:<10} {speed:>11,.0f} games a second   mean rounds {mean_rounds:.1f}")
    ratios = [ours[0] / theirs[0] for theirs, ours in turns]
    print(f"  ratio      {median(ratios):>11.1f} (from {min(ratios):.1f} to {max(ratios):.1f})")


def compare_cores_and_sizes():
    one, _ = run_command(10_000_000, jobs=1)
    two, small = run_command(10_000_000, jobs=2)
    _, large = run_command(100_000_000, jobs=2)
    print(f"Two cores: {two:,.0f} games a second, {two / one:.2f} times one core's {one:,.0f}")
    print(f"Peak memory: {small:.0f} MB at 10 million games, {large:.0f} MB at 100 million")


if __name__ == "__main__":
    compare_with_c()
    compare_cores_and_sizes()
