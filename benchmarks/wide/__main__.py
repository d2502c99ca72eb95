"""Print the table. Words on the command line choose the entries whose names have one of them."""

import sys
from contextlib import chdir
from functools import cache
from tempfile import TemporaryDirectory

from benchmarks.wide.calls import CALLS
from benchmarks.wide.commands import COMMANDS
from benchmarks.wide.entry import measure
from benchmarks.wide.kernels import KERNELS
from cardtable.bots.levels import QUICK, RESEARCH, SEARCH

TURNS, WIDEST_GAP = 2, 10


@cache
def kernel_seconds(work):
    seconds, units = measure(*KERNELS[work], 1 + TURNS)
    return seconds / units


def duration(seconds):
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def row(entry):
    (small, _), (large, units) = (measure(entry.run, size, TURNS) for size in entry.sizes)
    sizes = " and ".join(f"{size:,}" for size in entry.sizes)
    cells = [entry.name, sizes, duration(small), duration(large)]
    cells.append(f"{duration(large / units)} a {entry.unit}")
    if not entry.kernel:
        return [*cells, "", ""]
    gap = large / units / kernel_seconds(entry.kernel)
    reason = (entry.reason or "UNEXPLAINED") if gap > WIDEST_GAP else ""
    return [*cells, f"{gap:,.{int(gap < WIDEST_GAP)}f} ×", reason]


def main(words):
    for kernels in SEARCH, QUICK, RESEARCH:
        kernels.wait()
    print("| CPU time of | Sizes | Small | Large | Large, each | The kernels' | Why |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as folder, chdir(folder):
        for entry in CALLS + [it._replace(name=f"cardtable {it.name}") for it in COMMANDS]:
            if not words or any(word in entry.name for word in words):
                print("|", " | ".join(row(entry)), "|", flush=True)


main(sys.argv[1:])
