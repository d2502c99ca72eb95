"""The arena's peak memory at some deals and at ten times as many, with every play logged."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

DEALS = 3_000
JOBS = 2
SAMPLE_SECONDS = 0.05


def measure(deals: int, log: Path) -> tuple[float, float]:
    """Run the real command. Return its peak MB, workers included, and its seconds."""
    flags = f"random easy --deals {deals} --jobs {JOBS} --seed 1 --log".split()
    began, peak = time.perf_counter(), 0
    arena = psutil.Popen(
        [sys.executable, "-m", "cardtable", "arena", *flags, log], stdout=subprocess.DEVNULL
    )
    while arena.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(one.memory_info().rss for one in [arena, *arena.children()]))
        time.sleep(SAMPLE_SECONDS)
    if arena.returncode:
        sys.exit(f"the arena failed with status {arena.returncode}")
    return peak / 1e6, time.perf_counter() - began


def main() -> None:
    print(f"The arena: random against easy, on {JOBS} jobs, with --log")
    peaks = []
    for deals in (DEALS, 10 * DEALS):
        with TemporaryDirectory() as folder:
            peak, seconds = measure(deals, Path(folder) / "log.jsonl")
        peaks.append(peak)
        print(f"  {deals:7,} deals: peak {peak:5.1f} MB, {deals / seconds:4.0f} deals a second")
    print(f"  memory at ten times the deals: {peaks[1] / peaks[0]:.2f} times")


if __name__ == "__main__":
    main()
