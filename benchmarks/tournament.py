"""A class's tournament: 30 simple entries in Python, on two jobs, and then their reports.

`--deals N` makes it shorter.
"""

import json
import os
import sys
import time
from contextlib import suppress
from itertools import pairwise, product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

ENTRIES = 30
JOBS = 2
SAMPLE_SECONDS = 1.0

ENTRY = """\
import random

from cardtable import Player, Suit


class Bot(Player):
    def choose_pass(self, view):
        return sorted(view.hand, key=lambda card: {passing})[-3:]

    def choose_card(self, view):
        legal = view.legal
        if not view.trick:
            return {lead}
        led = view.trick[0].card.suit
        if legal[0].suit != led:
            return {discard}
        winning = max(card for _, card in view.trick if card.suit == led)
        under = [card for card in legal if card < winning]
        return {follow}
"""
HABITS = {
    "passing": [
        "card.rank",
        "(card.suit == Suit.SPADES and card.rank >= 12, card.rank)",
        "(card.suit == Suit.HEARTS, card.rank)",
        "-sum(other.suit == card.suit for other in view.hand)",
    ],
    "lead": ["min(legal)", "max(legal)", "random.choice(legal)"],
    "discard": ["max(legal)", "max(legal, key=lambda card: (view.rules.points(card), card))"],
    "follow": ["min(legal)", "max(under) if under else min(legal)", "max(under or legal)"],
}


class Sample(NamedTuple):
    processes: int
    megabytes: float


class Clock(NamedTuple):
    wall: float
    cpu: float


def write_entries(folder: Path) -> None:
    """Files like a class's, each with another mix of a beginner's habits."""
    folder.mkdir()
    mixes = Random(1).sample(list(product(*HABITS.values())), ENTRIES)
    for number, mix in enumerate(mixes, start=1):
        text = ENTRY.format(**dict(zip(HABITS, mix, strict=True)))
        (folder / f"student {number}.py").write_text(text)


def sample(root: psutil.Process) -> Sample:
    """The command's processes and their resident memory, with shared pages counted in each."""
    sizes = []
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss)
    return Sample(len(sizes), sum(sizes) / 1e6)


def run(folder: Path) -> tuple[dict, list[Sample], list[Clock]]:
    """Run the real command, with bytecode cached as it is for an installed package.

    The clocks are read as it starts, as it prints the standings, and as it ends.
    """
    flags = [*f"--jobs {JOBS} --seed 1 --json --reports".split(), folder / "reports", *sys.argv[1:]]
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": "1"}
    samples, output, clocks = [], folder / "result.json", [Clock(time.perf_counter(), 0)]
    with output.open("w") as file:
        command = [sys.executable, "-m", "cardtable", "tournament", folder / "class", *flags]
        process = psutil.Popen(command, stdout=file, env=variables)
        while process.poll() is None and not output.stat().st_size:
            samples.append(sample(process))
            with suppress(psutil.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        if process.poll():
            sys.exit("the tournament failed")
        clocks.append(Clock(time.perf_counter(), sum(process.cpu_times()[:4])))
        process.wait()
    clocks.append(Clock(time.perf_counter(), sum(os.times()[2:4])))
    return json.loads(output.read_text()), samples, clocks


def main() -> None:
    with TemporaryDirectory() as folder:
        write_entries(Path(folder, "class"))
        result, samples, clocks = run(Path(folder))
    if faults := [entry["fault"] for entry in result["standings"] if entry["fault"]]:
        sys.exit(faults[0])
    play, reports = (
        f"{end.wall - start.wall:.0f} s, and {end.cpu - start.cpu:.0f} s of CPU"
        for start, end in pairwise(clocks)
    )
    spreads = [entry["ci95"] for entry in result["standings"]]
    deals = sum(pairing["deals"] for pairing in result["pairings"])
    halves = samples[: len(samples) // 2], samples[len(samples) // 2 :]
    peaks = [max(each.megabytes for each in half) for half in halves]
    print(f"A tournament: {ENTRIES} entries, {result['deals']} deals a pairing, {JOBS} jobs")
    print(f"  time:      {play}, for {deals:,} paired deals")
    print(f"  reports:   {reports}")
    print(f"  intervals: ± {median(spreads):.2f} in the middle, and ± {max(spreads):.2f} at most")
    print(f"  processes: {max(each.processes for each in samples)} at most")
    print(f"  memory:    {peaks[0]:.0f} MB at most in the first half, {peaks[1]:.0f} in the second")


if __name__ == "__main__":
    main()
