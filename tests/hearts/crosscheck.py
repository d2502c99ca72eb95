"""Compare many deals with OpenSpiel, on all cores: python -m tests.hearts.crosscheck DEALS."""

import sys
from collections import Counter

from rich.console import Console
from rich.progress import track

from cardtable.runtime.fanout import fan_out
from tests.hearts.peer import compare

CHUNK = 1000


def main(deals):
    chunks = [range(start, min(start + CHUNK, deals)) for start in range(0, deals, CHUNK)]
    results = fan_out(compare, chunks)
    disagreements, totals = [], Counter()
    for found, seen in track(results, "Comparing", len(chunks), console=Console(stderr=True)):
        disagreements += found
        totals += seen
    counts = ", ".join(f"{count:,} {what}" for what, count in sorted(totals.items()))
    print(*disagreements, f"{counts}: {len(disagreements):,} disagreements", sep="\n")
    return bool(disagreements)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
